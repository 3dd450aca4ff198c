"""A GeoJSON geometry taken apart, and the box around it.

An edge is straight in longitude and latitude, as RFC 7946 says, but takes the short way round:
one from 179 to -179 crosses longitude 180. Longitudes here run on past 180 where a shape does.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from gleanery.records import Value

Path = list[tuple[float, float]]
"""Longitudes and latitudes."""


class Shape(NamedTuple):
    kind: Literal["point", "line", "polygon"]
    paths: list[Path]
    """A polygon's outer ring, then its holes; otherwise one path."""


class Box(NamedTuple):
    west: float
    """From -180 to 180."""
    south: float
    east: float
    """Never below `west`, so above 180 for a box across that longitude."""
    north: float

    def joined(self, other: "Box") -> "Box":
        """The narrowest box around both."""
        turn = 360 * round((self.west + self.east - other.west - other.east) / 720)
        west, east = min(self.west, other.west + turn), max(self.east, other.east + turn)
        return _box(west, min(self.south, other.south), east, max(self.north, other.north))

    def as_geojson(self) -> list[float]:
        """A `bbox` of RFC 7946, whose west is above its east across longitude 180."""
        east = round(self.east - 360, 10) if self.east > 180 else self.east
        return [self.west, self.south, east, self.north]


def shapes_of(geometry: Value) -> Iterator[Shape]:
    """The points, lines and polygons of a geometry; none for an empty or missing one."""
    if isinstance(geometry, list):
        for member in geometry:
            yield from shapes_of(member)
    if not isinstance(geometry, dict):
        return
    kind, coordinates = str(geometry.get("type")), geometry.get("coordinates") or []
    if kind == "GeometryCollection":
        yield from shapes_of(geometry.get("geometries"))
    for part in filter(None, coordinates if kind.startswith("Multi") else [coordinates]):
        if kind.endswith("Point"):
            yield Shape("point", [[(part[0], part[1])]])
        elif kind.endswith("LineString"):
            yield Shape("line", [_unwrapped(part)])
        elif kind.endswith("Polygon") and part[0]:
            yield Shape("polygon", [_ring(ring) for ring in part if ring])


def box_of(geometry: Value) -> Box | None:
    return box_around(_box_of(shape.paths[0]) for shape in shapes_of(geometry))


def box_around(boxes: Iterable[Box | None]) -> Box | None:
    whole = None
    for box in boxes:
        if box:
            whole = whole.joined(box) if whole else box
    return whole


def _box_of(path: Path) -> Box:
    longitudes, latitudes = zip(*path, strict=True)
    return _box(min(longitudes), min(latitudes), max(longitudes), max(latitudes))


def _box(west: float, south: float, east: float, north: float) -> Box:
    if east - west >= 360:
        return Box(-180, south, 180, north)
    turn = 0 if -180 <= west <= 180 else 360 * ((west + 180) // 360)
    return Box(west - turn, south, east - turn, north)


def _unwrapped(positions: Sequence[Sequence[float]]) -> Path:
    path = [(position[0], position[1]) for position in positions]
    if max(path)[0] - min(path)[0] <= 180:
        return path
    unwrapped, turn = path[:1], 0
    for (before, _), (longitude, latitude) in pairwise(path):
        # An edge from -180 to 180 is meant: it is the side of a box around the whole world.
        if 180 < abs(longitude - before) < 360:
            turn += 360 if longitude < before else -360
        unwrapped.append((longitude + turn, latitude))
    return unwrapped


def _ring(positions: Sequence[Sequence[float]]) -> Path:
    """The ring, closed. One that goes round the world is closed through the nearer pole."""
    ring = _unwrapped(positions if positions[0] == positions[-1] else [*positions, positions[0]])
    if abs(ring[-1][0] - ring[0][0]) < 180:
        return ring
    pole = 90.0 if sum(latitude for _, latitude in ring) > 0 else -90.0
    return [*ring, (ring[-1][0], pole), (ring[0][0], pole), ring[0]]
