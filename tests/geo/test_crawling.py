import gzip
import re
from urllib.parse import parse_qsl

import pytest

from gleanery import Store, crawl
from gleanery.errors import UsageError
from tests.crawler.sites import Site, links, moved, page
from tests.geo.reading import URN, collection, feature, gml, kml, lake, placemark, point, zipped


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.02)
    site = Site({})
    yield site
    site.close()


def crawled(site, path="/", **options):
    crawl("geo", site.url + path, db="geo.db", **options)
    with Store("geo.db") as store:
        return sorted(record["name"] for record in store.records())


def changes():
    with Store("geo.db") as store:
        found = [(change["change"], change["record"]["name"]) for change in store.changes()]
    return sorted(change for change in found if change[0] != "added")


def served(type, body):
    return 200, {"Content-Type": type}, body


def test_geodata_is_found_whatever_its_name_or_type(site):
    network_link = "<NetworkLink><Link><href>more</href></Link></NetworkLink>"
    site.pages |= {
        "/": links("/get?id=1", "/b.txt", "/c.zip", "/d.gz", "/map", "/photo.jpg"),
        "/get?id=1": gml(lake(point(), "a")),
        "/b.txt": served("application/octet-stream", kml(placemark("b") + network_link)),
        "/c.zip": served("application/zip", zipped({"doc.kml": kml(placemark("c"))})),
        "/d.gz": served("application/gzip", gzip.compress(collection(feature(name="d")).encode())),
        "/map": page("<script>fetch('data/e.geojson')</script>"),
        "/data/e.geojson": served("application/json", collection(feature(name="e"))),
        "/more": served("text/plain", kml(placemark("f"))),
    }
    assert crawled(site) == list("abcdef")
    assert "/photo.jpg" not in site.asked


def test_a_later_round_updates_and_removes_but_not_from_a_cut_file(site):
    def publish(**names):
        return gml(*(lake(point(), name, id) for id, name in names.items()))

    site.pages["/"] = publish(a="Ladoga", b="Onega", c="Ilmen")
    crawled(site)
    site.pages["/"] = site.pages["/"].partition("Onega")[0]
    assert crawled(site) == ["Ilmen", "Ladoga", "Onega"]
    site.pages["/"] = publish(a="Laatokka", c="Ilmen")
    assert crawled(site) == ["Ilmen", "Laatokka", "Onega"]
    assert crawled(site) == ["Ilmen", "Laatokka"]
    assert changes() == [("changed", "Laatokka"), ("removed", "Onega")]


def test_a_later_round_can_name_the_system_that_a_file_lacks(site):
    site.pages["/"] = 200, {"ETag": '"1"'}, gml(lake(point("155000 463000", system=None)))
    for options, count in (({}, 0), ({"crs": "EPSG:28992"}, 1)):
        crawled(site, **options)
        with Store("geo.db") as store:
            assert len(store.search(near=(52.155, 5.387))) == count
    with pytest.raises(UsageError, match="unknown coordinate system"):
        crawled(site, crs="Amersfoort")


class Service:
    """A WFS that gives three features a reply at most."""

    def __init__(self, version, *, pages=True, counts=True):
        self.version, self.pages, self.counts = version, pages, counts
        self.layers = {"a:Lake": [f"lake {n}" for n in range(8)], "a:Pond": ["pond"]}
        self.fails_at = None

    @property
    def names(self):
        return sorted(name for names in self.layers.values() for name in names)

    def __call__(self, request):
        asked = {key.lower(): value for key, value in parse_qsl(request.path.partition("?")[2])}
        assert asked["map"] == "water"
        if asked["request"] == "GetCapabilities":
            types = "".join(f"<FeatureType><Name>{n}</Name></FeatureType>" for n in self.layers)
            body = f'<WFS_Capabilities version="{self.version}">{types}</WFS_Capabilities>'
            return served("text/xml", body)
        names = self.layers[asked["typenames" if self.version == "2.0.0" else "typename"]]
        start = int(asked.get("startindex", 0)) if self.pages else 0
        if start == self.fails_at or "Broken" in request.path:
            return served("text/xml", "<ExceptionReport><Text>busy</Text></ExceptionReport>")
        some = [] if asked.get("resulttype") == "hits" else names[start : start + 3]
        root = "wfs:FeatureCollection"
        if self.version == "2.0.0":
            matched = len(names) if self.counts else "unknown"
            root += f' numberMatched="{matched}" numberReturned="{len(some)}"'
        elif self.version == "1.1.0":
            root += f' numberOfFeatures="{len(some) if "resulttype" not in asked else len(names)}"'
        features = (lake(point(system=URN), name, name.replace(" ", ".")) for name in some)
        return served("application/gml+xml", gml(*features, root=root))


