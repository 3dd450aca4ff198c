"""GML's geometry elements as points, lines and polygons, still in their own systems."""

import re
from collections.abc import Callable, Iterator
from math import cos, degrees, isfinite, radians, sin, tau
from typing import TypeAlias

from gleanery.geo.features import (
    MAX_REUSE,
    Geometry,
    GeometryError,
    Position,
    gathered,
    numbers_in,
    shape,
)
from gleanery.geo.formats.gml import arcs
from gleanery.geo.formats.gml.positions import Frame, positions_in
from gleanery.geo.formats.xml import Element, by_tag, local
from gleanery.geo.systems import system_named

Piece: TypeAlias = tuple[Geometry, str | None]
"""A geometry and the name of its coordinate system."""

HREF = "{http://www.w3.org/1999/xlink}href"

_LINES = frozenset(
    "LineString LineStringSegment GeodesicString Geodesic CubicSpline BSpline Bezier Arc ArcString "
    "Circle ArcByCenterPoint CircleByCenterPoint SimpleArc SimpleArcString SimpleCircle".split()
)
_CURVES = frozenset(("Curve", "CompositeCurve", "OrientableCurve", "Ring"))
_POLYGONS = frozenset(("Polygon", "PolygonPatch", "Triangle", "Rectangle"))
_SIMPLE = frozenset(("SimplePolygon", "SimpleTriangle", "SimpleRectangle", "LinearRing"))
_BODIES = frozenset(
    "Solid CompositeSolid MultiSolid Shell Tin TriangulatedSurface PolyhedralSurface".split()
)
_MULTIPLE = frozenset("MultiPoint MultiLineString MultiCurve MultiPolygon MultiSurface".split())
_GROUPS = frozenset(
    "Surface CompositeSurface OrientableSurface MultiGeometry GeometricComplex".split()
)
BOXES = frozenset(("Envelope", "Box"))
GEOMETRIES = frozenset(("Point", "SimpleMultiPoint")).union(
    _LINES, _CURVES, _POLYGONS, _SIMPLE, _BODIES, _MULTIPLE, _GROUPS, BOXES
)

_POSITIONS = frozenset(("posList", "pos", "coordinates", "coord", "lowerCorner", "upperCorner"))
_POINT_HOLDERS = ("pointProperty", "pointRep")
# Schemas that derive geometry elements of their own from GML's: aviation's and sea charts'.
_DERIVING = ("{http://www.aixm.aero/", "{http://www.iho.int/s100gml")
# By name, UCUM symbol or EPSG code.
_METRES = {
    name: metres
    for names, metres in {
        "m metre metres meter meters 9001": 1.0,
        "km 9036": 1000.0,
        "ft [ft_i] 9002": 0.3048,
        "mi [mi_i] 9093": 1609.344,
        "nm nmi [nmi_i] 9030": 1852.0,
    }.items()
    for name in names.split()
}


@by_tag
def gml_name(tag: object) -> str:
    """The name of an element of any version of GML; nothing for an application's element."""
    if isinstance(tag, str) and tag.startswith(("{http://www.opengis.net/gml", "gml:")):
        return local(tag)
    name = local(tag).removeprefix("Elevated")
    return name if name in GEOMETRIES and str(tag).startswith(_DERIVING) else ""


def rectangle(low: Position, high: Position) -> Geometry:
    """The polygon with these two corners.

    A side of over 180 degrees is halved, or it would be taken to go round the other way.
    """
    (a, b), (c, d) = (low[0], low[1]), (high[0], high[1])
    xs, ys = ([(p + q) / 2] if -180 <= p < q - 180 <= 0 else [] for p, q in ((a, c), (b, d)))
    there = [[a, b], *([x, b] for x in xs), [c, b], *([c, y] for y in ys)]
    back = [[c, d], *([x, d] for x in xs), [a, d], *([a, y] for y in ys)]
    return shape("Polygon", [[*there, *back, [a, b]]])


