"""GPX: waypoints, routes and tracks."""

from collections.abc import Iterator
from functools import partial

from gleanery.geo.features import Feature, Geometry, GeometryError, Position, numbers_in, shape
from gleanery.geo.formats.xml import Element, add_leaves, local, release, text_of, typed, walk
from gleanery.geo.sources import Source
from gleanery.geo.systems import WGS84, System, place

_LAYERS = {"wpt": "waypoints", "rte": "routes", "trk": "tracks"}
_TYPES = dict.fromkeys(("ele", "hdop", "vdop", "pdop", "magvar", "geoidheight"), "double")
_TYPES |= {"sat": "int", "number": "int"}


def read_gpx(source: Source) -> Iterator[Feature]:
    for _, element in walk(source, _LAYERS):
        parent = element.getparent()
        if parent is not None and parent.getparent() is None:
            yield _feature(element)
            release(element)


def _feature(element: Element) -> Feature:
    feature = Feature(f"line {element.sourceline}", _LAYERS[local(element.tag)])
    attributes = feature.attributes
    for child in element:
        name = local(child.tag)
        if name == "name":
            feature.name = text_of(child)
        elif name in _TYPES:
            attributes[name] = typed(text_of(child), _TYPES[name])
        elif name == "link":
            attributes.setdefault(name, child.get("href"))
        elif name not in ("trkseg", "rtept"):
            add_leaves(attributes, child, "" if name == "extensions" else name)
    if times := element.findall("{*}trkseg/{*}trkpt/{*}time"):
        attributes |= {"begin": text_of(times[0]), "end": text_of(times[-1])}
    return place(feature, partial(_geometries, element))


def _geometries(element: Element) -> Iterator[tuple[Geometry, System]]:
    """One for each segment of a track. A segment of one point is that point."""
    if local(element.tag) == "wpt":
        runs = [[element]]
    else:
        segments = element.iterfind("{*}trkseg")
        runs = [element.findall("{*}rtept"), *(s.findall("{*}trkpt") for s in segments)]
    for run in runs:
        path = list(map(_position, run))
        yield shape("Point", path[0]) if len(path) == 1 else shape("LineString", path), WGS84


def _position(point: Element) -> Position:
    longitude, latitude = point.get("lon"), point.get("lat")
    if longitude is None or latitude is None:
        raise GeometryError(f"the point on line {point.sourceline} lacks lat or lon")
    height = typed(text_of(point.find("{*}ele")), "double")
    degrees = numbers_in(text.replace(",", ".") for text in (longitude, latitude))
    return degrees + ([height] if isinstance(height, float) else [])
