"""The description of the data: one model, and the file forms that spell it."""

from gleanery.ontology.loading import load_ontology
from gleanery.ontology.model import Class, Ontology, Property

__all__ = ["Class", "Ontology", "Property", "load_ontology"]
