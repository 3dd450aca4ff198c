"""A real pygeoapi and a real MapServer on loopback, each serving `WELLS`."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import yaml

from tests.crawler.sites import Site, until
from tests.needs import require

WELLS = {f"Well {n}": [9 + n / 100, 50.5] for n in range(1, 26)}
MAPSERV = Path("/usr/lib/cgi-bin/mapserv")

_MAP = """MAP NAME "water" EXTENT 8 49 11 52 PROJECTION "init=epsg:4326" END
  WEB METADATA "wfs_title" "Water" "wfs_enable_request" "*" "wfs_srs" "EPSG:4326 EPSG:3857"
    "wfs_onlineresource" "http://internal.invalid/wfs" "wfs_maxfeatures" "10" END END
  LAYER NAME "wells" TYPE POINT STATUS ON CONNECTIONTYPE OGR CONNECTION "wells.geojson"
    PROJECTION "init=epsg:4326" END TEMPLATE "none"
    METADATA "wfs_title" "Wells" "gml_include_items" "all" "gml_featureid" "number" END
  END
END
"""


def _write_wells(folder):
    features = [
        {
            "type": "Feature",
            "id": number,
            "properties": {"name": name, "number": number},
            "geometry": {"type": "Point", "coordinates": place},
        }
        for number, (name, place) in enumerate(WELLS.items(), 1)
    ]
    file = folder / "wells.geojson"
    file.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return file


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def mapserver(folder):
    """Its address. It is a CGI program, run for each request."""
    require(MAPSERV.exists(), "MapServer (Debian's cgi-mapserver)")
    _write_wells(folder)
    (folder / "water.map").write_text(_MAP)
    settings = folder / "mapserver.conf"
    settings.write_text(f'CONFIG ENV MS_MAPFILE "{folder}/water.map" END END')

    def answer(request):
        asked = {"REQUEST_METHOD": "GET", "QUERY_STRING": request.path.partition("?")[2]}
        environment = asked | {"MAPSERVER_CONFIG_FILE": str(settings)}
        output = subprocess.run([MAPSERV], env=environment, capture_output=True, check=False).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return int(headers.pop("Status", "200")[:3]), headers, body

    site = Site({"*": answer})
    try:
        yield f"{site.url}/wfs"
    finally:
        site.close()


@contextmanager
def pygeoapi(folder):
    """Its address."""
    require(find_spec("pygeoapi"), "pygeoapi")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    described = {"title": "Wells", "description": "Wells", "keywords": ["water"]}
    systems = [f"http://www.opengis.net/def/crs/{n}" for n in ("OGC/1.3/CRS84", "EPSG/0/4326")]
    data = {"type": "feature", "name": "GeoJSON", "data": str(_write_wells(folder))}
    settings = {
        "server": {
            "bind": {"host": "127.0.0.1", "port": port},
            "url": url,
            "mimetype": "application/json; charset=UTF-8",
            "encoding": "utf-8",
            "languages": ["en-US"],
            "limits": {"default_items": 10, "max_items": 10},
            "map": {"url": "", "attribution": ""},
        },
        "logging": {"level": "ERROR"},
        "metadata": {
            "identification": {**described, "url": url, "terms_of_service": url},
            "license": {"name": "CC0", "url": url},
            "provider": {"name": "Water", "url": url},
            "contact": {"name": "Water"},
        },
        "resources": {
            "wells": {
                **described,
                "type": "collection",
                "extents": {"spatial": {"bbox": [8, 49, 11, 52]}},
                "providers": [{**data, "id_field": "id", "crs": systems}],
            }
        },
    }
    (folder / "settings.yaml").write_text(yaml.safe_dump(settings))
    (folder / "openapi.yaml").write_text("{openapi: 3.0.2, info: {title: Wells}, paths: {}}")
    named = {"PYGEOAPI_CONFIG": "settings.yaml", "PYGEOAPI_OPENAPI": "openapi.yaml"}
    command = [sys.executable, "-m", "flask", "--app", "pygeoapi.flask_app:APP", "run"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    log = folder / "pygeoapi.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | named, stdout=output, stderr=output
        )
    try:
        until(lambda: _listens(port) or server.poll() is not None, seconds=90)
        assert server.poll() is None, log.read_text()
        yield url
    finally:
        server.kill()
        server.wait()
