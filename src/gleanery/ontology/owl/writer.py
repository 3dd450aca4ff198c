"""An ontology as OWL: plain axioms for all that they can say, and annotations for the rest."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Literal

import pyoxigraph as rdf

from gleanery.errors import OutputError
from gleanery.ontology.model import VERSION, Class, Ontology, Property, property_data
from gleanery.ontology.owl.annotations import LIST_TERMS, PROPERTY_TERMS, expanded
from gleanery.ontology.owl.graph import (
    GL,
    NIL,
    OWL,
    PREFIXES,
    RDFS,
    SCHEMA,
    TYPE,
    XSD,
    RdfTerm,
    rdf_list,
)
from gleanery.ontology.yaml import flow_yaml

_RANGES = {
    "integer": "integer",
    "boolean": "boolean",
    "time": "time",
    "url": "anyURI",
    "image": "anyURI",
    **dict.fromkeys(("number", "quantity", "duration", "money"), "decimal"),
    # No one datatype holds these: a date can be a year or a moment.
    **dict.fromkeys(("date", "geometry"), ""),
}

_Subject = rdf.NamedNode | rdf.BlankNode


def to_owl(ontology: Ontology, syntax: Literal["turtle", "rdfxml"]) -> str:
    prefixes = {"": ontology.namespace, **PREFIXES, "schema": SCHEMA}
    format_ = rdf.RdfFormat.TURTLE if syntax == "turtle" else rdf.RdfFormat.RDF_XML
    try:
        about = _Writer(ontology).write()
        triples = (rdf.Triple(one, *pair) for one, pairs in about.items() for pair in pairs)
        return (rdf.serialize(triples, format=format_, prefixes=prefixes) or b"").decode()
    except (ValueError, OSError) as error:
        raise OutputError(f"the ontology {ontology.name!r} cannot be OWL: {error}") from error


class _Writer:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.data = ontology.to_data()
        self.about: dict[_Subject, list[tuple[rdf.NamedNode, Any]]] = {}
        self.blanks: Iterator[_Subject] = (rdf.BlankNode(f"b{number}") for number in count(1))
        self.positions = count(1)

    def write(self) -> dict[_Subject, list[tuple[rdf.NamedNode, Any]]]:
        ontology = self.ontology
        header = self._declare(ontology.namespace.removesuffix("#"), "Ontology")
        self._add(header, GL + "version", VERSION)
        self._add(header, GL + "name", ontology.name)
        if "patterns" in self.data:
            self._add(header, GL + "patterns", flow_yaml(self.data["patterns"]))
        for lemma, forms in ontology.lemmas.items():
            self._add(header, GL + "lemma", " | ".join(map(_escaped, (lemma, *forms))))
        for cls in ontology.classes.values():
            self._class(cls, self.data["classes"][cls.name])
        for number, (name, words) in enumerate(ontology.words.items(), 1):
            subject = self._declare(f"{ontology.namespace}words.{number}", "Class", name)
            self._add(subject, GL + "word", *map(_escaped, words))
        used = {predicate.value for pairs in self.about.values() for predicate, _ in pairs}
        for term in sorted(term for term in used if term.startswith(GL)):
            self._declare(term, "AnnotationProperty")
        return self.about

    def _class(self, cls: Class, keys: dict[str, Any]) -> None:
        ontology, parent = self.ontology, self.ontology.parent_of(cls)
        subject = self._declare(ontology.iri_of(cls), "Class", cls.name)
        self._add(subject, GL + "position", next(self.positions))
        self._add(subject, GL + "abstract", cls.abstract)
        self._add(subject, GL + "from", keys.get("from"))
        self._add(subject, GL + "rule", *map(_pattern, keys.get("rules", ())))
        self._add(subject, RDFS + "label", *keys.get("labels", ()))
        if parent:
            self._add(subject, RDFS + "subClassOf", rdf.NamedNode(ontology.iri_of(parent)))
        if "same_as" in keys:
            self._add(subject, OWL + "equivalentClass", rdf.NamedNode(expanded(keys["same_as"])))
        for names in cls.keys if "key" in keys else ():
            key: list[_Subject] = [self._iri(cls, name) for name in names]
            cells = rdf_list(key, rdf.NamedNode(NIL), self.blanks, self._add)
            self._add(subject, OWL + "hasKey", cells)
        for name in keys.get("properties", ()):
            self._property(
                cls, cls.properties[name], parent.properties.get(name) if parent else None
            )

    def _property(self, cls: Class, prop: Property, inherited: Property | None) -> None:
        keys, domain = property_data(prop, inherited), rdf.NamedNode(self.ontology.iri_of(cls))
        part = self.ontology.classes.get(prop.type)
        kind = "ObjectProperty" if part else "DatatypeProperty"
        iri = self._iri(cls, prop.name)
        if inherited or iri in self.about:
            # What one class says of a property that others share goes on a subproperty of its own.
            subject = self._declare(f"{domain.value}.{next(self.positions)}", kind, prop.name)
            self._add(subject, RDFS + "subPropertyOf", iri)
        else:
            subject = self._declare(iri.value, kind, prop.name)
        self._add(subject, RDFS + "domain", domain)
        if not inherited:
            keys["type"] = prop.type
            self._add(subject, GL + "position", next(self.positions))
            datatype = _RANGES.get(prop.type, "string")
            if prop.type == "money" and prop.many:
                datatype = ""  # each amount keeps its currency, in a JSON literal
            if range_ := self.ontology.iri_of(part) if part else datatype and XSD + datatype:
                self._add(subject, RDFS + "range", rdf.NamedNode(range_))
        if not inherited or {"required", "many"} & keys.keys():
            self._cardinality(domain, subject, prop, is_stated=inherited is not None)
        self._annotate(cls, subject, prop, keys)

    def _cardinality(
        self, domain: _Subject, subject: _Subject, prop: Property, is_stated: bool
    ) -> None:
        least, most = prop.min_count or int(prop.required), prop.max_count if prop.many else 1
        bounds = {"minCardinality": least if least or is_stated else None, "maxCardinality": most}
        for kind, number in bounds.items():
            if number is not None:
                restriction = next(self.blanks)
                self._add(domain, RDFS + "subClassOf", restriction)
                self._add(restriction, TYPE, rdf.NamedNode(OWL + "Restriction"))
                self._add(restriction, OWL + "onProperty", subject)
                datatype = rdf.NamedNode(XSD + "nonNegativeInteger")
                self._add(restriction, OWL + kind, rdf.Literal(str(number), datatype=datatype))
        if most is None:
            self._add(subject, GL + "many", True)

    def _annotate(
        self, cls: Class, subject: _Subject, prop: Property, keys: dict[str, Any]
    ) -> None:
        self._add(subject, RDFS + "label", *keys.get("labels", ()))
        if "pattern" in keys:
            keys["pattern"] = _pattern(keys["pattern"])
        for term, key in PROPERTY_TERMS.items():
            if key not in ("many", "required"):
                self._add(subject, GL + term, keys.get(key))
        for term, key in LIST_TERMS.items():
            self._add(subject, GL + term, *(getattr(prop, key) if key in keys else ()))
        for name, others in prop.vocabulary.items() if "vocabulary" in keys else ():
            self._add(subject, GL + "word", " | ".join(map(_escaped, (name, *others))))
        for other in keys.get("disjoint", ()):
            self._add(subject, OWL + "propertyDisjointWith", self._iri(cls, other))
        if "same_as" in keys:
            self._add(subject, OWL + "equivalentProperty", rdf.NamedNode(expanded(keys["same_as"])))

    def _iri(self, cls: Class, name: str) -> rdf.NamedNode:
        return rdf.NamedNode(self.ontology.iri_of(cls, cls.properties[name]))

    def _declare(self, iri: str, kind: str, name: str | None = None) -> rdf.NamedNode:
        subject = rdf.NamedNode(iri)
        self._add(subject, TYPE, rdf.NamedNode(OWL + kind))
        if name and not (name.isalpha() and name == RdfTerm(iri).name):
            self._add(subject, GL + "name", name)
        return subject

    def _add(self, subject: _Subject, predicate: str, *values: Any) -> None:
        for value in values:
            if value is not None:
                term = rdf.Literal(value) if isinstance(value, str | int | float) else value
                self.about.setdefault(subject, []).append((rdf.NamedNode(predicate), term))


def _pattern(spelt: object) -> str:
    return spelt if isinstance(spelt, str) else flow_yaml(spelt)


def _escaped(word: str) -> str:
    return re.sub(r"[|\\]", r"\\\g<0>", word)
