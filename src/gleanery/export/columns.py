"""How a record's nested values become the columns of a flat table."""

import math
from collections.abc import Iterator
from typing import Literal, TypeAlias

from gleanery.export.job import Row
from gleanery.export.markup import to_json
from gleanery.export.terminal import printable
from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Value

Kind: TypeAlias = Literal["text", "integer", "number", "boolean", "texts", "json"]
"""`texts` is a list of strings, and `json` any other list or object."""

_KINDS: dict[str, Kind] = {
    "integer": "integer",
    "number": "number",
    "quantity": "number",
    "duration": "number",
    "boolean": "boolean",
    "geometry": "json",
}
_SHAPES = ("Point", "LineString", "Polygon", "GeometryCollection")
# Spreadsheets hold numbers as doubles; a longer integer survives only as text.
_EXACT_INTEGERS = 10**15


def flatten(row: Row, prefix: str = "") -> Row:
    """`{"price": {"amount": 5}}` as `{"price.amount": 5}`.

    Lists, geometries and the objects under gleanery's own `@` keys each stay one cell.
    """
    cells: Row = {}
    for name, value in row.items():
        if isinstance(value, dict) and not name.startswith("@") and not is_geometry(value):
            cells |= flatten(value, f"{prefix}{name}.")
        else:
            cells[prefix + name] = None if value == [] else value
    return cells


def is_geometry(value: Row) -> bool:
    """Whether the object is GeoJSON, and not just attributes named `type` and `coordinates`."""
    parts = value.get("coordinates", value.get("geometries"))
    return isinstance(parts, list | tuple) and str(value.get("type")).endswith(_SHAPES)


def declared_columns(cls: Class, ontology: Ontology) -> dict[str, Kind]:
    """The columns that every table of the class has, whatever its records hold."""
    return dict(_columns(cls, ontology, ""))


def _columns(cls: Class, ontology: Ontology, prefix: str) -> Iterator[tuple[str, Kind]]:
    for prop in cls.properties.values():
        name = prefix + prop.name
        part = ontology.classes.get(prop.type)
        if prop.many:
            is_plain = not part and prop.type != "money" and declared_kind(prop) == "text"
            yield name, "texts" if is_plain else "json"
        elif prop.type == "money":
            yield f"{name}.amount", "number"
            yield f"{name}.currency", "text"
        elif part:
            yield from _columns(part, ontology, f"{name}.")
        else:
            yield name, declared_kind(prop)


def declared_kind(prop: Property) -> Kind:
    """The kind of one of the property's values."""
    return _KINDS.get(prop.type, "text")


def kind_of(value: Value) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int):
        return "integer" if abs(value) < _EXACT_INTEGERS else "text"
    if isinstance(value, float):
        return "number" if math.isfinite(value) else "text"
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "texts"
    return "json" if isinstance(value, list | dict) else "text"


def common_kind(first: Kind | None, second: Kind) -> Kind:
    """The narrowest kind that holds values of both."""
    if first in (None, second):
        return second
    return "number" if {first, second} == {"integer", "number"} else "text"


def as_kind(value: Value, kind: Kind) -> Value:
    """The value as a typed column of that kind holds it."""
    if value is None or kind in ("integer", "boolean"):
        return value
    return float(value) if kind == "number" else _encodable(cell_text(value))


def _encodable(text: str) -> str:
    """The text without lone surrogates, which come from file names in other encodings."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet would compute the text instead of showing it."""
    return text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))


def cell_text(value: Value) -> str:
    """Text as it is, nothing for null, and anything else as JSON spells it."""
    if isinstance(value, str):
        return value
    return "" if value is None else to_json(value).decode()


def plain_text(value: Value) -> str:
    """A value as a person would write it."""
    if isinstance(value, list):
        return ", ".join(map(plain_text, value))
    if not isinstance(value, dict):
        return printable(cell_text(value))
    if value.keys() == {"amount", "currency"}:
        return plain_text(f"{value['amount']} {value['currency'] or ''}".strip())
    if is_geometry(value):
        point = value["type"] == "Point" and value["coordinates"]
        return f"{point[1]:.5f},{point[0]:.5f}" if point else plain_text(value["type"])
    filled = ((name, part) for name, part in value.items() if part not in (None, []))
    return ", ".join(f"{printable(name)}: {plain_text(part)}" for name, part in filled)
