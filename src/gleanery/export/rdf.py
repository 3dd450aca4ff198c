"""OWL individuals in Turtle, RDF/XML or JSON-LD."""

import re
from collections.abc import Iterator

from pyoxigraph import RdfFormat, Triple, serialize

from gleanery.errors import OutputError
from gleanery.export.individuals import PREFIXES, Individuals
from gleanery.export.job import Job
from gleanery.ontology import Ontology


def write_turtle(job: Job) -> None:
    _write(job, RdfFormat.TURTLE)


def write_rdf_xml(job: Job) -> None:
    _write(job, RdfFormat.RDF_XML)


def write_json_ld(job: Job) -> None:
    _write(job, RdfFormat.JSON_LD)


def _write(job: Job, syntax: RdfFormat) -> None:
    ontology = job.ontology or Ontology("records", {})
    triples = Individuals(ontology).triples(job.rows)
    if syntax == RdfFormat.RDF_XML:
        triples = _with_xml_names(triples)
    own = {"": ontology.namespace} if syntax == RdfFormat.TURTLE else {}
    serialize(triples, job.open(), syntax, prefixes=PREFIXES | own)


def _with_xml_names(triples: Iterator[Triple]) -> Iterator[Triple]:
    for triple in triples:
        if not re.search(r"[^\W\d][\w.-]*$", triple.predicate.value):
            raise OutputError(
                f"RDF/XML cannot name the property {triple.predicate.value}; "
                "end its name with a letter, or write ttl"
            )
        yield triple
