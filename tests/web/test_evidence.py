"""Evidence marks a value at its place in its record."""

import json
import re
from html import unescape

import pytest

from gleanery.advice import Shown, inert_feature, inert_html
from gleanery.documents import Document
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.pipeline import Pipeline
from gleanery.records import Evidence
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.replay import Replayer
from tests.crawler.sites import Site, page
from tests.needs import ROOT
from tests.web.browsing import expect, visit
from tests.web.stock import crawl_through, find, served

GOODS = """
classes:
  Good:
    properties: {name: title, price: money, stock: integer, link: url, made: date}
"""
NAMES = ["Oak Desk", "Pine Shelf", "Ash Chair", "Elm Table", "Teak Stool", "Birch Bed"]
PRICES = [499, 499, 120, 499, 75, 860]
SQUARE = (
    "<gml:featureMember><a:Pond><a:name>{0}</a:name><a:kind>pond</a:kind>"
    '<a:shape><gml:Polygon srsName="EPSG:4326">'
    "<gml:exterior><gml:LinearRing><gml:posList>{1} 1 {1} 2 9 2 {1} 1</gml:posList>"
    "</gml:LinearRing></gml:exterior></gml:Polygon></a:shape></a:Pond></gml:featureMember>"
)


def gml(joint):
    members = joint.join(SQUARE.format(*pond) for pond in [("Pond 12", 5), ("Pond 1", 6)])
    spaces = 'xmlns:gml="http://www.opengis.net/gml" xmlns:a="urn:a"'
    return f"<gml:FeatureCollection {spaces}>{joint}{members}</gml:FeatureCollection>"


def geojson(indent):
    features = [
        {"type": "Feature", "properties": {"name": name, "kind": "pond"}}
        | {"geometry": {"type": "Point", "coordinates": [x, 1.5]}}
        for name, x in [("Пруд 12", 5.5), ("Пруд 1", 6.5)]
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}, indent=indent)


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    cards = "".join(
        f'<li class="card"><h3>{name}</h3><p class="price">${price}.00</p></li>'
        for name, price in zip(NAMES, PRICES, strict=True)
    )
    thread = (ROOT / "examples" / "thread.html").read_text(encoding="utf-8")
    thread = thread.replace("Иван77", "Old Tom")
    ponds = 200, {"Content-Type": "application/gml+xml"}, gml("\n")
    site = Site({"/goods": page(f"<ul>{cards}</ul>"), "/thread": thread, "/ponds.gml": ponds})
    with served(tmp_path_factory.mktemp("evidence") / "evidence.db") as client:
        crawl_through(client, site, "goods", GOODS, "/goods")
        crawl_through(client, site, "forum", None, "/thread")
        crawl_through(client, site, "geo", None, "/ponds.gml")
        site.close()
        yield client


def open_evidence(tab, client, record, name):
    path = f"/records/{record['@id']}/evidence"
    visit(tab, client, path, source=record["@source"], property=name)
    return tab.frame_locator("iframe")


def test_of_equal_prices_each_entry_marks_its_own(tab, crawled):
    goods = find(crawled, where="price=499")
    assert len(goods) == 3
    for good in goods:
        copy = open_evidence(tab, crawled, good, "price")
        expect(copy.locator("li:has(mark) h3")).to_have_text([good["name"]])
        expect(copy.locator("mark")).to_have_text(["$499.00"])


def test_an_author_is_marked_in_the_post_that_is_asked_about(crawled):
    posts = find(crawled, type="Post", sort="position")
    assert len({post["author"] for post in posts}) < len(posts)
    for number, post in enumerate(posts):
        asked = {"source": post["@source"], "property": "author"}
        copy = crawled.get(f"/records/{post['@id']}/copy", params=asked).text
        before = unescape(re.sub("<[^>]*>", "", copy.partition("<mark ")[0]))
        assert marks(copy) == [post["author"]]
        assert sum(other["body"].splitlines()[-1] in before for other in posts) == number


def test_a_geometry_is_marked_in_its_own_feature(tab, crawled):
    [pond] = find(crawled, where='name="Pond 1"')
    copy = open_evidence(tab, crawled, pond, "geometry")
    expect(copy.locator("mark")).to_have_text(["6 1 6 2 9 2 6 1"])


@pytest.mark.parametrize(
    ("name", "text", "coordinates"),
    [
        ("a.gml", gml(""), "6 1 6 2 9 2 6 1"),
        ("a.geojson", geojson(None), "6.5, 1.5"),
        ("a.geojson", geojson(1), "6.5, 1.5"),
        ("a.csv", "name,kind,lat,lon\nPond 12,pond,1.5,5.5\nPond one,pond,1.5,6.5\n", "1.5,6.5"),
        (
            "a.gpx",
            '<gpx><wpt lat="1" lon="5"/><wpt lat="1" lon="6"><name>B</name></wpt></gpx>',
            '1" lon="6',
        ),
    ],
)
def test_a_feature_is_found_in_any_format_and_on_one_line(name, text, coordinates):
    document = Document(name, text.encode())
    second = [r for o in Pipeline(load_ontology("geo")).run([document]) for r in o.records][1]
    copy = inert_feature(document, second.evidence, second, ["geometry"])
    assert [" ".join(mark.split()) for mark in marks(copy)] == [coordinates]
    [written] = marks(inert_feature(document, second.evidence, second, ["name"]))
    assert json.loads(f'"{written}"') == second["name"]


def wells(*properties, at=lambda n: [49.1 + n, 55.5], **more):
    features = [
        {"type": "Feature", "properties": own, "geometry": {"type": "Point", "coordinates": at(n)}}
        for n, own in enumerate(properties)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features} | more)


