"""What every reader of geodata gives, whatever the format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gleanery.records import Value

Geometry: TypeAlias = dict[str, Value]
"""As in GeoJSON, but in any coordinate system until it is placed."""
Position: TypeAlias = list[float]

MAX_REUSE = 100
"""Of one shared part within one geometry. A mesh uses a corner a few dozen times; with no limit, a
small file could ask for more positions than memory holds."""


class GeometryError(Exception):
    """One feature's geometry cannot be placed. The feature and the rest of the file still can."""


@dataclass(slots=True)
class Feature:
    place: str
    """Where the file has it: `line 12`."""
    layer: str | None = None
    id: str | None = None
    name: str | None = None
    """Only where the format has a field for it."""
    attributes: dict[str, Value] = field(default_factory=dict)
    geometry: Geometry | None = None
    """In WGS84."""
    size: int = 0
    """The number of its positions."""
    warning: str | None = None
    """Why the geometry is missing or doubtful."""


def lasting(id: Value) -> str | None:
    """The id as text; None for one that GeoServer makes up anew for each reply."""
    if isinstance(id, float) and id.is_integer():  # as a table with a gap in the column writes it
        id = int(id)
    return None if id is None or ".fid-" in (text := str(id)) else text


def shape(kind: str, coordinates: Value) -> Geometry:
    return {"type": kind, "coordinates": coordinates}


def gathered(geometries: Sequence[Geometry], *, multiple: bool = False) -> Geometry | None:
    """Several geometries as one; with `multiple`, a multi-geometry even if there is one."""
    if len(geometries) < (1 if multiple else 2):
        return geometries[0] if geometries else None
    kinds = {geometry["type"].removeprefix("Multi") for geometry in geometries}
    if len(kinds) > 1 or "GeometryCollection" in kinds:
        members = (g.get("geometries", [g]) for g in geometries)
        return {"type": "GeometryCollection", "geometries": [g for some in members for g in some]}
    return shape(f"Multi{kinds.pop()}", [part for g in geometries for part in parts_of(g)])


def parts_of(geometry: Geometry) -> list[Value]:
    """The coordinates of each point, line or polygon of a geometry that is no collection."""
    coordinates: list[Value] = geometry["coordinates"]
    return coordinates if geometry["type"].startswith("Multi") else [coordinates]


def numbers_in(words: Iterable[str]) -> list[float]:
    try:
        return list(map(float, words))
    except ValueError as error:
        word = str(error).partition(": ")[2][:40]
        raise GeometryError(f"the coordinate {word} is not a number") from None


def grouped(numbers: list[float], size: int) -> list[Position]:
    if size < 2 or len(numbers) % size:
        raise GeometryError(f"{len(numbers)} coordinates do not make positions of {size}")
    return [numbers[at : at + size] for at in range(0, len(numbers), size)]


def add_value(attributes: dict[str, Value], key: str, value: Value) -> None:
    """Set an attribute. One that is given again becomes a list."""
    if (held := attributes.get(key)) is None:
        attributes[key] = value
    elif isinstance(held, list):
        held.append(value)
    elif value is not None:
        attributes[key] = [held, value]
