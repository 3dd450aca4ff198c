"""From text to typed values, each with its span and a score."""

from gleanery.values.readers import FormReader, PropertyReader
from gleanery.values.reading import Context, Conventions, Reading

__all__ = ["Context", "Conventions", "FormReader", "PropertyReader", "Reading"]