PLACEMARK = "<Placemark>{}<Point><coordinates>{}.10,-5.0</coordinates></Point></Placemark>"
UTM = {
    "crs": {"type": "name", "properties": {"name": "EPSG:32639"}},
    "at": lambda n: [535000 + n, 3950000],
}


@pytest.mark.parametrize(
    ("name", "text", "coordinates"),
    [
        ("a.geojson", wells({"name": "Well"}, {"name": "Well"}), "50.1, 55.5"),
        ("a.geojson", wells({}, {"name": "Well", "tel": "8 800 555 35 35"}), "50.1, 55.5"),
        ("a.geojson", wells({"no": 7}, {"no": 8, "depth": "1 200"}, **UTM), "535001, 3950000"),
        ("a.kml", f"<kml>{PLACEMARK.format('', 1)}{PLACEMARK.format('', 2)}</kml>", "2.10,-5.0"),
    ],
)
def test_a_feature_is_told_from_a_namesake_on_its_line(name, text, coordinates):
    document = Document(name, text.encode())
    second = [r for o in Pipeline(load_ontology("geo")).run([document]) for r in o.records][1]
    assert marks(inert_feature(document, second.evidence, second, ["geometry"])) == [coordinates]


def test_a_quote_is_marked_in_the_reply_and_not_in_the_quoted_post():
    posts = '<div><p class="t">Use clay</p></div><div><p class="t"><q>Use clay</q> Why?</p></div>'
    document = Document("t.html", posts.encode())
    quote = Shown("quotes", Evidence("Use clay", "", "p.t", 1), document.tree.css("div")[1:])
    assert '<q><span id="found">' in inert_html(document, [quote])


def marks(copy):
    return list(map(unescape, re.findall(r"(?s)<mark [^>]*>(.*?)</mark>", copy)))


def marked(html, name, find, select=None, entry=0):
    """The copy's text with brackets around what is marked, for a wrapper with this one find."""
    rule = RecordRule("Good", (Field("name", (Find("h1"),)), Field(name, (find,))), select)
    document = Document("a.html", page(html).encode(), "https://a.example/")
    replay = Replayer(Wrapper("a", (rule,)), parse_ontology(GOODS)).replay(document)
    copy = inert_html(document, Shown.of(replay.drafts[entry], name)).rpartition("</style>")[2]
    return unescape(
        re.sub(r"<[^>]*>", "", re.sub("<mark [^>]*>", "[", copy).replace("</mark>", "]"))
    )


LINKED = (
    '<script type="application/ld+json">{"@type": "Product", "offers": {"price": 1390}}</script>'
)
DECLARED = Find(data="ld:Product", path="offers.price")


@pytest.mark.parametrize(
    ("html", "find", "seen"),
    [
        (f"{LINKED}<h1>Desk</h1><p>Now $1,390.00</p>", DECLARED, "Now [$1,390.00]"),
        (f"{LINKED}<h1>Desk</h1><p>1.390,00 €</p>", DECLARED, "[1.390,00 €]"),
        (
            f"{LINKED}<h1>Desk</h1><p><i>$</i><b>1,3</b><b>.</b></p>",
            DECLARED,
            "[1390] is not shown",
        ),
        (
            f"{LINKED}<p>$1,390</p><h1>Desk</h1><s>$1,390</s>or <b>$1,390</b>",
            DECLARED,
            "or [$1,390]",
        ),
        (
            f"{LINKED}<h1>Desk</h1><p hidden>$1,390</p>",
            DECLARED,
            "read from ld:Product offers.price",
        ),
        (
            '<h1>Desk</h1><meta content="1390"><b>$1,390.00</b>',
            Find("main meta", attribute="content"),
            "[$1,390.00]",
        ),
        (
            '<h1>Desk</h1>1390 <b data-p="1390">1.4k</b>',
            Find("b", attribute="data-p"),
            "1390 [1.4k]",
        ),
    ],
)
def test_a_value_from_data_marks_its_visible_twin_or_shows_the_data(html, find, seen):
    assert seen in marked(html, "price", find)


@pytest.mark.parametrize(
    ("html", "find", "select", "seen"),
    [
        ("<p>Size: 5</p><p>Stock: 5</p>", Find(label="Stock"), None, "Size: 5Stock: [5]"),
        ("<p>5<br>or<br>5</p>", Find("p", take="own", index=3), None, "5or[5]"),
        (
            "<table><tr><th>Size<th>Stock<tr><td>5<td>5;<tr><td>5<td>5.</table>",
            Find(column="Stock"),
            "tr:has(td)",
            "55;5[5].",
        ),
    ],
)
def test_within_a_record_an_equal_text_is_not_marked(html, find, select, seen):
    assert seen in marked(html, "stock", find, select, entry=-1)


def test_a_value_within_another_keeps_its_label():
    document = Document("a.html", b"<h1>Norda City</h1>")
    found = {"brand": "Norda", "name": "Norda City"}
    values = [Shown(name, Evidence(text, "", "h1", 1)) for name, text in found.items()]
    assert '<mark data-name="brand, name">Norda City</mark>' in inert_html(document, values)


def test_no_notice_covers_a_mark_and_none_is_hidden(tab):
    notice = '<style>#a { position: fixed; inset: 0; z-index: 9 }</style><div id="a">Cookies?</div>'
    document = Document("a.html", f"{notice}<p hidden>$5</p>".encode())
    tab.set_content(inert_html(document, [Shown("price", Evidence("$5", "", "p", 1))]))
    tab.locator("mark").click(timeout=5000)
    expect(tab.locator("mark")).to_be_visible()
