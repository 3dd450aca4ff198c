"""Examples as the user gives them: records in the shape that gleanery prints."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from gleanery.decoding import UTF8, encoding_of, to_utf8, wide_encoding
from gleanery.errors import UsageError, suggestion
from gleanery.lifecycle.examples.cells import from_cell, money, plain
from gleanery.lifecycle.examples.sheets import Line, csv_lines, xlsx_lines
from gleanery.ontology import Class, Ontology, Property
from gleanery.ontology.files import Location, read_bytes
from gleanery.records import Value

ExamplesLike: TypeAlias = str | os.PathLike[str] | Iterable[Mapping[str, Value]]

_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]\x1a\ufeff]*")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class ExampleRow:
    origin: str
    """The file and line of the example, for messages."""
    source: str
    """The path or URL of its page."""
    values: Mapping[str, Value]
    cls: str | None = None
    """The name of its class; None if several classes have all of its properties."""

    @property
    def is_url(self) -> bool:
        return self.source.lower().startswith(("http://", "https://"))


def read_rows(examples: ExamplesLike, ontology: Ontology) -> list[ExampleRow]:
    """The examples in a JSON Lines, CSV or XLSX file, or in mappings. Bad ones raise `UsageError`.

    A page's path is relative to the working folder, as gleanery prints it, or else to the file.
    """
    if not isinstance(examples, str | os.PathLike):
        return [_row(place, given, ontology) for place, given in _given_lines(examples)]
    path = Path(examples)
    file = Location(str(path), error=UsageError)
    content = read_bytes(path, Location("examples", error=UsageError))
    if content.startswith(_OLD_EXCEL):
        file.fail("this workbook is in Excel's old format, or locked; save it as XLSX or CSV")
    if content.startswith(b"PK"):
        lines, is_flat, note = xlsx_lines(content, file), True, ""
    else:
        note = _encoding_note(content)
        text = to_utf8(content).decode().replace("\r\n", "\n").replace("\r", "\n")
        is_flat = text.lstrip()[:1] not in "{["
        lines = list(csv_lines(text, file) if is_flat else _json_lines(text, file))
    rows = [_row(place, given, ontology, is_flat=is_flat) for place, given in lines]
    return [
        replace(row, origin=row.origin + note, source=_located(row, path.parent)) for row in rows
    ]


def classes_for(names: Iterable[str], cls: str | None, ontology: Ontology) -> list[Class]:
    """The class that an example names, or else those that have all of its properties."""
    wanted = set(names)
    return [c for c in ontology.concrete if cls in (None, c.name) and wanted <= c.properties.keys()]


def _encoding_note(content: bytes) -> str:
    """What messages add to a line's number if the encoding is a guess, which few letters upset."""
    if wide_encoding(content) or (name := encoding_of(content)) == UTF8:
        return ""
    return f" (read as {name}; if that garbles it, save the file as UTF-8)"


def _given_lines(examples: Value) -> Iterator[Line]:
    if hasattr(examples, "columns") and hasattr(examples, "to_dict"):  # a DataFrame
        examples = examples.to_dict("records")
    if isinstance(examples, Mapping) or not isinstance(examples, Iterable):
        examples = [examples]
    for number, given in enumerate(examples, 1):
        place = Location(f"example {number}", error=UsageError)
        if not isinstance(given, Mapping):
            place.fail("give a file's path, or mappings such as {'@source': PAGE, 'price': '£5'}")
        yield place, {str(n): v for n, v in given.items() if not _is_not_a_number(v)}


def _is_not_a_number(value: Value) -> bool:
    """Whether the value is one that pandas uses for an empty cell."""
    return type(value).__name__ in ("NAType", "NaTType") or (
        isinstance(value, float) and value != value
    )


def _json_lines(text: str, file: Location) -> Iterator[Line]:
    """The JSON objects in the text, whether they are one to a line, indented, or in an array."""
    decoder, at, line, counted = json.JSONDecoder(), 0, 1, 0
    while (gap := _BETWEEN_OBJECTS.match(text, at)) and (at := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        place = replace(file, line=line)
        try:
            given, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            place.fail(f"this is not JSON ({cause}); write one record on each line")
        if not isinstance(given, dict):
            place.fail('this is no record; write {"@source": "PAGE", "PROPERTY": "VALUE"}')
        yield place, {name: v for name, v in given.items() if not _is_not_a_number(v)}


def _row(
    place: Location, given: dict[str, Value], ontology: Ontology, *, is_flat: bool = False
) -> ExampleRow:
    own = {name.lower(): value for name, value in given.items() if name.startswith("@")}
    source = own.get("@source") or own.get("@url")
    if not isinstance(source, str | os.PathLike) or source == "-":
        place.fail("it has no @source; give the path or URL of its page")
    kinds = {cls.name: cls for cls in ontology.concrete}
    if (kind := own.get("@type")) is not None and (kind := str(kind).strip()) not in kinds:
        place.fail(f"the ontology has no class {kind!r}; {suggestion(kind, kinds)}")
    classes = [kinds[kind]] if kind else kinds.values()
    known = {name: prop for cls in classes for name, prop in cls.properties.items()}
    values: dict[str, Value] = {}
    parts: dict[str, dict[str, Value]] = {}
    for column, value in given.items():
        if not column.startswith("@"):
            prop, part = _property(column, known, ontology, place)
            if part:
                parts.setdefault(prop.name, {})[part] = value
            else:
                values[prop.name] = plain(from_cell(value, prop) if is_flat else value)
    for name, cells in parts.items():  # of a nested object's columns, none can be taught
        if known[name].type == "money" and "amount" in cells:
            values.setdefault(name, money(cells))
    if not (fitting := classes_for(values, kind, ontology)):
        place.fail(f"no one class has {', '.join(values)}; give each record a line of its own")
    cls = fitting[0].name if len(fitting) == 1 else None
    return ExampleRow(str(place), os.fspath(source).strip(), values, cls)


def _property(
    column: str, known: Mapping[str, Property], ontology: Ontology, place: Location
) -> tuple[Property, str]:
    """The column's property, and the part of it that follows a dot."""
    folded = {name.casefold(): prop for name, prop in known.items()}
    if prop := known.get(column) or folded.get(column.casefold()):
        return prop, ""
    name, _, part = column.casefold().partition(".")
    prop = folded.get(name)
    is_money = prop and prop.type == "money" and part in ("amount", "currency")
    if prop is None or not (is_money or prop.type in ontology.classes):
        place.fail(f"the ontology has no property {column!r}; {suggestion(column, known)}")
    return prop, part


def _located(row: ExampleRow, folder: Path) -> str:
    if row.is_url or _is_there(Path(row.source)):
        return row.source
    written = Path(row.source.replace("\\", "/"))
    return next((str(path) for path in (written, folder / written) if _is_there(path)), row.source)


def _is_there(path: Path) -> bool:
    """Whether it is a file, or leads into an archive."""
    return any(map(os.path.isfile, (path, *path.parents)))
