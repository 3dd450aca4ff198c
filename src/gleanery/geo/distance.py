"""Geodesic distances on the WGS84 ellipsoid, in metres, from a position to a geometry."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyproj import Geod

from gleanery.geo.shapes import Box, Shape, shapes_of
from gleanery.records import Value
from gleanery.values.positions import Position

Array = NDArray[np.float64]

_GEOD = Geod(ellps="WGS84")
# The tightest curvature, of a meridian at the equator: no angle is shorter than on this sphere.
_LEAST_RADIUS = 6_335_439
_ACCURACY = 0.005
_PIECES = 16
_MOST_DOUBTFUL = 2000


class Distance(NamedTuple):
    """Sorts nearest first, and among shapes that hold the position, by their centroids."""

    metres: float
    to_centroid: float


def distance_to_point(origin: Position, longitude: float, latitude: float) -> float:
    return float(_GEOD.inv(origin.longitude, origin.latitude, longitude, latitude)[2])


def distance_to(origin: Position, geometry: Value) -> Distance | None:
    """To the geometry's nearest point, so 0 inside a polygon; None for an empty geometry."""
    return min((_to_shape(origin, shape) for shape in shapes_of(geometry)), default=None)


def least_distance(origin: Position, box: Box) -> float:
    """Nothing in the box is nearer than this."""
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


def _to_shape(origin: Position, shape: Shape) -> Distance:
    if len(shape.paths[0]) == 1:
        metres = distance_to_point(origin, *shape.paths[0][0])
        return Distance(metres, metres)
    paths = [np.array(path, dtype=float) for path in shape.paths]
    is_polygon = shape.kind == "polygon"
    to_centroid = distance_to_point(origin, *_centroid(paths[0], is_polygon))
    if is_polygon and _holds(paths[0], origin) and not any(_holds(h, origin) for h in paths[1:]):
        return Distance(0, to_centroid)
    edges = np.concatenate([np.hstack([path[:-1], path[1:]]) for path in paths])
    return Distance(_to_edges(origin, edges), to_centroid)


def _holds(ring: Array, origin: Position) -> bool:
    """By the crossings of a ray to the east, from each of the position's longitudes."""
    start, end = ring[:-1], ring[1:]
    crosses = (start[:, 1] > origin.latitude) != (end[:, 1] > origin.latitude)
    (x, y), (to_x, to_y) = start[crosses].T, end[crosses].T
    crossings = x + (origin.latitude - y) * (to_x - x) / (to_y - y)
    return any((crossings > origin.longitude + turn).sum() % 2 for turn in (0, 360, -360))


def _centroid(path: Array, is_polygon: bool) -> tuple[float, float]:
    start, end = path[:-1] - path[0], path[1:] - path[0]
    areas = start[:, 0] * end[:, 1] - end[:, 0] * start[:, 1]
    weights, corners = (areas, 3) if is_polygon else (np.hypot(*(end - start).T), 2)
    total = weights.sum()
    x, y = path[0] + (weights @ (start + end) / (corners * total) if total else 0)
    return float(x), min(max(float(y), -90), 90)


def _to_edges(origin: Position, edges: Array) -> float:
    """Edges are rows of (longitude, latitude, longitude, latitude).

    On a map that keeps all distances and directions from the origin, a short edge is nearly a
    straight line. Edges that might be the nearest are cut up until that is true enough.
    """
    best = math.inf
    while True:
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
        best = min(best, (metres + error).min(), nearer_end.min())
        doubtful = metres - error < best - _ACCURACY
        if not doubtful.any():
            return float(best)
        # All of a parallel is equally far from a pole, and any few of its pieces will do.
        order = np.argsort((metres - error)[doubtful])[:_MOST_DOUBTFUL]
        edges = _cut(edges[doubtful][order])


def _cut(edges: Array) -> Array:
    steps = np.linspace(0, 1, _PIECES + 1)[None, :, None]
    points = edges[:, None, :2] + steps * (edges[:, None, 2:] - edges[:, None, :2])
    return np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 4)


def _mapped(origin: Position, points: Array) -> NDArray[np.complex128]:
    """The azimuthal equidistant projection around the origin."""
    ones = np.ones(len(points))
    azimuth, _, metres = _GEOD.inv(
        ones * origin.longitude, ones * origin.latitude, points[:, 0], points[:, 1].clip(-90, 90)
    )
    return np.asarray(metres * np.exp(1j * np.radians(azimuth)), dtype=np.complex128)
