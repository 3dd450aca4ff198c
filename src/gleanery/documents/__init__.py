"""What gleanery reads: inputs, their decoding, the DOM and the data embedded in it."""

from gleanery.documents.document import Document, Unreadable
from gleanery.documents.inputs import read_inputs

__all__ = ["Document", "Unreadable", "read_inputs"]
