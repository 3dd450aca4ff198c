"""What gleanery reads: inputs, their decoding, the DOM and the data embedded in it."""

from gleanery.documents.addresses import site_of
from gleanery.documents.decoding import encoding_of
from gleanery.documents.document import Document, Unreadable
from gleanery.documents.inputs import read_inputs
from gleanery.documents.parsing import parse

__all__ = ["Document", "Unreadable", "encoding_of", "parse", "read_inputs", "site_of"]