def publish(site, service):
    site.pages |= {"/": links("/ows?map=water&amp;service=WFS"), "*": service}
    return service


@pytest.mark.parametrize(
    ("version", "counts"), [("1.0.0", False), ("1.1.0", True), ("2.0.0", True), ("2.0.0", False)]
)
def test_a_service_is_paged_to_its_end_in_each_round(site, version, counts):
    service = publish(site, Service(version, counts=counts))
    assert crawled(site, depth=1) == service.names
    service.layers["a:Lake"].remove("lake 1")
    crawled(site, depth=1)
    assert crawled(site, depth=1) == service.names
    assert changes() == [("removed", "lake 1")]
    del service.layers["a:Lake"][2:]
    crawled(site, depth=1)
    assert crawled(site, depth=1) == service.names


def test_a_page_that_fails_removes_nothing(site):
    service = publish(site, Service("2.0.0"))
    crawled(site)
    service.fails_at = 3
    assert crawled(site) == service.names


def test_a_layer_that_never_worked_does_not_stop_removals_from_the_others(site):
    service = publish(site, Service("2.0.0"))
    service.layers["a:Broken"] = []
    crawled(site)
    service.layers["a:Lake"].remove("lake 1")
    crawled(site)
    assert crawled(site) == service.names


@pytest.mark.parametrize("version", ["1.1.0", "2.0.0"])
def test_a_service_that_does_not_page_is_marked_partial(site, version, caplog):
    service = publish(site, Service(version, pages=False))
    assert crawled(site) == ["lake 0", "lake 1", "lake 2", "pond"]
    (warning,) = set(re.findall(r"a:\w+\S*: the layer is partial.*", caplog.text))
    assert warning.startswith("a:Lake") and warning.endswith("3 of 8 features")
    service.layers["a:Lake"].reverse()
    assert len(crawled(site)) == 7


def test_the_pages_of_an_api_are_followed_whatever_the_depth(site):
    for number in range(4):
        following = [{"href": f"/items?f=json&page={number + 1}", "rel": "next"}] * (number < 3)
        body = collection(feature(name=str(number)), numberMatched=4, links=following)
        site.pages[f"/items?f=json&page={number}"] = served("application/geo+json", body)
    assert crawled(site, "/items?f=json&page=0", depth=1) == list("0123")


def test_an_atom_download_service_leads_to_its_data(site):
    def feed(target, type):
        entry = f'<entry><link rel="alternate" href="{target}" type="{type}"/></entry>'
        body = f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'
        return served("application/atom+xml", body)

    site.pages |= {
        "/": feed("/sets/1", "application/atom+xml"),
        "/sets/1": feed("/get?set=1&amp;part=2", "application/gml+xml;version=3.2"),
        "/get?set=1&part=2": gml(lake(point(), "a")),
    }
    assert crawled(site) == ["a"]


def test_only_a_download_may_leave_the_site_and_then_not_for_a_private_address(site, tmp_path):
    other = Site({})
    try:
        site.pages |= {
            "/": links("/a.kml", "/partner"),
            "/a.kml": moved(f"{other.url}/7f3a"),
            "/partner": moved(f"{other.url}/about"),
        }
        assert (crawled(site), other.requests) == ([], [])
    finally:
        other.close()
    log = (tmp_path / "geo.log").read_text()
    assert f"{other.url}/7f3a: 127.0.0.1 is a private address" in log
    assert "/partner: it redirects off the site" in log
