"""Saving an ontology in another form, with proof that it still means the same."""

from pathlib import Path

from gleanery.errors import OntologyError, OutputError, UsageError
from gleanery.files import replacing
from gleanery.ontology.load import parse_ontology
from gleanery.ontology.model import Ontology
from gleanery.ontology.yaml import to_yaml

SUFFIXES = (".yaml", ".yml", ".ttl", ".owl", ".rdf")


def save_ontology(ontology: Ontology, path: Path) -> None:
    """Write YAML, Turtle or RDF/XML, as the path's extension says. A failure leaves the file be."""
    text = _text(ontology, path)
    try:
        is_same = parse_ontology(text, path.name).fingerprint == ontology.fingerprint
    except OntologyError as error:
        raise OutputError(f"{path}: this form cannot hold the ontology: {error}") from error
    if not is_same:
        raise OutputError(f"{path}: this form cannot hold all of the ontology; write YAML instead")
    try:
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


def _text(ontology: Ontology, path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise UsageError(f"{path}: end the name in .yaml, .ttl (Turtle) or .owl (RDF/XML)")
    if suffix in (".yaml", ".yml"):
        return to_yaml(ontology)
    from gleanery.ontology.owl import to_owl

    return to_owl(ontology, "turtle" if suffix == ".ttl" else "rdfxml")
