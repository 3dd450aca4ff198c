"""Build `web/display/base_map.json.gz`, the map that needs no internet.

    npm pack world-atlas@2.0.2 && python scripts/make_base_map.py world-atlas-2.0.2.tgz

Countries are Natural Earth's outlines at 1:50 million (naturalearthdata.com, public domain), by
way of Mike Bostock's world-atlas. Towns come from gleanery's gazetteer (GeoNames, CC BY 4.0).
"""

import gzip
import json
import sys
import tarfile

from shapely import Polygon

from gleanery.geo.formats.json.topojson import Topology
from gleanery.geo.shapes import shapes_of
from gleanery.language.lexicons.gazetteer import all_names
from gleanery.web.display.maps import BASE_MAP

CREDIT = "Natural Earth, GeoNames"
TOLERANCE = 0.02  # degrees: about a pixel where a large country fills the map
SMALLEST_TOWN = 100_000


def polygons(archive):
    with tarfile.open(archive) as package:
        topology = Topology(json.load(package.extractfile("package/countries-50m.json")))
    for name, country in topology.objects():
        for shape in shapes_of(topology.geometry(country)) if name == "countries" else ():
            outer, *holes = shape.paths
            polygon = Polygon(outer, holes).simplify(TOLERANCE)
            # Russia is unwrapped across longitude 180, and may have come out west of -180.
            turn = 360 if polygon.centroid.x < -180 else 0
            rings = polygon.exterior, *polygon.interiors
            yield [[[round(x + turn, 2), round(y, 2)] for x, y in ring.coords] for ring in rings]


def towns():
    """The largest first."""
    places = {place for _, place in all_names("city") if place.population >= SMALLEST_TOWN}
    for place in sorted(places, key=lambda place: (-place.population, place.name)):
        yield place.name, round(place.latitude, 3), round(place.longitude, 3)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    countries = {"type": "MultiPolygon", "coordinates": list(polygons(sys.argv[1]))}
    content = {"credit": CREDIT, "countries": countries, "towns": list(towns())}
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    BASE_MAP.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{BASE_MAP}: {BASE_MAP.stat().st_size:,} bytes")