class GeometryReader:
    """Reads the geometries of one feature. `linked` finds an element of the file by its id."""

    def __init__(self, linked: Callable[[str], Element | None] = lambda _: None) -> None:
        self._linked = linked
        self._uses: dict[object, int] = {}
        self._named: str | None = None
        self.has_body = False
        """Whether it has met a solid or a relief, of which only the footprint is kept."""

    def read(self, element: Element, frame: Frame) -> list[Piece]:
        name, frame = gml_name(element.tag), frame.within(element)
        self._named = None
        if name == "Point":
            path = self.positions(element, frame)
            geometry = shape("Point", path[0] if path else [])
        elif name in _POLYGONS:
            geometry = shape("Polygon", self._rings(element, frame))
        elif name in _LINES or name in _CURVES:
            geometry = shape("LineString", self._curve(element, frame))
        elif name in _SIMPLE:
            geometry = shape("Polygon", [self.positions(element, frame, is_ring=True)])
        elif name == "SimpleMultiPoint":
            geometry = shape("MultiPoint", self.positions(element, frame))
        elif name in BOXES:
            geometry = rectangle(*self._corners(element, frame))
        elif name in GEOMETRIES:
            return self._group(element, frame, name)
        else:
            raise GeometryError(f"the geometry {local(element.tag)} is not supported")
        return [(geometry, self._named or frame.system)] if geometry["coordinates"] else []

    def _group(self, element: Element, frame: Frame, name: str) -> list[Piece]:
        if name in _BODIES:
            self.has_body, frame = True, Frame(frame.system, frame.dimension or 3)
        pieces = [piece for member in self._members(element) for piece in self.read(member, frame)]
        if name in _MULTIPLE and len(pieces) == 1:
            geometry, system = pieces[0]
            return [(gathered([geometry], multiple=True) or geometry, system)]
        return pieces

    def _members(self, element: Element) -> Iterator[Element]:
        """What an element's properties hold or link to."""
        for holder in element:
            name = gml_name(holder.tag)
            if name and name not in ("metaDataProperty", "descriptionReference"):
                yield from self._held(holder)

    def _held(self, holder: Element) -> list[Element]:
        if len(holder) or not (link := holder.get(HREF)):
            return list(holder)
        if (target := self._linked(link)) is None:
            raise GeometryError(f"it links to {link[:80]!r}, which is not a geometry of this file")
        marks = tuple(target.values())  # its id is among them, however the link spells it
        self._uses[marks] = self._uses.get(marks, 0) + 1
        if self._uses[marks] > MAX_REUSE:
            raise GeometryError(f"it links to {link[:80]!r} more than {MAX_REUSE} times, the limit")
        return [target]

    def _rings(self, polygon: Element, frame: Frame) -> list[list[Position]]:
        rings: list[list[Position]] = []
        for holder in polygon:
            name = gml_name(holder.tag)
            if name in ("exterior", "outerBoundaryIs"):
                rings[:0] = [self._curve(ring, frame) for ring in self._held(holder)]
            elif name in ("interior", "innerBoundaryIs"):
                rings += [self._curve(ring, frame) for ring in self._held(holder)]
        return rings

    def _curve(self, element: Element, frame: Frame) -> list[Position]:
        name, frame = gml_name(element.tag), frame.within(element)
        self._named = element.get("srsName") or self._named
        if name in _CURVES:
            path: list[Position] = []
            for member in self._members(element):
                further = self._curve(member, frame)
                if path and further and path[-1] == further[-1] != further[0] != path[0]:
                    further.reverse()  # a shared edge, used without saying that it runs backwards
                path += further[1:] if path[-1:] == further[:1] else further
            return path[::-1] if element.get("orientation") == "-" else path
        if name not in _LINES and name != "LinearRing":
            raise GeometryError(f"the curve {local(element.tag)} is not supported")
        path = self.positions(element, frame, is_ring=name == "LinearRing")
        if name.endswith("ByCenterPoint"):
            return _around(element, path[0], self._named or frame.system)
        if "Arc" in name:
            return arcs.arc_string(path)
        return arcs.circle(path) if "Circle" in name else path

    def positions(self, element: Element, frame: Frame, *, is_ring: bool = False) -> list[Position]:
        """The positions that the element's children give or link to."""
        path: list[Position] = []
        for child in element:
            name = local(child.tag)
            if name in _POSITIONS:
                self._named = child.get("srsName") or self._named
                path += positions_in(child, frame, is_ring=is_ring)
            elif name in _POINT_HOLDERS:
                path += [p for point in self._held(child) for p in self.positions(point, frame)]
        return path

    def _corners(self, element: Element, frame: Frame) -> list[Position]:
        corners = self.positions(element, frame)
        if len(corners) != 2:
            raise GeometryError(f"a box has {len(corners)} corners, not 2")
        return corners


def _around(element: Element, centre: Position, system: str | None) -> list[Position]:
    """An arc by its centre: on the plane in a projected system, on the ellipsoid in degrees."""
    radius = element.find("{*}radius")
    ends = [element.findtext(f"{{*}}{name}Angle") or "0" for name in ("start", "end")]
    size, start, end = numbers_in([radius.text or "" if radius is not None else "", *ends])
    if not isfinite(size + start + end):
        raise GeometryError("an arc's radius or angle is not a finite number")
    unit = radius.get("uom", "m").lower() if radius is not None else "m"
    unit = re.split("[:/#]", unit)[-1]
    is_angle = unit.startswith("deg") or unit in ("9102", "9122")
    if not (is_angle or unit in _METRES):
        raise GeometryError(f"an arc's radius is in the unknown unit {unit[:40]!r}")
    size *= _METRES.get(unit, 1.0)
    sweep = radians(max(-360, min(360, end - start)))
    steps = arcs.angles(radians(start), sweep or tau)
    known = system_named(system) if system else None
    if not (known and known.is_geographic) or is_angle:
        path = [[centre[0] + size * cos(a), centre[1] + size * sin(a)] for a in steps]
    else:
        from pyproj import Geod

        # Angles run from the first axis to the second, so with latitude first they are bearings.
        order, earth = -1 if known.is_swapped else 1, Geod(ellps="WGS84")
        longitude, latitude = centre[:2][::order]
        bearings = [degrees(a) if known.is_swapped else 90 - degrees(a) for a in steps]
        path = [list(earth.fwd(longitude, latitude, b, size)[:2])[::order] for b in bearings]
    return path if sweep else [*path[:-1], path[0]]
