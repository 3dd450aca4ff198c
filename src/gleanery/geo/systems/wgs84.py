"""From a geometry as a file gives it to valid GeoJSON in WGS84."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from math import isfinite
from typing import TypeAlias

from gleanery.geo.features import Feature, Geometry, GeometryError, Position, gathered, shape
from gleanery.geo.systems.names import WAY_OUT, System
from gleanery.records import Value

Shapes: TypeAlias = Iterable[tuple[Value, System]]
_Moved: TypeAlias = Mapping[int, list[Position]]
"""Paths that are already in WGS84, by the `id` of the first position of each as it was read."""

_STEPS = 1e9  # in a degree: a transformed position is kept to a tenth of a millimetre
# A float of this size holds only whole numbers, so adding it rounds, and far faster than `round`.
_WHOLE = 1.5 * 2**52
_SLACK = 1e-4  # degrees; world maps overshoot their edges by rounding

_WRAPPED = "longitudes beyond 180 were brought into -180 to 180"
_ASTRAY = (
    "it lies far outside the area of its coordinate system; "
    f"if the axes are swapped or the system is another, {WAY_OUT}"
)


def place(feature: Feature, find: Callable[[], Shapes], moved: _Moved | None = None) -> Feature:
    """Give the feature the geometries that `find` reads, or else a warning that says why not."""
    try:
        placed = []
        for geometry, system in find():
            if done := _Placer(system, feature, moved).geometry(geometry):
                placed.append(done)
        feature.geometry = placed[0] if len(placed) == 1 else gathered(placed)
    except GeometryError as error:
        feature.warning = str(error)
    except (TypeError, IndexError, KeyError, OverflowError):
        feature.warning = "its coordinates are not numbers nested as its type requires"
    except RecursionError:
        feature.warning = "its geometry is nested too deeply"
    return feature


def move_together(paths: Sequence[list[Position]], system: System) -> _Moved:
    """The paths of many features in WGS84, for `place`; none if any has a fault or a warning.

    A call of PROJ costs as much as moving ten positions. No two paths may share a position.
    """
    positions, blamed = list(chain.from_iterable(paths)), Feature("")
    if not (system.transform and all(paths)) or len(set(map(len, positions))) != 1:
        return {}
    try:
        placed = _Placer(system, blamed).path(positions)
    except (GeometryError, IndexError):
        return {}
    if blamed.warning or len(placed[0]) != len(positions[0]):
        return {}
    moved, end = {}, 0
    for path in paths:
        start, end = end, end + len(path)
        moved[id(path[0])] = placed[start:end]
    return moved


class _Placer:
    __slots__ = ("_feature", "_moved", "_system")

    def __init__(self, system: System, feature: Feature, moved: _Moved | None = None) -> None:
        self._system, self._feature, self._moved = system, feature, moved

    def geometry(self, geometry: Value) -> Geometry | None:
        """The geometry in WGS84; None if it is empty."""
        if not isinstance(geometry, dict):
            raise GeometryError("its geometry is not an object")
        kind = geometry.get("type")
        if kind == "GeometryCollection":
            members = [*filter(None, map(self.geometry, filter(None, geometry["geometries"])))]
            return {"type": kind, "geometries": members} if members else None
        kind = str(kind)
        read = _READERS.get(kind.removeprefix("Multi"))
        if read is None:
            raise GeometryError(f"the geometry type {kind[:40]!r} is unknown")
        coordinates = geometry["coordinates"]
        if coordinates and kind.startswith("Multi"):
            coordinates = [done for part in coordinates if part and (done := read(self, part))]
        elif coordinates:
            coordinates = read(self, coordinates)
        return shape(kind, coordinates) if coordinates else None

    def point(self, position: Position) -> Position:
        if len(position) == 2 and not self._system.transform:  # the commonest geometry of all
            x, y = position[::-1] if self._system.is_swapped else position
            if -180 <= x <= 180 and -90 <= y <= 90:
                self._feature.size += 1
                return [x, y]
        return self.path([position])[0]

    def line(self, positions: list[Position]) -> list[Position]:
        path = self.path(positions)
        if len(path) < 2:
            raise GeometryError("a line has only one position")
        return path

    def polygon(self, rings: list[list[Position]]) -> list[list[Position]]:
        paths = [self.path(ring) for ring in rings if ring]
        for path in paths:
            if path[0] != path[-1]:
                path.append(path[0])
            if len(path) < 4:
                raise GeometryError("a ring has fewer than three corners")
        return paths

    def path(self, positions: list[Position]) -> list[Position]:
        system = self._system
        self._feature.size += len(positions)
        if self._moved and len(moved := self._moved.get(id(positions[0]), [])) == len(positions):
            return moved
        xs, ys = [p[0] for p in positions], [p[1] for p in positions]
        if not isfinite(sum(xs) + sum(ys)):
            raise GeometryError("a coordinate is not a finite number")
        if system.transform:
            xs, ys = system.transform(xs, ys)
            if not isfinite(sum(xs) + sum(ys)):
                raise GeometryError(
                    f"{_shown(positions[0])} lies outside its coordinate system; "
                    f"if the axes are swapped or the system is another, {WAY_OUT}"
                )
            xs = [(x * _STEPS + _WHOLE - _WHOLE) / _STEPS for x in xs]
            ys = [(y * _STEPS + _WHOLE - _WHOLE) / _STEPS for y in ys]
        elif system.is_swapped:
            xs, ys = ys, xs
        west, south, east, north = system.reach
        if min(xs) < west or max(xs) > east or min(ys) < south or max(ys) > north:
            xs, ys = self._in_range(xs, ys)
        if len(positions[0]) > 2:
            heights = [p[2] for p in positions if len(p) > 2 and p[2] is not None]
            if len(heights) == len(xs) and isfinite(sum(heights)):
                return list(map(list, zip(xs, ys, heights, strict=True)))
        return [[x, y] for x, y in zip(xs, ys, strict=True)]

    def _in_range(self, xs: list[float], ys: list[float]) -> tuple[list[float], list[float]]:
        for x, y in zip(xs, ys, strict=True):
            if abs(y) > 90 + _SLACK or abs(x) > 360:
                raise GeometryError(self._out_of_range(x, y))
        if max(map(abs, xs)) > 180 + _SLACK:
            self._feature.warning = _WRAPPED
            xs = [round((x + 180) % 360 - 180, 9) if abs(x) > 180 + _SLACK else x for x in xs]
        xs, ys = [max(-180, min(180, x)) for x in xs], [max(-90, min(90, y)) for y in ys]
        west, south, east, north = self._system.reach
        if min(xs) < west or max(xs) > east or min(ys) < south or max(ys) > north:
            self._feature.warning = _ASTRAY
        return xs, ys

    def _out_of_range(self, x: float, y: float) -> str:
        fault = f"longitude {x:.10g}, latitude {y:.10g} is out of range"
        if abs(x) > 90 or abs(y) > 180:
            return f"{fault}; if the file is in another coordinate system, {WAY_OUT}"
        other = "EPSG:4326" if self._system.is_swapped else "urn:ogc:def:crs:EPSG::4326"
        return f"{fault}; the two look swapped: swap them, or give --crs {other}"


_READERS: dict[str, Callable[[_Placer, Value], Value]] = {
    "Point": _Placer.point,
    "LineString": _Placer.line,
    "Polygon": _Placer.polygon,
}


def _shown(position: Position) -> str:
    return f"{position[0]:.10g} {position[1]:.10g}"
