"""A writer for each output format. `registry` lists them, and imports one when it is used."""

from gleanery.export.formats.registry import FORMATS, ROW_FORMATS, Format, choose_format

__all__ = ["FORMATS", "ROW_FORMATS", "Format", "choose_format"]
