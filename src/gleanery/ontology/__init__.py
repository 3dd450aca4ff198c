"""The description of the data: one model, and the file forms that spell it."""

from gleanery.ontology.load import OntologyLike, load_ontology, parse_ontology
from gleanery.ontology.model import Class, Ontology, Property
from gleanery.ontology.patterns import Edge, Pattern
from gleanery.ontology.yaml import to_yaml

__all__ = [
    "Class",
    "Edge",
    "Ontology",
    "OntologyLike",
    "Pattern",
    "Property",
    "load_ontology",
    "parse_ontology",
    "to_yaml",
]
