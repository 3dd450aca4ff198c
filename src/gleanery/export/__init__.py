"""The output formats."""

from gleanery.export.formats import FORMATS, Format, choose_format
from gleanery.export.terminal import printable
from gleanery.export.writing import write_records, write_rows, write_stream

__all__ = [
    "FORMATS",
    "Format",
    "choose_format",
    "printable",
    "write_records",
    "write_rows",
    "write_stream",
]
