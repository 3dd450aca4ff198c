"""Geodesic distances on the WGS84 ellipsoid, in metres, from a position to a geometry."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyproj import Geod

from gleanery.geo.shapes import Box, Shape, shapes_of
from gleanery.records import Value
from gleanery.values.places import Position

Array = NDArray[np.float64]
Numbers = NDArray[np.intp]

_GEOD = Geod(ellps="WGS84")
# The tightest curvature, of a meridian at the equator: no angle is shorter than on this sphere.
_LEAST_RADIUS = 6_335_439
_ACCURACY = 0.005
_PIECES = 16
_STEPS = np.linspace(0, 1, _PIECES + 1)[None, :, None]
_MOST_DOUBTFUL = 1000


class Distance(NamedTuple):
    """Sorts nearest first, and among shapes that hold the position, by their centroids."""

    metres: float
    to_centroid: float


def distance_to_point(origin: Position, longitude: float, latitude: float) -> float:
    return float(_GEOD.inv(origin.longitude, origin.latitude, longitude, latitude)[2])


def distances_to(origin: Position, geometries: Sequence[Value]) -> list[Distance | None]:
    """The distance to each geometry's nearest point: 0 inside a polygon, None if it is empty."""
    found: list[list[Distance]] = [[] for _ in geometries]
    extended: list[tuple[int, Shape]] = []
    for number, geometry in enumerate(geometries):
        for shape in shapes_of(geometry):
            if len(shape.paths[0]) == 1:
                metres = distance_to_point(origin, *shape.paths[0][0])
                found[number].append(Distance(metres, metres))
            else:
                extended.append((number, shape))
    if extended:
        numbers, shapes = zip(*extended, strict=True)
        for number, distance in zip(numbers, _to_shapes(origin, shapes), strict=True):
            found[number].append(distance)
    return [min(some, default=None) for some in found]


def least_distance(origin: Position, box: Box) -> float:
    """A lower bound on the distance to anything in the box."""
    latitude, longitude = origin
    past_west = (longitude - box.west) % 360
    aside = max(0, min(past_west - (box.east - box.west), 360 - past_west))
    # On a sphere, this is where a meridian passes closest. On the ellipsoid it is a little off,
    # which costs under a ten-thousandth of the distance, and under a hundredth from far aside.
    phi = math.radians(latitude)
    closest = math.degrees(math.atan2(math.sin(phi), math.cos(phi) * math.cos(math.radians(aside))))
    beside = Position(latitude, 0)
    metres = distance_to_point(beside, aside, min(max(closest, box.south), box.north))
    if aside < 45:
        return max(0, metres * 0.9999 - _ACCURACY)
    return 0.99 * min(
        metres, *(distance_to_point(beside, aside, y) for y in (box.south, box.north))
    )


def boxes_around(origin: Position, radius: float) -> list[Box]:
    """One box around the circle, or two where it crosses longitude 180."""
    angle = min(180, math.degrees((radius + 1) / _LEAST_RADIUS))
    south, north = origin.latitude - angle, origin.latitude + angle
    if south <= -90 or north >= 90:
        return [Box(-180, max(south, -90), 180, min(north, 90))]
    reach = math.sin(math.radians(angle)) / math.cos(math.radians(origin.latitude))
    west, east = (origin.longitude + s * math.degrees(math.asin(min(reach, 1))) for s in (-1, 1))
    spans = [(west + turn, east + turn) for turn in (-360, 0, 360)]
    return [
        Box(max(w, -180), south, min(e, 180), north) for w, e in spans if w <= 180 and e >= -180
    ]


def _to_shapes(origin: Position, shapes: Sequence[Shape]) -> Iterator[Distance]:
    """All their edges go into one array, since for small shapes NumPy's calls are the cost."""
    paths = [path for shape in shapes for path in shape.paths]
    shape_of_path = np.repeat(np.arange(len(shapes)), [len(shape.paths) for shape in shapes])
    outer = np.searchsorted(shape_of_path, np.arange(len(shapes)))
    is_polygon = np.array([shape.kind == "polygon" for shape in shapes])

    points = np.array([point for path in paths for point in path], dtype=float)
    path_of_point = np.repeat(np.arange(len(paths)), list(map(len, paths)))
    is_edge = path_of_point[:-1] == path_of_point[1:]
    edges, path_of = np.hstack([points[:-1], points[1:]])[is_edge], path_of_point[1:][is_edge]
    shape_of = shape_of_path[path_of]

    holds = _holding(origin, edges, path_of, len(paths))
    is_inside = is_polygon & holds[outer] & (np.bincount(shape_of_path, holds) == 1)
    is_outer, is_apart = path_of == outer[shape_of], ~is_inside[shape_of]
    centroids = _centroids(edges[is_outer], shape_of[is_outer], is_polygon)
    metres = _to_edges(origin, edges[is_apart], shape_of[is_apart], len(shapes))
    metres[is_inside] = 0
    return map(Distance, metres.tolist(), np.abs(_mapped(origin, centroids)).tolist())


