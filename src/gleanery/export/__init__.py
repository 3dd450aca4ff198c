"""The output formats."""

from gleanery.export.columns import plain_text
from gleanery.export.formats import FORMATS, ROW_FORMATS, Format, choose_format
from gleanery.export.terminal import printable
from gleanery.export.write import write_records, write_rows, write_stream

__all__ = [
    "FORMATS",
    "ROW_FORMATS",
    "Format",
    "choose_format",
    "plain_text",
    "printable",
    "write_records",
    "write_rows",
    "write_stream",
]
