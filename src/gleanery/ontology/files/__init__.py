"""The small text files that people write: their text, their syntax, and places in them."""

from gleanery.ontology.files.nodes import Location, Node
from gleanery.ontology.files.syntax import syntax_of
from gleanery.ontology.files.text import MAX_BYTES, decode, read_bytes, xml_source

__all__ = ["MAX_BYTES", "Location", "Node", "decode", "read_bytes", "syntax_of", "xml_source"]
