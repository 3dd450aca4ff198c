"""A property's type, limits and vocabulary, from its OWL range."""

import re
from datetime import date, timedelta
from typing import Any

from gleanery.ontology.expressions import matching_whole
from gleanery.ontology.located import Node
from gleanery.ontology.owl.annotations import listed_words, spellings
from gleanery.ontology.owl.graph import OWL, RDFS, TYPE, XSD, Graph, Statement, Term
from gleanery.ontology.owl.roles import Roles
from gleanery.ontology.owl.schema import OwlClass, Schema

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
_BOUNDS = {
    "minInclusive": "min",
    "maxInclusive": "max",
    "minExclusive": "min",
    "maxExclusive": "max",
}


def range_keys(schema: Schema, roles: Roles, holder: OwlClass, stated: Statement) -> dict[str, Any]:
    graph, term = schema.graph, stated.object
    if term not in schema.classes:  # a datatype of the ontology's own stands for its definition
        term = next(iter(graph.objects(term, OWL + "equivalentClass")), term)
    if base := graph.objects(term, OWL + "onDatatype"):
        type_ = _type_of(base[0], _XSD_TYPES)
        return {"type": type_} | _facets(graph, term, type_)
    if options := [member.object for member in graph.members(term, OWL + "oneOf")]:
        rows = [[one.value] if one.kind == "literal" else spellings(graph, one) for one in options]
        return {"vocabulary": rows}
    if term.namespace in (XSD, OWL) or Term(RDFS + "Datatype") in graph.objects(term, TYPE):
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


def members_of(graph: Graph, cls: OwlClass) -> list[list[str]]:
    """The names of its individuals and those of its heirs, each with its other spellings."""
    family = (cls, *cls.heirs)
    named = [spellings(graph, member) for other in family for member in other.individuals]
    return named + [row for other in family for row in listed_words(graph, other.term)]


def _type_of(term: Term, types: dict[str, str], flags: int = 0) -> str:
    fitting = (name for name, names in types.items() if re.fullmatch(names, term.name, flags))
    return next(fitting, "text")


def _facets(graph: Graph, datatype: Term, type_: str) -> dict[str, Any]:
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
