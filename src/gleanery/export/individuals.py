"""Records as OWL individuals of the ontology's own classes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from gleanery.export.columns import cell_text, is_geometry
from gleanery.export.job import Row
from gleanery.export.markup import to_json
from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Value, is_filled, properties_of
from gleanery.safexml import xml_text

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "dcterms": "http://purl.org/dc/terms/",
    "geo": "http://www.opengis.net/ont/geosparql#",
    "schema": "https://schema.org/",
    "record": "urn:gleanery:record:",
}

_DATE_TYPES = {
    r"\d{4}": "xsd:gYear",
    r"\d{4}-\d\d": "xsd:gYearMonth",
    r"\d{4}-\d\d-\d\d": "xsd:date",
    r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d.*": "xsd:dateTime",
}


class Individuals:
    """Turns rows into triples. Each class and property is declared at its first use."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._declared: set[NamedNode] = set()
        self._page: Value = None
        self._on_page: Counter[bytes] = Counter()

    def descriptions(self, rows: Iterable[Row]) -> Iterator[list[Triple]]:
        """The triples of one subject at a time, so that each individual is written in one piece."""
        name = self._ontology.namespace.rstrip("#/") + "-records"
        yield [Triple(_node(name), _node("rdf:type"), _node("owl:Ontology"))]
        for row in rows:
            subjects: dict[object, list[Triple]] = {}
            for triple in self._record(row):
                subjects.setdefault(triple.subject, []).append(triple)
            yield from sorted(subjects.values(), key=lambda t: t[0].subject not in self._declared)

    def _record(self, row: Row) -> Iterator[Triple]:
        name = str(row.get("@type") or "Record")
        cls = self._ontology.classes.get(name) or Class(name, {})
        subject = _node(self._iri(row, cls))
        yield from self._individual(subject, cls, properties_of(row))
        for key, value in row.items():
            if key.startswith("@") and key != "@type" and value is not None:
                note = _node("dcterms:source" if key == "@source" else f"record:{key[1:]}")
                yield from self._declare(note, "owl:AnnotationProperty")
                yield Triple(subject, note, _literal(value, "url" if key == "@url" else "text"))

    def _iri(self, row: Row, cls: Class) -> str:
        """An IRI that stays the same for a thing on a page, even as its other values change."""
        page = row.get("@site") or row.get("@url") or row.get("@source")
        titles = [prop.name for prop in cls.properties.values() if prop.type == "title"]
        keys = ([row.get(name) for name in names] for names in (["@id"], cls.key, titles))
        identity = next((key for key in keys if any(map(is_filled, key))), properties_of(row))
        digest = sha256(to_json([cls.name, page, identity])).digest()[:10]
        if page != self._page:
            self._page, self._on_page = page, Counter()
        self._on_page[digest] += 1
        repeat = f"-{self._on_page[digest]}" if self._on_page[digest] > 1 else ""
        return f"{self._ontology.namespace}{quote(cls.name, safe='')}-{digest.hex()}{repeat}"

    def _individual(self, subject: NamedNode, cls: Class, values: Row) -> Iterator[Triple]:
        types = _nodes(self._ontology.iri_of(cls), cls.same_as)
        for kind in types:
            yield from self._declare(kind, "owl:Class")
        for kind in (_node("owl:NamedIndividual"), *types):
            yield Triple(subject, _node("rdf:type"), kind)
        for name, value in values.items():
            prop = cls.properties.get(name) or Property(name)
            items = value if isinstance(value, list) else [value]
            for number, item in enumerate(items, 1):
                if item is not None:
                    yield from self._statement(subject, cls, prop, item, number)

    def _statement(
        self, subject: NamedNode, cls: Class, prop: Property, value: Value, number: int
    ) -> Iterator[Triple]:
        iri = self._ontology.iri_of(cls, prop)
        part = self._ontology.classes.get(prop.type) if isinstance(value, dict) else None
        target: NamedNode | Literal
        if part:
            target = _node(f"{subject.value}-{quote(prop.name, safe='')}-{number}")
        elif prop.type == "money" and isinstance(value, dict) and not prop.many:
            # The amount is the property's own value, so that a range of xsd:decimal holds.
            target = _literal(value.get("amount"), "number")
            if currency := value.get("currency"):
                unit = Property(f"{prop.name}_currency", iri=f"{iri}_currency")
                yield from self._statement(subject, cls, unit, currency, number)
        else:
            target = _literal(value, prop.type)
        for predicate in _nodes(iri, prop.same_as):
            kind = "owl:ObjectProperty" if part else "owl:DatatypeProperty"
            yield from self._declare(predicate, kind)
            yield Triple(subject, predicate, target)
        if part and isinstance(target, NamedNode):
            yield from self._individual(target, part, value)

    def _declare(self, node: NamedNode, kind: str) -> Iterator[Triple]:
        if node not in self._declared:
            self._declared.add(node)
            yield Triple(node, _node("rdf:type"), _node(kind))


def _nodes(iri: str, same_as: str | None) -> list[NamedNode]:
    names = (iri, same_as) if same_as and ":" in same_as else (iri,)
    return list(dict.fromkeys(map(_node, names)))


@lru_cache(maxsize=256)
def _node(name: str) -> NamedNode:
    prefix, _, rest = name.partition(":")
    iri = PREFIXES[prefix] + rest if prefix in PREFIXES else name
    try:
        return NamedNode(iri)
    except ValueError:
        return NamedNode("urn:gleanery:" + quote(iri, safe=""))


def _literal(value: Value, declared: str) -> Literal:
    if isinstance(value, bool):
        return Literal(value)
    if isinstance(value, int) and declared in ("integer", "text"):
        return Literal(str(value), datatype=_node("xsd:integer"))
    if isinstance(value, int | float):
        return Literal(f"{Decimal(str(value)):f}", datatype=_node("xsd:decimal"))
    text = xml_text(cell_text(value))
    if isinstance(value, dict | list):
        is_place = isinstance(value, dict) and is_geometry(value)
        return Literal(text, datatype=_node("geo:geoJSONLiteral" if is_place else "rdf:JSON"))
    if declared == "time":
        return Literal(f"{text}:00"[:8], datatype=_node("xsd:time"))
    if declared == "date":
        stamp = re.sub(r"(T\d\d:\d\d)(?!:)", r"\1:00", text)  # XML Schema insists on seconds
        for form, datatype in _DATE_TYPES.items():
            if re.fullmatch(form, stamp):
                return Literal(stamp, datatype=_node(datatype))
    return Literal(
        text, datatype=_node("xsd:anyURI" if declared in ("url", "image") else "xsd:string")
    )
