"""OWL as Protégé saves it: Turtle, RDF/XML and OWL/XML."""

from gleanery.ontology.owl.graph import GL, RdfTerm, Triple
from gleanery.ontology.owl.parser import read_graph
from gleanery.ontology.owl.reader import translate_owl
from gleanery.ontology.owl.writer import to_owl

__all__ = ["GL", "RdfTerm", "Triple", "read_graph", "to_owl", "translate_owl"]
