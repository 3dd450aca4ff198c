"""A GeoJSON feature collection (RFC 7946), one feature to a line."""

from itertools import pairwise

from gleanery.export.features import map_features
from gleanery.export.job import Job, Row
from gleanery.export.markup import to_json
from gleanery.records import Value


def write(job: Job) -> None:
    features = map_features(job, "geojson")
    stream = job.open()
    stream.write(b'{"type":"FeatureCollection","features":[')
    separator = b"\n"
    for feature in features:
        member: Row = {"type": "Feature", "layer": feature.layer}
        if feature.id is not None:
            member["id"] = feature.id
        member |= {"properties": feature.fields, "geometry": _wound(feature.geometry)}
        stream.write(separator + to_json(member))
        separator = b",\n"
    stream.write(b"\n]}\n")


def _wound(geometry: Row | None) -> Row | None:
    """The geometry with outer rings counterclockwise and holes clockwise (RFC 7946, 3.1.6)."""
    if geometry is None:
        return None
    match geometry:
        case {"type": "GeometryCollection", "geometries": members}:
            return geometry | {"geometries": list(map(_wound, members))}
        case {"type": "MultiPolygon", "coordinates": polygons}:
            return geometry | {"coordinates": list(map(_rings, polygons))}
        case {"type": "Polygon", "coordinates": rings}:
            return geometry | {"coordinates": _rings(rings)}
    return geometry


def _rings(rings: list[Value]) -> list[Value]:
    return [
        ring[::-1] if _turn(ring) * (-1 if n else 1) < 0 else ring for n, ring in enumerate(rings)
    ]


def _turn(ring: list[list[float]]) -> float:
    """A number that is positive if the ring runs counterclockwise, also across longitude 180."""
    steps = ((b[0] - a[0], a[1] + b[1] - 2 * ring[0][1]) for a, b in pairwise(ring))
    return -sum(
        ((east + 180) % 360 - 180 if 180 < abs(east) < 360 else east) * north
        for east, north in steps
    )
