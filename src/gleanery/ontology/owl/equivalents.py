"""Restating what OWL can say in several ways, so that the rest reads only one of them."""

from collections import Counter

from gleanery.ontology.owl.graph import OWL, RDFS, TYPE, XSD, Graph, RdfTerm

_EQUAL = OWL + "equivalentClass"
_CONNECTIVES = ("unionOf", "disjointUnionOf", "intersectionOf", "oneOf")
# Protégé 3 had datatype facets before OWL did.
_XSP = "http://www.owl-ontologies.com/2005/08/07/xsp.owl#"
_FACETS = ("minInclusive", "maxInclusive", "minExclusive", "maxExclusive", "pattern")


def restated(graph: Graph) -> Graph:
    """The graph with one name for equivalent classes, and a union's members as subclasses."""
    same = _synonyms(graph)
    plain = Graph(graph.place)
    for stated in graph.statements:
        subject, value = (same.get(term, term) for term in (stated.subject, stated.object))
        predicate, line = stated.predicate, stated.place.line
        if predicate == _EQUAL and subject == value:
            for synonym in {stated.subject, stated.object} - {subject}:
                plain.add(subject, RDFS + "label", RdfTerm(synonym.name, "literal"), line)
        elif subject.kind == "iri" and predicate.removeprefix(OWL) in _CONNECTIVES:
            plain.add(subject, _EQUAL, expression := RdfTerm(f"is {subject.value}", "blank"), line)
            plain.add(expression, predicate.replace("disjointU", "u"), value, line)
        elif predicate == _XSP + "base":
            plain.add(subject, OWL + "onDatatype", value, line)
        elif (facet := predicate.removeprefix(_XSP)) in _FACETS:
            plain.add(subject, XSD + facet, value, line)
        else:
            plain.add(subject, predicate, value, line)
    for stated in [each for each in plain.stating(_EQUAL) if each.subject.kind == "iri"]:
        for member in list(plain.members(stated.object, OWL + "unionOf")):
            if member.object.kind == "iri" and member.object.namespace == stated.subject.namespace:
                plain.add(member.object, RDFS + "subClassOf", stated.subject, member.place.line)
    return plain


def _synonyms(graph: Graph) -> dict[RdfTerm, RdfTerm]:
    """For each of some equivalent classes in one namespace, the one that stands for them all.

    It is the one that the most statements name.
    """
    classes = {s.subject for s in graph.stating(TYPE) if s.object.value == OWL + "Class"}
    groups: dict[RdfTerm, set[RdfTerm]] = {}
    for stated in graph.stating(_EQUAL):
        pair = {stated.subject, stated.object}
        is_named = all(term.kind == "iri" for term in pair) and pair <= classes
        if is_named and stated.subject.namespace == stated.object.namespace:
            group = pair.union(*(groups.get(term, ()) for term in pair))
            groups |= dict.fromkeys(group, group)
    uses = Counter(
        term for s in graph.statements if s.predicate != _EQUAL for term in (s.subject, s.object)
    )
    return {
        term: min(group, key=lambda each: (-uses[each], each.value))
        for term, group in groups.items()
    }
