"""Features in Esri JSON, as an ArcGIS service gives them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from gleanery.geo.features import Feature, Geometry, GeometryError, Position, lasting, shape
from gleanery.geo.formats.gml import rectangle
from gleanery.geo.systems import WGS84, System, system_named
from gleanery.records import Value

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SHAPES = frozenset(("x", "points", "paths", "rings", "xmin", "curvePaths", "curveRings"))
_USUAL_ID = re.compile(r"(?i)objectid|fid|oid")


def is_esri(feature: dict[str, Value]) -> bool:
    if "properties" in feature or feature.get("type") == "Feature":
        return False
    geometry = feature.get("geometry")
    if isinstance(geometry, dict) and "type" not in geometry:
        return not _SHAPES.isdisjoint(geometry) or "attributes" in feature
    return not geometry and isinstance(feature.get("attributes"), dict)


def id_field(reply: dict[str, Value]) -> str | None:
    """The attribute that numbers the features, by what a reply or a layer's description says."""
    named = reply.get("objectIdFieldName") or reply.get("objectIdField")
    return named if named and isinstance(named, str) else next(iter(_fields(reply, "OID")), None)


def add_meaning(feature: Feature, reply: dict[str, Value]) -> None:
    """Give the feature its id, and its dates, which come as milliseconds."""
    attributes = feature.attributes
    name = id_field(reply) or next(filter(_USUAL_ID.fullmatch, attributes), "")
    feature.id = lasting(attributes.get(name))
    for name in _fields(reply, "Date"):
        if isinstance(count := attributes.get(name), int | float):
            with suppress(OverflowError):
                attributes[name] = (_EPOCH + timedelta(milliseconds=count)).isoformat()


def system_of(geometry: dict[str, Value], reply: dict[str, Value]) -> System:
    said = geometry.get("spatialReference") or reply.get("spatialReference")
    names = map(said.get, ("latestWkid", "wkid", "wkt")) if isinstance(said, dict) else ()
    name = next(filter(None, names), None)
    return system_named(str(name), east_first=True) if name else WGS84


def geometry_of(geometry: dict[str, Value], reply: dict[str, Value]) -> Geometry | None:
    """The geometry as GeoJSON, or None if it is empty.

    A third number is a height only where `hasZ` says so.
    """
    if "transform" in reply or "curvePaths" in geometry or "curveRings" in geometry:
        raise GeometryError(
            "its geometry is quantized or has true curves; "
            "ask the service without quantizationParameters and returnTrueCurves"
        )
    size = 3 if geometry.get("hasZ", reply.get("hasZ")) else 2
    if geometry.get("x") not in (None, "NaN"):
        return shape("Point", [geometry[axis] for axis in "xyz" if geometry.get(axis) is not None])
    if geometry.get("xmin") not in (None, "NaN"):
        return rectangle(*([geometry[f"x{end}"], geometry[f"y{end}"]] for end in ("min", "max")))
    if points := geometry.get("points"):
        return shape("MultiPoint", [point[:size] for point in points])
    lines = geometry.get("paths") or geometry.get("rings") or ()
    paths = [[position[:size] for position in line] for line in lines if line]
    if not paths:
        return None
    kind, parts = ("LineString", paths) if geometry.get("paths") else ("Polygon", _polygons(paths))
    return shape(kind, parts[0]) if len(parts) == 1 else shape(f"Multi{kind}", parts)


def _fields(reply: dict[str, Value], type: str) -> list[str]:
    fields = reply["fields"] if isinstance(reply.get("fields"), list) else ()
    described = (field for field in fields if isinstance(field, dict))
    return [str(f.get("name")) for f in described if f.get("type") == f"esriFieldType{type}"]


def _polygons(rings: list[list[Position]]) -> list[list[list[Position]]]:
    """The rings grouped into polygons.

    Outer rings run clockwise, and each other ring is a hole in the smallest that holds it.
    """
    areas = [sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*r, r[0]])) for r in rings]
    polygons = [[ring] for ring, area in zip(rings, areas, strict=True) if area <= 0]
    holes = [ring for ring, area in zip(rings, areas, strict=True) if area > 0]
    if not (holes and polygons):
        return polygons + [[ring] for ring in holes]
    import shapely

    try:
        outlines = [shapely.Polygon(polygon[0]) for polygon in polygons]
        tree = shapely.STRtree(outlines)
        for hole in holes:
            if around := list(tree.query(shapely.MultiPoint(hole), "covered_by")):
                polygons[min(around, key=lambda n: outlines[n].area)].append(hole)
            else:
                polygons.append([hole])
    except (ValueError, shapely.errors.GEOSException):
        raise GeometryError("its rings make no polygon") from None
    return polygons
