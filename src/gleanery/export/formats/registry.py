"""The table of output formats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from gleanery.errors import UsageError, missing_extra, suggestion
from gleanery.export.job import Job


@dataclass(frozen=True)
class Format:
    name: str
    writer: str
    """`module:function` in this package; it takes a `Job`, and is imported only when used."""
    media_type: str
    extensions: tuple[str, ...]
    """The usual one first."""
    binary: bool = False
    needs: str | None = None
    """The module that the extra of the format's name installs."""

    def load(self) -> Callable[[Job], None]:
        if self.needs and not find_spec(self.needs):
            raise missing_extra(f"the {self.name} format", self.name)
        module, function = self.writer.split(":")
        writer: Callable[[Job], None] = getattr(import_module(f"{__package__}.{module}"), function)
        return writer


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PARQUET = "application/vnd.apache.parquet"

FORMATS = {
    format.name: format
    for format in (
        Format("table", "table:write", "text/plain", (".txt",)),
        Format("jsonl", "json:write_lines", "application/jsonl", (".jsonl", ".ndjson")),
        Format("json", "json:write_array", "application/json", (".json",)),
        Format("csv", "csv:write", "text/csv", (".csv",)),
        Format("xlsx", "xlsx:write", _WORKBOOK, (".xlsx",), binary=True),
        Format("xml", "xml:write", "application/xml", (".xml",)),
        Format("ttl", "rdf:write_turtle", "text/turtle", (".ttl",)),
        Format("owl", "rdf:write_rdf_xml", "application/rdf+xml", (".owl", ".rdf")),
        Format("jsonld", "rdf:write_json_ld", "application/ld+json", (".jsonld",)),
        Format("parquet", "parquet:write", _PARQUET, (".parquet",), binary=True, needs="pyarrow"),
        Format("geojson", "geojson:write", "application/geo+json", (".geojson",)),
        Format("kml", "kml:write", "application/vnd.google-earth.kml+xml", (".kml",)),
        Format("gml", "gml:write", "application/gml+xml", (".gml",)),
        Format("mbox", "mbox:write", "application/mbox", (".mbox",)),
    )
}

ROW_FORMATS = ("table", "jsonl", "json", "csv", "xlsx")
"""The formats that can hold any rows, not only records."""


def choose_format(name: str | None, path: Path | None, among: Iterable[str] = FORMATS) -> Format:
    """The format called `name`, or else the one that the file's extension stands for."""
    formats = {known: FORMATS[known] for known in among}
    if name is not None or path is None:
        name = (name or "jsonl").lower()
        if name not in formats:
            problem = "is not available here" if name in FORMATS else "is unknown"
            raise UsageError(f"the format {name!r} {problem}; {suggestion(name, formats)}")
        return formats[name]
    for format in formats.values():
        if path.suffix.lower() in format.extensions:
            return format
    if path.suffix.lower() in (".db", ".sqlite", ".sqlite3"):
        raise UsageError(f"{path}: for SQL tables, give a database address: -o sqlite:///{path}")
    usual = ", ".join(format.extensions[0] for format in formats.values())
    raise UsageError(f"{path}: the extension names no format; use one of {usual}, or give --format")
