"""The XML form of an ontology."""

from gleanery.ontology.xml.reader import translate_xml

__all__ = ["translate_xml"]
