"""OWL/XML as RDF statements, by the W3C's mapping, for the axioms that an ontology can use."""

import re
from collections.abc import Sequence
from itertools import count

from lxml import etree

from gleanery.ontology.files import Location
from gleanery.ontology.owl.graph import NIL, OWL, PREFIXES, RDFS, TYPE, Graph, RdfTerm, rdf_list

_XML = "{http://www.w3.org/XML/1998/namespace}"
_DECLARED = {"DataProperty": OWL + "DatatypeProperty", "Datatype": RDFS + "Datatype"}
# The tables leave out the "Data" or "Object" in a name, since both kinds map alike.
_PAIRS = {
    "SubClassOf": RDFS + "subClassOf",
    "SubPropertyOf": RDFS + "subPropertyOf",
    "PropertyDomain": RDFS + "domain",
    "PropertyRange": RDFS + "range",
    "EquivalentClasses": OWL + "equivalentClass",
    "DatatypeDefinition": OWL + "equivalentClass",
    "EquivalentProperties": OWL + "equivalentProperty",
    "InverseProperties": OWL + "inverseOf",
}
_SETS = {"DisjointClasses": "AllDisjointClasses", "DisjointProperties": "AllDisjointProperties"}
_LISTS = {"UnionOf": "unionOf", "IntersectionOf": "intersectionOf", "OneOf": "oneOf"}
_VALUES = {
    "SomeValuesFrom": "someValuesFrom",
    "AllValuesFrom": "allValuesFrom",
    "HasValue": "hasValue",
}
_COUNTS = {
    "MinCardinality": "minCardinality",
    "MaxCardinality": "maxCardinality",
    "ExactCardinality": "cardinality",
}


def add_owl_xml(graph: Graph, root: etree._Element, base: str) -> None:
    _Mapper(graph, root, base).ontology()


class _Mapper:
    def __init__(self, graph: Graph, root: etree._Element, base: str) -> None:
        self.graph, self.root = graph, root
        self.base = root.get(_XML + "base") or root.get("ontologyIRI") or base
        self.prefixes = PREFIXES | {
            prefix.get("name", ""): prefix.get("IRI", "")
            for prefix in root.iterchildren(f"{{{OWL}}}Prefix")
        }
        self.blanks = (RdfTerm(f"owl-xml-{number}", "blank") for number in count())
        self.line = root.sourceline

    def ontology(self) -> None:
        ontology = RdfTerm(self.root.get("ontologyIRI") or self.base)
        self._add(ontology, TYPE, RdfTerm(OWL + "Ontology"))
        for element in self.root.iterchildren(etree.Element):
            self.line = element.sourceline
            kind, parts = _kind(element), [self._term(part) for part in _parts(element)]
            if kind == "Import":
                self._add(ontology, OWL + "imports", RdfTerm((element.text or "").strip()))
            elif kind == "Annotation" and len(parts) == 2:
                self._add(ontology, parts[0].value, parts[1])
            elif kind == "Declaration" and parts:
                declared = etree.QName(_parts(element)[0]).localname
                self._add(parts[0], TYPE, RdfTerm(_DECLARED.get(declared, OWL + declared)))
            elif kind != "Prefix" and not self._axiom(kind, parts):
                self._add(ontology, OWL + etree.QName(element).localname, next(self.blanks))

    def _axiom(self, kind: str, parts: list[RdfTerm]) -> bool:
        match parts:
            case [first, *others] if kind in _PAIRS and others:
                if first.kind == "blank" and kind == "EquivalentClasses":
                    first, others = others[0], [first, *others[1:]]
                for other in others:
                    self._add(first, _PAIRS[kind], other)
            case [_, _, *_] if kind in _SETS:
                self._add(group := next(self.blanks), TYPE, RdfTerm(OWL + _SETS[kind]))
                self._add(group, OWL + "members", self._list(parts))
            case [prop] if kind == "FunctionalProperty":
                self._add(prop, TYPE, RdfTerm(OWL + kind))
            case [cls, *key] if kind == "HasKey":
                self._add(cls, OWL + "hasKey", self._list(key))
            case [cls, *heirs] if kind == "DisjointUnion":
                self._add(cls, OWL + "disjointUnionOf", self._list(heirs))
            case [cls, individual] if kind == "ClassAssertion":
                self._add(individual, TYPE, cls)
            case [prop, subject, value] if kind in ("AnnotationAssertion", "PropertyAssertion"):
                self._add(subject, prop.value, value)
            case _:
                return False
        return True

    def _term(self, element: etree._Element) -> RdfTerm:
        kind, text = _kind(element), element.text or ""
        if kind == "Literal":
            return RdfTerm(text, "literal", element.get(_XML + "lang") or None)
        if iri := text.strip() if kind == "IRI" else element.get("IRI"):
            return self._resolved(iri)
        if short := text.strip() if kind == "AbbreviatedIRI" else element.get("abbreviatedIRI"):
            prefix, _, name = short.rpartition(":")
            if prefix not in self.prefixes:
                place = Location(
                    self.graph.place.file, element.sourceline, error=self.graph.place.error
                )
                place.fail(f"the prefix of {short!r} is not declared; add a <Prefix> for it")
            return RdfTerm(self.prefixes[prefix] + name)
        if name := element.get("nodeID", ""):
            return RdfTerm(name, "blank")
        return self._expression(element, kind, [self._term(part) for part in _parts(element)])

    def _expression(self, element: etree._Element, kind: str, parts: list[RdfTerm]) -> RdfTerm:
        term = next(self.blanks)
        if kind in _LISTS:
            self._add(term, OWL + _LISTS[kind], self._list(parts))
        elif kind in _VALUES and len(parts) == 2:
            self._add(term, OWL + "onProperty", parts[0])
            self._add(term, OWL + _VALUES[kind], parts[1])
        elif kind in _COUNTS and parts:
            self._add(term, OWL + "onProperty", parts[0])
            self._add(term, OWL + _COUNTS[kind], RdfTerm(element.get("cardinality", ""), "literal"))
            for filler in parts[1:]:
                self._add(term, OWL + "onClass", filler)
        elif kind == "DatatypeRestriction" and parts:
            self._add(term, OWL + "onDatatype", parts[0])
            self._add(term, OWL + "withRestrictions", self._list(parts[1:]))
        elif kind == "FacetRestriction" and parts:
            self._add(term, element.get("facet", ""), parts[0])
        elif kind not in ("Prefix", "Import"):
            self._add(term, OWL + etree.QName(element).localname, self._list(parts))
        return term

    def _resolved(self, iri: str) -> RdfTerm:
        if re.match(r"[A-Za-z][\w+.-]*:", iri):
            return RdfTerm(iri)
        base = self.base.removesuffix("#") if iri.startswith("#") else self.base
        return RdfTerm(base + iri)  # as the OWL API does, rather than by the rules for URLs

    def _list(self, items: Sequence[RdfTerm]) -> RdfTerm:
        return rdf_list(items, RdfTerm(NIL), self.blanks, self._add)

    def _add(self, subject: RdfTerm, predicate: str, value: RdfTerm) -> None:
        self.graph.add(subject, predicate, value, self.line)


def _kind(element: etree._Element) -> str:
    return re.sub(r"(?:Data|Object)(?=[A-Z])", "", etree.QName(element).localname)


def _parts(element: etree._Element) -> list[etree._Element]:
    return [part for part in element.iterchildren(etree.Element) if _kind(part) != "Annotation"]
