"""How fast GML is read, beside GDAL, and in how much memory.

python benchmarks/geodata.py [FEATURES]

Each reading runs in a process of its own, start-up included. GDAL gives columns in the file's own
coordinate system; gleanery gives records in WGS84.
"""

import os
import random
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

HEAD = (
    '<wfs:FeatureCollection xmlns:wfs="http://www.opengis.net/wfs/2.0" xmlns:a="urn:app" '
    'xmlns:gml="http://www.opengis.net/gml/3.2">\n'
)
READERS = {
    "gleanery": "from gleanery import extract; print(sum(1 for r in extract('geo', PATH)))",
    "pyogrio": "from pyogrio.raw import read; print(len(read(PATH)[2]))",
}


def point(rng):
    position = f"{rng.uniform(25, 39):.6f} {rng.uniform(44, 63):.6f}"
    return (
        f'<gml:Point srsName="urn:ogc:def:crs:EPSG::4326"><gml:pos>{position}</gml:pos></gml:Point>'
    )


def parcel(rng):
    x, y = rng.uniform(3e5, 7e5), rng.uniform(3e6, 4e6)
    corners = ((0, 0), (30, 0), (30, 20), (0, 20), (0, 0))
    ring = " ".join(f"{x + dx:.2f} {y + dy:.2f}" for dx, dy in corners)
    return (
        '<gml:Polygon srsName="urn:ogc:def:crs:EPSG::32639"><gml:exterior><gml:LinearRing>'
        f"<gml:posList>{ring}</gml:posList></gml:LinearRing></gml:exterior></gml:Polygon>"
    )


def write(path, count, geometry):
    rng = random.Random(1)
    with path.open("w") as file:
        file.write(HEAD)
        for n in range(count):
            file.write(
                f'<wfs:member><a:Plot gml:id="p{n}"><a:name>Plot {n}</a:name><a:use>orchard</a:use>'
                f"<a:area>{n % 900}.5</a:area><a:shape>{geometry(rng)}</a:shape>"
                "</a:Plot></wfs:member>\n"
            )
        file.write("</wfs:FeatureCollection>\n")


def measure(code, path):
    """The features read, the CPU seconds, and the most megabytes held."""
    command = [sys.executable, "-c", code.replace("PATH", repr(str(path)))]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        count = int(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    return count, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(count):
    for title, geometry in (("points in WGS84", point), ("polygons in UTM", parcel)):
        with TemporaryDirectory() as folder:
            write(path := Path(folder, "plots.gml"), count, geometry)
            for name in filter(find_spec, READERS):
                read, seconds, peak = measure(READERS[name], path)
                assert read == count
                print(f"{title:16} {name:9} {count / seconds:7,.0f} features/s {peak:5.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
