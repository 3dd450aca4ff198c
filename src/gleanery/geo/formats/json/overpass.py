"""OpenStreetMap's nodes, ways and relations, in the JSON of the Overpass API."""

from collections.abc import Iterator
from functools import partial

from gleanery.errors import InputError
from gleanery.geo.features import Feature, Geometry, GeometryError, Position, gathered, shape
from gleanery.geo.formats.json.stream import JsonStream
from gleanery.geo.sources import Source
from gleanery.geo.systems import WGS84, System, place
from gleanery.records import Value

_Element = dict[str, Value]

_TYPES = ("node", "way", "relation")
# A closed way with one of these is a loop, such as a roundabout or a fence, and no area.
_LINEAR = ("highway", "barrier", "railway", "aerialway", "power", "waterway")
_AREAS = ("building", "landuse", "amenity", "leisure", "natural")
_AREA_VALUES = ("platform", "station", "substation", "plant", "riverbank", "dock", "services")
_UNPLACED = "the reply lacks its positions; end the query with `out geom;` or `out center;`"


def read_overpass(source: Source) -> Iterator[Feature]:
    """Each element but those that have no tags and only give shape to others.

    The reply is held whole, since a way's nodes may come after it.
    """
    atlas = _Atlas()
    try:
        atlas.read(source)
    except InputError as error:
        source.faults.append(str(error))
    for (type, id), (line, element) in atlas.elements.items():
        tags = element["tags"] if isinstance(element.get("tags"), dict) else {}
        if tags or (type, id) not in atlas.parts:
            attributes = {key: str(value) for key, value in tags.items()}
            feature = Feature(f"line {line}, {type} {id}", f"{type}s", f"{type}/{id}")
            feature.name, feature.attributes = attributes.get("name"), dict(attributes)
            yield place(feature, partial(atlas.geometries, element, attributes))


class _Atlas:
    def __init__(self) -> None:
        self.elements: dict[tuple[str, str], tuple[int, _Element]] = {}
        self.parts: set[tuple[str, str]] = set()

    def read(self, source: Source) -> None:
        stream = JsonStream(source.chunks())
        for key in stream.keys():  # noqa: SIM118 (it is no dict)
            if key == "elements" and stream.peek() == "[":
                for _ in stream.items():
                    stream.peek()
                    self._add(stream.line, stream.value())
            elif "error" in str(value := stream.value()) and key == "remark":
                source.faults.append(f"is partial: the service says {str(value)[:200]!r}")

    def geometries(self, element: _Element, tags: dict[str, str]) -> list[tuple[Geometry, System]]:
        found = None
        if element["type"] == "way":
            found = _way(path, tags) if (path := self._path(element)) else None
        elif element["type"] == "relation":
            found = self._relation(element, tags)
        found = found or _point(element) or _point(element.get("center"))
        if found is None:
            raise GeometryError(_UNPLACED)
        return [(found, WGS84)]

    def _add(self, line: int, element: Value) -> None:
        if not isinstance(element, dict) or element.get("type") not in _TYPES:
            return
        key = element["type"], str(element.get("id"))
        line, earlier = self.elements.get(key, (line, {}))  # `out body; >; out skel;` repeats some
        self.elements[key] = line, element | earlier
        self.parts.update(("node", str(id)) for id in _listed(element, "nodes"))
        members = (member for member in _listed(element, "members") if isinstance(member, dict))
        self.parts.update((str(m.get("type")), str(m.get("ref"))) for m in members)

    def _known(self, type: str, id: Value) -> _Element:
        return self.elements.get((type, str(id)), (0, {}))[1]

    def _path(self, way: _Element) -> list[Position] | None:
        """The positions of a way's nodes; None if any of them is missing."""
        nodes = _listed(way, "geometry") or [self._known("node", n) for n in _listed(way, "nodes")]
        points = [point["coordinates"] for point in map(_point, nodes) if point]
        return points if len(points) == len(nodes) > 1 else None

    def _relation(self, relation: _Element, tags: dict[str, str]) -> Geometry | None:
        members = [self._known(m["type"], m["ref"]) | m for m in _listed(relation, "members")]
        ways = [self._path(member) for member in members if member["type"] == "way"]
        paths = list(filter(None, ways))
        if len(paths) < len(ways):
            return None
        if tags.get("type") in ("multipolygon", "boundary"):
            return _area(paths)
        points = filter(None, map(_point, members))
        return gathered([shape("LineString", path) for path in paths] or list(points))


def _listed(element: _Element, key: str) -> list[Value]:
    return list(element[key]) if isinstance(element.get(key), list) else []


def _point(node: Value) -> Geometry | None:
    has_place = isinstance(node, dict) and "lat" in node and "lon" in node
    return shape("Point", [node["lon"], node["lat"]]) if has_place else None


def _way(path: list[Position], tags: dict[str, str]) -> Geometry:
    is_loop = any(key in tags and tags[key] not in _AREA_VALUES for key in _LINEAR)
    is_area = tags.get("area", "yes" if not is_loop or tags.keys() & _AREAS else "no") != "no"
    is_closed = path[0] == path[-1] and len(path) > 3
    return shape("Polygon", [path]) if is_closed and is_area else shape("LineString", path)


def _area(paths: list[list[Position]]) -> Geometry | None:
    """The ways joined into rings, with those that lie inside others as holes."""
    import shapely

    try:
        area = shapely.orient_polygons(shapely.build_area(shapely.MultiLineString(paths)))
    except (ValueError, shapely.errors.GEOSException):
        raise GeometryError("its ways make no area") from None
    return gathered(
        [
            shape("Polygon", [list(map(list, r.coords)) for r in (part.exterior, *part.interiors)])
            for part in shapely.get_parts(area)
            if isinstance(part, shapely.Polygon)
        ]
    )