def _holding(origin: Position, edges: Array, ring_of: Numbers, rings: int) -> NDArray[np.bool_]:
    """Whether each ring holds the position, by the crossings of a ray to the east."""
    crosses = (edges[:, 1] > origin.latitude) != (edges[:, 3] > origin.latitude)
    x, y, to_x, to_y = edges[crosses].T
    crossings = x + (origin.latitude - y) * (to_x - x) / (to_y - y)
    holds = np.zeros(rings, dtype=bool)
    for turn in (0, 360, -360):
        holds |= np.bincount(ring_of[crosses], crossings > origin.longitude + turn, rings) % 2 > 0
    return holds


def _centroids(edges: Array, shape_of: Numbers, is_polygon: NDArray[np.bool_]) -> Array:
    firsts = np.searchsorted(shape_of, np.arange(len(is_polygon)))
    corner = edges[firsts, :2]
    start, end = edges[:, :2] - corner[shape_of], edges[:, 2:] - corner[shape_of]
    areas = start[:, 0] * end[:, 1] - end[:, 0] * start[:, 1]
    weights = np.where(is_polygon[shape_of], areas, np.hypot(*(end - start).T))
    totals = np.add.reduceat(weights, firsts) * np.where(is_polygon, 3, 2)
    moments = np.add.reduceat(weights[:, None] * (start + end), firsts)
    return np.asarray(corner + moments / np.where(totals, totals, np.inf)[:, None])


def _to_edges(origin: Position, edges: Array, shape_of: Numbers, shapes: int) -> Array:
    """The distance to each shape's nearest edge.

    Edges are rows of (longitude, latitude, longitude, latitude).

    On a map that keeps all distances and directions from the origin, a short edge is nearly a
    straight line. Edges that might be the nearest are cut up until that is true enough.
    """
    best = np.full(shapes, np.inf)
    while len(edges):
        start, end = _mapped(origin, edges[:, :2]), _mapped(origin, edges[:, 2:])
        degrees = np.abs(edges[:, 2:] - edges[:, :2])
        # No degree is longer than this, and one of longitude shrinks towards the poles.
        lowest = np.where(edges[:, 1] * edges[:, 3] < 0, 0, np.abs(edges[:, 1::2]).min(axis=1))
        length = 111_700 * np.hypot(degrees[:, 0] * np.cos(np.radians(lowest)), degrees[:, 1])
        nearer_end = np.minimum(np.abs(start), np.abs(end))
        chord = end - start
        along = np.clip(-(start * chord.conj()).real / (np.abs(chord) ** 2 + 1e-18), 0, 1)
        # The map tears at the antipode, but no edge comes nearer than half its length allows.
        metres = np.maximum(np.abs(start + along * chord), nearer_end - length / 2)
        stretch = np.abs(chord) > 2 * length
        bend = np.where(stretch, 1, np.radians(degrees.sum(axis=1)) + np.abs(chord) / 6e6)
        error = length * np.minimum(bend, 1)
        np.minimum.at(best, shape_of, np.minimum(metres + error, nearer_end))
        (doubtful,) = np.nonzero(metres - error < best[shape_of] - _ACCURACY)
        if len(doubtful) > _MOST_DOUBTFUL:
            # All of a parallel is equally far from a pole, and any few of its pieces will do.
            doubtful = doubtful[np.lexsort(((metres - error)[doubtful], shape_of[doubtful]))]
            firsts = np.searchsorted(shape_of[doubtful], shape_of[doubtful])
            doubtful = doubtful[np.arange(len(doubtful)) - firsts < _MOST_DOUBTFUL]
        edges, shape_of = _cut(edges[doubtful]), np.repeat(shape_of[doubtful], _PIECES)
    return best


def _cut(edges: Array) -> Array:
    points = edges[:, None, :2] + _STEPS * (edges[:, None, 2:] - edges[:, None, :2])
    return np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 4)


def _mapped(origin: Position, points: Array) -> NDArray[np.complex128]:
    """The azimuthal equidistant projection around the origin."""
    ones = np.ones(len(points))
    azimuth, _, metres = _GEOD.inv(
        ones * origin.longitude, ones * origin.latitude, points[:, 0], points[:, 1].clip(-90, 90)
    )
    return np.asarray(metres * np.exp(1j * np.radians(azimuth)), dtype=np.complex128)
