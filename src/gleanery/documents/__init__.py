"""What gleanery reads: inputs, their decoding, the DOM and the data embedded in it."""

from gleanery.documents.addresses import site_of
from gleanery.documents.decoding import encoding_of
from gleanery.documents.document import Document, Unreadable
from gleanery.documents.inputs import Fetch, Input, count_inputs, read_inputs
from gleanery.documents.parsing import parse
from gleanery.documents.unpacking import unpack

__all__ = [
    "Document",
    "Fetch",
    "Input",
    "Unreadable",
    "count_inputs",
    "encoding_of",
    "parse",
    "read_inputs",
    "site_of",
    "unpack",
]
