"""The ground that a solid covers."""

from collections.abc import Sequence
from math import isfinite

from gleanery.geo.features import Geometry, GeometryError, gathered, parts_of, shape

# A face whose shadow is this thin, as area over squared perimeter, is a wall.
_UPRIGHT = 1e-6


def footprint(geometries: Sequence[Geometry]) -> Geometry | None:
    """The union of the faces as seen from above. Lines and points count only if there are none."""
    import shapely

    faces = [
        [[position[:2] for position in ring] for ring in part if len(ring) > 3]
        for geometry in geometries
        if geometry["type"].endswith("Polygon")
        for part in parts_of(geometry)
    ]
    if not all(isfinite(x + y) for face in faces for ring in face for x, y in ring):
        raise GeometryError("a coordinate is not a finite number")
    shadows = [shapely.Polygon(face[0], face[1:]) for face in faces if face]
    try:
        flat = [s for s in shadows if s.convex_hull.area > _UPRIGHT * s.length**2]
        if not flat:
            return gathered(geometries)
        whole = shapely.union_all(shapely.make_valid(flat, method="structure"))
    except shapely.errors.GEOSException as error:
        raise GeometryError(f"its faces make no footprint ({error})") from None
    polygons = [
        shape("Polygon", [list(map(list, r.coords)) for r in (part.exterior, *part.interiors)])
        for part in shapely.get_parts(shapely.orient_polygons(whole))
        if isinstance(part, shapely.Polygon)
    ]
    return gathered(polygons)
