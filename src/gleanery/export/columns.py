"""How a record's nested values become the columns of a flat table."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from gleanery.export.job import Row
from gleanery.export.json import to_json
from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Value

Kind: TypeAlias = Literal["text", "integer", "number", "boolean", "json"]

_KINDS: dict[str, Kind] = {
    "integer": "integer",
    "number": "number",
    "quantity": "number",
    "duration": "number",
    "boolean": "boolean",
    "geometry": "json",
}
# Spreadsheets hold numbers as doubles; a longer integer survives only as text.
EXACT_INTEGERS = 10**15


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
    return "type" in value and ("coordinates" in value or "geometries" in value)


def declared_columns(cls: Class, ontology: Ontology) -> dict[str, Kind]:
    """The columns that every table of the class has, whatever its records hold."""
    return dict(_columns(cls, ontology, "", {cls.name}))


def _columns(
    cls: Class, ontology: Ontology, prefix: str, around: set[str]
) -> Iterator[tuple[str, Kind]]:
    for prop in cls.properties.values():
        name = prefix + prop.name
        part = ontology.classes.get(prop.type)
        if prop.many:
            yield name, "json"
        elif prop.type == "money":
            yield f"{name}.amount", "number"
            yield f"{name}.currency", "text"
        elif part and part.name not in around:
            yield from _columns(part, ontology, f"{name}.", around | {part.name})
        else:
            yield name, declared_kind(prop)


def declared_kind(prop: Property) -> Kind:
    """The kind of one of the property's values."""
    return _KINDS.get(prop.type, "text")


def kind_of(value: Value) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int):
        return "integer" if abs(value) < EXACT_INTEGERS else "text"
    if isinstance(value, float):
        return "number"
    return "json" if isinstance(value, list | dict) else "text"


def common_kind(first: Kind | None, second: Kind) -> Kind:
    """The narrowest kind that holds values of both."""
    if first in (None, second):
        return second
    return "number" if {first, second} == {"integer", "number"} else "text"


def cell_text(value: Value) -> str:
    """Text as it is, nothing for null, and anything else as JSON spells it."""
    if isinstance(value, str):
        return value
    return "" if value is None else to_json(value).decode()
