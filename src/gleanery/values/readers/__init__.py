"""Reading one property's values from a text, by all that the ontology says of the property."""

from gleanery.values.readers.forms import FormReader
from gleanery.values.readers.pattern import PatternReader
from gleanery.values.readers.plain import FREE_TYPES, PlainReader, vocabulary_of
from gleanery.values.readers.property import PropertyReader

__all__ = [
    "FREE_TYPES",
    "FormReader",
    "PatternReader",
    "PlainReader",
    "PropertyReader",
    "vocabulary_of",
]
