import re
from collections import Counter
from html import unescape

import pytest

import gleanery
from gleanery.advice.inert import Shown, inert_html, texts_at
from gleanery.documents import Document
from gleanery.records import Evidence
from gleanery.web.display.text import plain, readable_url
from tests.databases import db, postgresql  # noqa: F401
from tests.web.stock import crawl_through, find, served


def walk(client, *starts):
    """Follows the app's own links, two of each shape, and tells the paths that it has seen."""
    waiting, shapes, seen = list(starts), Counter(), set(starts)
    while waiting:
        url = waiting.pop(0)
        shape = re.sub(r"=[^&]*|(?<=/records/)\w+", "", url)
        shapes[shape] += 1
        if shapes[shape] <= 2 and not url.startswith("/api/v1/search"):
            reply = client.get(url)
            assert reply.status_code == 200, url
            links = map(unescape, re.findall(r'(?:href|src)="(/[^"#]*)', reply.text))
            found = [link for link in dict.fromkeys(links) if link not in seen]
            seen.update(found)
            waiting += found
    return {shape.partition("?")[0] for shape in shapes}


def test_every_link_leads_somewhere(stocked):
    post, bike = (find(stocked, type=type)[0]["@id"] for type in ("Post", "Bike"))
    paths = walk(stocked, f"/records/{bike}", f"/records/{post}", "/?q=lake&by=document", "/")
    assert paths >= {
        "/thread",
        "/records//evidence",
        "/teach/copy",
        "/site",
        "/review",
        "/compare",
        "/crawl/delete",
        "/leaflet/leaflet.js",
    }


def test_the_pages_work_on_each_engine(db, shop, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    with served(db) as client:
        assert "This database is empty" in client.get("/").text
        walk(client, "/")
        crawl_through(client, shop)
        assert "/records//copy" in walk(client, "/")


def test_a_long_feed_and_a_long_search_are_paged(tmp_path):
    rows = "".join(f"<wpt lat='1' lon='{n}'><name>Well {n}</name></wpt>" for n in range(60))
    (tmp_path / "wells.gpx").write_text(f"<?xml version='1.0'?><gpx>{rows}</gpx>")
    list(gleanery.extract("geo", tmp_path / "wells.gpx", db=tmp_path / "wells.db"))
    with served(tmp_path / "wells.db") as client:
        for url in ("/changes", "/"):
            ids = []
            while url:
                text = client.get(url).text
                ids += re.findall(r'href="/records/(\w+)"', text)
                url = unescape("".join(re.findall(r'rel="next" href="([^"]*)', text)))
            assert len(ids) == len(set(ids)) == 60


def test_a_wrong_search_keeps_the_form(stocked):
    reply = stocked.get("/?q=lake&near=Xqzzyville")
    assert reply.status_code == 400
    assert 'value="Xqzzyville"' in reply.text and 'role="alert"' in reply.text


def test_a_value_is_marked_in_plain_text():
    text = Document("a.txt", b"1 < 2. Acme is in Berlin.")
    copy = inert_html(
        text, [Shown("place", Evidence("Berlin", "Acme is in Berlin.", "sentence 2", 1))]
    )
    assert re.search(r'1 &lt; 2\. Acme is in .*<mark data-name="place">Berlin</mark>\.', copy)


def test_each_link_of_a_copy_stands_for_its_own_text():
    page = Document("a.html", b"<p>A<script>x</script> <a href=/b>B</a></p><p><i>$</i>5</p>")
    links = re.findall(r'href="/at/(\d+)" target="_top">(.*?)<', inert_html(page, pointing="/at/"))
    assert [(text, texts_at(page, int(number))) for number, text in links] == [
        ("A", ["A", "A B"]),
        ("B", ["B", "A B"]),
        ("$", ["$", "$5"]),
        ("5", ["5", "$5"]),
    ]
    assert texts_at(page, 4) == []


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ({"amount": 1299.5, "currency": "EUR"}, "1,299.50 EUR"),
        ({"amount": 0.125, "currency": None}, "0.125"),
        (1987, "1987"),
        ([False, 0.1], "no, 0.1"),
        ({"type": "Point", "coordinates": [51.4, 35.7]}, "35.70000, 51.40000"),
        ({"type": "Point", "coordinates": "by the mill"}, "type: Point; coordinates: by the mill"),
    ],
)
def test_values_read_as_a_person_would_write_them(value, text):
    assert plain(value) == text


def test_an_address_is_decoded_unless_that_would_disguise_it():
    assert readable_url("https://a.example/%D0%B4%D0%BE%D0%BC") == "a.example/дом"
    assert readable_url("https://a.example/%E2%80%AEfdp") == "a.example/%E2%80%AEfdp"
