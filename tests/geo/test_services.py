"""Services of features: a real pygeoapi and MapServer, and a stand-in for ArcGIS."""

import json
from urllib.parse import parse_qsl
from urllib.request import urlopen

import pytest

from gleanery import Store, crawl, extract
from tests.crawler.sites import Site, links
from tests.geo import servers
from tests.geo.servers import WELLS

GET_FEATURE = "service=WFS&request=GetFeature&typeName=wells"
ROOT = "/arcgis/rest/services"
LAYER = f"{ROOT}/City/Water/FeatureServer/0"


@pytest.fixture(autouse=True)
def _on_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.02)


def crawled(url, **options):
    crawl("geo", url, **options)
    with Store("gleanery.db") as store:
        return sorted((r["name"], r["geometry"]["coordinates"]) for r in store.records())


def test_pygeoapi_gives_each_feature_once_from_any_start(tmp_path, monkeypatch, caplog):
    items = "/collections/wells/items"
    north_first = f"{items}?crs=http://www.opengis.net/def/crs/EPSG/0/4326"
    with servers.pygeoapi(tmp_path) as url:
        for number, start in enumerate(("/", "/?f=json", f"{items}?f=json", north_first)):
            (folder := tmp_path / str(number)).mkdir()
            monkeypatch.chdir(folder)
            assert crawled(url + start) == sorted(WELLS.items()), start
            assert "partial" not in caplog.text
        assert {record["layer"] for record in extract("geo", f"{url}{items}?f=json")} == {"wells"}
    assert "holds 10 of the service's 25 features; `gleanery crawl` pages" in caplog.text


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0", "2.0.0"])
def test_mapserver_is_paged_with_its_axes_right(tmp_path, version, caplog):
    with servers.mapserver(tmp_path) as url:
        found = crawled(f"{url}?service=WFS&request=GetCapabilities&version={version}")
    assert (found, caplog.text) == (sorted(WELLS.items()), "")


@pytest.mark.parametrize(
    "asked", ["version=1.1.0", "version=1.1.0&srsName=EPSG:4326", "version=1.0.0&outputFormat=GML3"]
)
def test_a_saved_reply_of_mapserver_has_its_axes_right(tmp_path, asked):
    with servers.mapserver(tmp_path) as url, urlopen(f"{url}?{GET_FEATURE}&{asked}") as reply:
        (tmp_path / "saved.gml").write_bytes(reply.read())
    assert next(extract("geo", "saved.gml"))["geometry"]["coordinates"] == WELLS["Well 1"]


class ArcGis:
    """It gives ten features a reply at most."""

    def __init__(self, *, can_page=True):
        self.wells, self.can_page, self.fails_at = dict(enumerate(WELLS, 1)), can_page, None

    def __call__(self, request):
        path, _, query = request.path.partition("?")
        asked = dict(parse_qsl(query))
        if asked.get("f") not in ("json", "geojson"):
            return links("?f=pjson", "/arcgis/login")
        service = {"name": "City/Water", "type": "FeatureServer"}
        abilities = {"supportsPagination": self.can_page}
        reply = {
            ROOT: {"folders": ["City"], "services": []},
            f"{ROOT}/City": {"services": [service | {"type": "MapServer"}, service]},
            LAYER.removesuffix("/0"): {"layers": [{"id": 0, "name": "Wells"}]},
            LAYER: {"objectIdField": "OID", "advancedQueryCapabilities": abilities},
        }.get(path) or self._features(asked)
        return 200, {"Content-Type": "text/plain"}, json.dumps(reply)

    def _features(self, asked):
        start = int(asked.get("resultOffset", 0)) if self.can_page else 0
        if start == self.fails_at:
            return {"error": {"code": 500, "message": "Error performing query"}}
        rest = [n for n in self.wells if n > int(asked["where"].partition(">")[2] or 0)][start:]
        features = [
            {
                "attributes": {"OID": n, "NAME": self.wells[n]},
                "geometry": dict(zip("xy", WELLS[self.wells[n]], strict=True)),
            }
            for n in rest[:10]
        ]
        more = {"exceededTransferLimit": True} if len(rest) > 10 else {}
        return {"objectIdFieldName": "OID", "features": features, **more}


@pytest.fixture
def site():
    site = Site({})
    yield site
    site.close()


@pytest.mark.parametrize(
    ("start", "can_page"),
    [(ROOT, True), (LAYER, False), (f"{LAYER}/query?where=1%3D1&f=json", True)],
)
def test_arcgis_is_paged_to_its_end_in_each_round(site, caplog, start, can_page):
    site.pages["*"] = service = ArcGis(can_page=can_page)
    assert crawled(site.url + start, depth=1) == sorted(WELLS.items())
    del service.wells[2]
    crawled(site.url + start, depth=1)
    assert len(crawled(site.url + start, depth=1)) == 24
    with Store("gleanery.db") as store:
        changes = [(c["change"], c["record"]["name"]) for c in store.changes()]
    assert [change for change in changes if change[0] != "added"] == [("removed", "Well 2")]
    assert caplog.text == ""


def test_an_arcgis_page_that_fails_removes_nothing(site, caplog):
    site.pages["*"] = service = ArcGis()
    crawled(site.url + LAYER)
    service.fails_at = 10
    assert len(crawled(site.url + LAYER)) == 25
    assert "the service refused: Error performing query" in caplog.text


def test_an_arcgis_query_that_cannot_be_paged_is_reported(site, caplog):
    site.pages["*"] = ArcGis(can_page=False)
    assert len(crawled(f"{site.url}{LAYER}/query?where=1%3D1&f=json")) == 10
    assert "repeats an earlier page" in caplog.text
