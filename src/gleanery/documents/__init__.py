"""What gleanery reads: inputs, their decoding, the DOM and the data embedded in it."""

from gleanery.documents.archives import unpack
from gleanery.documents.document import Document, Unreadable
from gleanery.documents.html import parse
from gleanery.documents.inputs import Fetch, Input, count_inputs, read_inputs
from gleanery.documents.urls import site_of

__all__ = [
    "Document",
    "Fetch",
    "Input",
    "Unreadable",
    "count_inputs",
    "parse",
    "read_inputs",
    "site_of",
    "unpack",
]
