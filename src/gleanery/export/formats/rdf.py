"""OWL individuals in Turtle, RDF/XML or JSON-LD."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from pyoxigraph import Literal, RdfFormat, Triple, serialize

from gleanery.errors import OutputError
from gleanery.export.individuals import PREFIXES, Individuals
from gleanery.export.job import Job, Row
from gleanery.export.markup import to_json
from gleanery.ontology import Ontology
from gleanery.records import Value


def write_turtle(job: Job) -> None:
    ontology = _ontology(job)
    triples = chain.from_iterable(Individuals(ontology).descriptions(job.rows))
    serialize(triples, job.open(), RdfFormat.TURTLE, prefixes=PREFIXES | {"": ontology.namespace})


def write_rdf_xml(job: Job) -> None:
    triples = chain.from_iterable(Individuals(_ontology(job)).descriptions(job.rows))
    serialize(_with_xml_names(triples), job.open(), RdfFormat.RDF_XML, prefixes=PREFIXES)


def write_json_ld(job: Job) -> None:
    """Write an object for each individual, in the compact form that pyoxigraph lacks."""
    ontology = _ontology(job)
    stream = job.open()
    opening = b'{"@context":%s,"@graph":[\n' % to_json({"@vocab": ontology.namespace} | PREFIXES)
    for triples in Individuals(ontology).descriptions(job.rows):
        stream.write(opening + to_json(_node_object(triples, ontology.namespace)))
        opening = b",\n"
    stream.write(b"\n]}\n")


def _ontology(job: Job) -> Ontology:
    return job.ontology or Ontology("records", {})


def _node_object(triples: list[Any], vocabulary: str) -> Row:
    members: dict[str, list[Value]] = {"@id": [triples[0].subject.value]}
    for _, predicate, target in triples:
        key = _term(predicate.value, vocabulary)
        value: Value
        if key == "rdf:type":
            key, value = "@type", _term(target.value, vocabulary)
        elif not isinstance(target, Literal):
            value = {"@id": target.value}
        elif (datatype := _term(target.datatype.value, vocabulary)) == "xsd:string":
            value = target.value
        else:
            value = {"@value": target.value, "@type": datatype}
        members.setdefault(key, []).append(value)
    return {key: values if len(values) > 1 else values[0] for key, values in members.items()}


def _term(iri: str, vocabulary: str) -> str:
    name = iri.removeprefix(vocabulary)
    if name.isidentifier() and name not in PREFIXES:
        return name
    short = (
        f"{p}:{iri.removeprefix(start)}" for p, start in PREFIXES.items() if iri.startswith(start)
    )
    return next(short, iri)


def _with_xml_names(triples: Iterator[Triple]) -> Iterator[Triple]:
    for triple in triples:
        if not re.search(r"[^\W\d][\w.-]*$", triple.predicate.value):
            raise OutputError(
                f"RDF/XML cannot name the property {triple.predicate.value}; "
                "end its name with a letter, or write ttl"
            )
        yield triple
