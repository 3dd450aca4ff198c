"""WDML, the file form of wrappers: its grammar, reader, writer and XML Schema."""

from gleanery.wrappers.wdml.reader import read_wdml, read_wdml_file
from gleanery.wrappers.wdml.writer import write_wdml

__all__ = ["read_wdml", "read_wdml_file", "write_wdml"]
