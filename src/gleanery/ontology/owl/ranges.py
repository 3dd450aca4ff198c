"""A property's type, limits and vocabulary, from its OWL range."""

import re
from datetime import date, timedelta
from typing import Any

from gleanery.ontology.files import Node
from gleanery.ontology.owl.annotations import listed_words, spellings
from gleanery.ontology.owl.graph import OWL, RDFS, TYPE, XSD, Graph, RdfTerm, Triple
from gleanery.ontology.owl.roles import Roles
from gleanery.ontology.owl.schema import OwlClass, Schema
from gleanery.ontology.patterns import matching_whole

_XSD_TYPES = {
    "integer": r"(?i).*integer|(unsigned)?(int|long|short|byte)|gYear",
    "number": "decimal|float|double|real|rational",
    "boolean": "boolean",
    "date": "date|dateTime|dateTimeStamp|gYearMonth",
    "time": "time",
    "duration": "duration|dayTimeDuration",
    "url": "anyURI",
}
_NAMED_TYPES = {
    "person": "person|author",
    "organization": "organi[sz]ation|company|publisher",
    "place": "place|location|city|country",
}
_MAX_DEPTH, _MAX_OPERANDS = 4, 12  # of a datatype's definition, which may refer to itself
_BOUNDS = {
    "minInclusive": "min",
    "maxInclusive": "max",
    "minExclusive": "min",
    "maxExclusive": "max",
}


def range_keys(schema: Schema, roles: Roles, holder: OwlClass, stated: Triple) -> dict[str, Any]:
    graph, term = schema.graph, stated.object
    if term not in schema.classes:  # a datatype of the ontology's own stands for its definition
        term = next(iter(graph.objects(term, OWL + "equivalentClass")), term)
    if keys := _datatype_keys(schema, term):
        return keys
    if options := [member.object for member in graph.members(term, OWL + "oneOf")]:
        rows = [[one.value] if one.kind == "literal" else spellings(graph, one) for one in options]
        return {"vocabulary": rows}
    if term.namespace in (XSD, OWL) or RdfTerm(RDFS + "Datatype") in graph.objects(term, TYPE):
        return {"type": _type_of(term, _XSD_TYPES)}
    classes = list(filter(None, map(schema.class_at, schema.operands(stated, "unionOf"))))
    if len(classes) == 1 and roles.nests(classes[0], holder):
        return {"type": Node(classes[0].name, stated.place)}
    rows = [row for cls in classes for row in members_of(graph, cls)]
    type_ = _type_of(term, _NAMED_TYPES, re.IGNORECASE)
    if type_ == "text" and not rows:  # values are as often written as subclasses: Red, Blue
        rows = [
            spellings(graph, heir.term) for cls in classes for heir in cls.heirs if not heir.heirs
        ]
    return {"type": type_, "vocabulary": rows}


def _datatype_keys(schema: Schema, term: RdfTerm, depth: int = 0) -> dict[str, Any] | None:
    """A property's keys for an XSD type, one with facets, or a union or intersection; else None."""
    graph = schema.graph
    if term in schema.classes or depth > _MAX_DEPTH:
        return None
    if term.namespace in (XSD, OWL):
        return {"type": _type_of(term, _XSD_TYPES)}
    term = next(iter(graph.objects(term, OWL + "equivalentClass")), term)
    if base := graph.objects(term, OWL + "onDatatype"):
        keys = _datatype_keys(schema, base[0], depth + 1) or {"type": "text"}
        return keys | _facets(graph, term, keys["type"])
    for connective in ("unionOf", "intersectionOf"):
        members = [member.object for member in graph.members(term, OWL + connective)]
        parts = [_datatype_keys(schema, member, depth + 1) for member in members[:_MAX_OPERANDS]]
        known = [part for part in parts if part]
        if known and (len(known) == len(members) or connective == "intersectionOf"):
            return _combined(known, is_union=connective == "unionOf")
    return None


def _combined(parts: list[dict[str, Any]], *, is_union: bool) -> dict[str, Any]:
    """The narrowest type and bounds that hold every value of the union or intersection."""
    types = {part["type"] for part in parts}
    if types == {"integer", "number"}:
        types = {"number" if is_union else "integer"}
    if len(types) > 1:
        return {"type": "text"}
    keys: dict[str, Any] = {"type": types.pop()}
    for bound in ("min", "max"):
        given = [part[bound] for part in parts if bound in part]
        if given and (len(given) == len(parts) or not is_union):
            is_numeric = keys["type"] in ("integer", "number")
            given.sort(key=lambda node: node.number(bound) if is_numeric else node.value)
            keys[bound] = given[0 if (bound == "min") == is_union else -1]
    patterns = [part["regex"] for part in parts if "regex" in part]
    if patterns and (len(patterns) == len(parts) or not is_union):
        keys["regex"] = patterns if is_union else patterns[0]
    return keys


def members_of(graph: Graph, cls: OwlClass) -> list[list[str]]:
    """The names of its individuals and those of its heirs, each with its other spellings."""
    family = (cls, *cls.heirs)
    named = [spellings(graph, member) for other in family for member in other.individuals]
    return named + [row for other in family for row in listed_words(graph, other.term)]


def _type_of(term: RdfTerm, types: dict[str, str], flags: int = 0) -> str:
    fitting = (name for name, names in types.items() if re.fullmatch(names, term.name, flags))
    return next(fitting, "text")


def _facets(graph: Graph, datatype: RdfTerm, type_: str) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    listed = (member.object for member in graph.members(datatype, OWL + "withRestrictions"))
    for facet in (datatype, *listed):
        for bound in graph.about(facet, *(XSD + name for name in _BOUNDS)):
            name = bound.predicate.removeprefix(XSD)
            value: object = bound.object.value[:10] if type_ == "date" else bound.object.value
            if name.endswith("Exclusive") and type_ in ("integer", "number"):
                step = (1 if type_ == "integer" else 1e-9) * (1 if name.startswith("min") else -1)
                value = bound.node.number(name) + step
            elif name.endswith("Exclusive") and type_ == "date":
                value = _day_within(bound.object.value, is_lower=name.startswith("min"))
            keys[_BOUNDS[name]] = Node(str(value), bound.place)
        for pattern in graph.about(facet, XSD + "pattern"):
            keys["regex"] = Node(matching_whole(pattern.object.value), pattern.place)
    return keys


def _day_within(bound: str, *, is_lower: bool) -> str:
    """The nearest day that an exclusive bound admits any part of."""
    day, _, time = bound.partition("T")
    if time and (is_lower or not time.startswith("00:00:00")):
        return day
    try:
        return str(date.fromisoformat(day[:10]) + timedelta(1 if is_lower else -1))
    except (ValueError, OverflowError):  # no whole day; it is checked as any other bound is
        return day[:10]
