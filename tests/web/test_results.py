"""Search results, the map and downloads."""

import io
import json
import math
import re

import openpyxl
import pytest

import gleanery
from tests.crawler.sites import bike, page
from tests.web.browsing import expect, visit
from tests.web.stock import crawl_through, find, served

TEHRAN = 51.42, 35.69
PLACES = """
classes:
  Place: {from: geodata, abstract: true, properties: {name: title, geometry: geometry}}
  Well: {extends: Place, properties: {yield: {type: number, required: true}}}
  Spring: {extends: Place, properties: {flow: {type: number, required: true}}}
"""


def feature(name, geometry, **properties):
    return {"type": "Feature", "geometry": geometry, "properties": {"name": name, **properties}}


def point(east):
    return {"type": "Point", "coordinates": [TEHRAN[0] + east, TEHRAN[1]]}


def disc(radius, corners):
    turns = (2 * math.pi * n / corners for n in range(corners))
    ring = [[TEHRAN[0] + radius * math.cos(t), TEHRAN[1] + radius * math.sin(t)] for t in turns]
    return {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}


def store(folder, ontology, features):
    (folder / "a.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    list(gleanery.extract(ontology, folder / "a.geojson", db=folder / "a.db"))
    return served(folder / "a.db")


@pytest.fixture(scope="module")
def county(tmp_path_factory):
    """Wells, and stored after them, areas that each cover them all."""
    depths = {"Deep": "10", "Shallow": "2.5", "Middle": "5"}
    wells = [feature(n, point(0.003 * at), depth=d) for at, (n, d) in enumerate(depths.items())]
    areas = [feature(f"Area {n}", disc(n, 2000 if n == 1 else 8)) for n in range(1, 6)]
    with store(tmp_path_factory.mktemp("county"), "geo", wells + areas) as client:
        yield client


def test_areas_hide_neither_the_map_nor_markers_nor_clicks(tab, county):
    visit(tab, county, "/", near=f"{TEHRAN[1]}, {TEHRAN[0]}")
    expect(tab.get_by_role("status")).to_contain_text("8 results")
    shade = tab.locator("#map").evaluate(
        """map => 1 - [...map.querySelectorAll(":has(> svg)")].reduce((light, pane) => {
            const through = [...pane.querySelectorAll("path:not([fill=none])")]
                .filter(path => path.getBBox().width > 400)
                .reduce((left, path) => left * (1 - path.getAttribute("fill-opacity")), 1);
            return light * (1 - (1 - through) * getComputedStyle(pane).opacity);
        }, 1)"""
    )
    assert 0.05 < shade < 0.3
    tab.locator(".leaflet-dots-pane path.result").first.click()
    expect(tab.locator(".leaflet-popup-content")).to_have_text("Deep")
    before = tab.get_by_label("Near").input_value()
    tab.locator("#map").click(position={"x": 150, "y": 400})
    expect(tab.get_by_label("Near")).not_to_have_value(before)


def test_attributes_that_are_numbers_sort_as_numbers(tab, county):
    visit(tab, county, "/", where="attributes.depth>0")
    for order in (["Shallow", "Middle", "Deep"], ["Deep", "Middle", "Shallow"]):
        tab.get_by_role("link", name="depth", exact=True).click()
        expect(tab.locator("tbody th a")).to_have_text(order)


def test_several_classes_keep_the_order_of_their_distances(tmp_path):
    kinds = ["yield", "flow", "yield", "flow"]
    features = [feature(f"P{n}", point(0.001 * n), **{kind: 7}) for n, kind in enumerate(kinds)]
    (tmp_path / "places.yaml").write_text(PLACES)
    with store(tmp_path, tmp_path / "places.yaml", features[::-1]) as client:
        text = client.get("/", params={"near": f"{TEHRAN[1]}, {TEHRAN[0]}"}).text
    assert (
        re.findall(r">(P\d|Well|Spring)</bdi>", text)
        == "P0 Well P1 Spring P2 Well P3 Spring".split()
    )


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"q": "kestrel"},
        {"type": "Bike"},
        {"q": "norda", "type": "Bike", "sort": "price"},
        {"where": "gears>7"},
        {"near": "Tehran", "radius": 50_000},
        {"by": "document"},
    ],
)
def test_results_have_a_total(stocked, asked):
    count = len(find(stocked, **asked, limit=1000))
    reply = stocked.get("/api/v1/search", params=asked | {"limit": 2, "total": True}).json()
    assert (reply["total"], reply["total_is_exact"]) == (count, True)
    assert f"Results 1 to 2 of {count}" in stocked.get("/", params=asked | {"limit": 2}).text


def test_a_total_that_takes_too_long_is_a_lower_bound(stocked, monkeypatch):
    monkeypatch.setattr("gleanery.store.search.results.COUNTING", 0)
    assert "of at least 3" in stocked.get("/?where=gears>7&limit=2").text


def test_a_lists_records_are_found_by_its_address_though_they_have_own_pages(tab, empty, shop):
    names = [re.search("<h1>(.*?)<", bike(n))[1] for n in range(6)]
    cards = "".join(
        f'<li><h3><a href="/bike/{n}">{name}</a></h3><p class="price">€{500 + 7 * n}.00</p></li>'
        for n, name in enumerate(names)
    )
    shop.pages["/"] = page(f"<ul>{cards}</ul>")
    crawl_through(
        empty, shop, text="classes: {Bike: {key: [name], properties: {name: title, price: money}}}"
    )
    assert all("/bike/" in record["@source"] for record in find(empty))
    visit(tab, empty, "/", by="document")
    tab.get_by_role("link", name="6 records").click()
    expect(tab.get_by_role("status")).to_have_text("6 results")


@pytest.mark.parametrize(
    "query", ["type=Bike", "type=Post", "type=BasedIn", "q=lake", "by=document"]
)
def test_every_format_that_is_offered_downloads(stocked, query):
    links = re.findall(r'href="(/api/v1/search[^"]*)"', stocked.get(f"/?{query}").text)
    assert any("format=kml" in link for link in links) == (query == "q=lake")
    assert {stocked.get(link.replace("&amp;", "&")).status_code for link in links} == {200}


def test_a_download_that_fails_in_a_browser_is_a_page(tab, stocked):
    visit(tab, stocked, "/api/v1/search", by="document", format="kml")
    expect(tab.get_by_role("alert")).to_contain_text("'kml' is not available here")


def test_a_workbook_keeps_all_of_a_long_geometry(county):
    [area] = find(county, where='name="Area 1"')
    content = county.get("/api/v1/search", params={"q": '"Area 1"', "format": "xlsx"}).content
    book = openpyxl.load_workbook(io.BytesIO(content))
    _, (sheet, cell, *parts) = book["Long values"].values
    assert "row 2 of the sheet Long values" in book[sheet][cell].value
    assert len(parts) > 2 and json.loads("".join(parts)) == area["geometry"]
