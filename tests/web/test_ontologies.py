"""The editor loses nothing, and each ontology keeps its own records and corrections."""

import gleanery
from gleanery.ontology import parse_ontology
from tests.crawler.sites import page
from tests.web.browsing import expect, visit
from tests.web.stock import BIKES, crawl_through, find, served

NAMESAKE = "classes: {Bike: {properties: {model: title, frame: text}}}"
COMMENTED = "# What I collect\nclasses:\n  Book:\n    properties: {title: title}   # for now\n"


def test_a_namesake_class_blanks_no_record(empty, shop):
    crawl_through(empty, shop)
    before = find(empty)
    empty.put("/api/v1/ontologies/other", json={"text": NAMESAKE})
    empty.put("/api/v1/ontologies/bikes", json={"text": NAMESAKE})
    assert find(empty) == before

    shop.pages["/elsewhere"] = "<p>Nothing here"
    crawl_through(empty, shop, "other", None, "/elsewhere")
    assert [(r["name"], r["price"]) for r in find(empty)] == [
        (r["name"], r["price"]) for r in before
    ]
    assert "Tundra 1" in empty.get("/api/v1/search?format=csv").text
    assert (
        ">Tundra 1</bdi></h1>" in empty.get(f"/records/{find(empty, q='Tundra 1')[0]['@id']}").text
    )


def test_saving_keeps_comments_and_asks_before_it_replaces(tab, empty, shop):
    def stored():
        return empty.get("/api/v1/ontologies").json()["books"]

    def save(text):
        tab.get_by_label("Name").fill("books")
        tab.get_by_label("The ontology").fill(text)
        tab.get_by_role("button", name="Save").click()

    visit(tab, empty, "/ontologies", new="yes")
    for text in (BIKES, COMMENTED):  # the second edits the first, which needs no question
        save(text)
        expect(tab.locator("#live")).to_contain_text("Saved")
    expect(tab.get_by_label("The ontology")).to_have_value(COMMENTED)
    shop.pages = {"/": "<p>Nothing here"}
    crawl_through(empty, shop, "books", None)
    assert stored() == COMMENTED

    tab.get_by_role("link", name="New").click()
    expect(tab.get_by_label("Name")).to_have_value("books-2")
    save(NAMESAKE)
    expect(tab.get_by_role("alert")).to_contain_text("already called 'books'")
    assert stored() == COMMENTED
    tab.get_by_role("button", name="Replace it").click()
    expect(tab.locator("#live")).to_contain_text("Saved")
    assert stored() == NAMESAKE


def test_corrections_go_to_the_records_ontology_and_show_in_its_preview(tab, empty, shop):
    crawl_through(empty, shop)
    crawl_through(
        empty, shop, "offers", "classes: {Offer: {properties: {name: title, price: money}}}"
    )
    [bike] = find(empty, q="Tundra 1", type="Bike")
    visit(tab, empty, f"/records/{bike['@id']}/evidence", source=bike["@source"])
    tab.get_by_role("link", name="Correct this price").click()
    expect(tab.locator(".kind")).to_contain_text("with the ontology bikes")
    tab.frame_locator("iframe").get_by_role("link", name="€407.00").click()
    tab.get_by_role("button", name="Save the correction").click()
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    found = {r["@type"]: r["price"]["amount"] for r in find(empty, q="Tundra 1")}
    assert found == {"Bike": 407, "Offer": 507}

    for text in (BIKES, BIKES + "      frame: text\n"):
        preview = empty.post("/ontologies", data={"name": "bikes", "text": text}).text
        assert "407 EUR" in preview and "507 EUR" not in preview


def test_a_namesake_with_other_types_hides_and_mislabels_no_value(empty, shop):
    other = "{model: title, price: text, weight: {type: quantity, unit: g}}"
    crawl_through(empty, shop)
    shop.pages["/elsewhere"] = "<p>Nothing here"
    crawl_through(empty, shop, "other", f"classes: {{Bike: {{properties: {other}}}}}", "/elsewhere")
    table = empty.get("/").text
    assert "507 EUR" in table and "9.1" in table and "&nbsp;g" not in table
    assert len(find(empty, where="price<€510")) == 2
    assert len(empty.get("/api/v1/changes", params={"where": "price<€510"}).json()["results"]) == 2
    assert "Tundra 1" in empty.get("/compare?property=price").text


def test_a_crawl_restores_what_a_namesake_read_from_the_same_pages(empty, shop):
    def values():
        return sorted((r["name"], r["price"], r["weight"]) for r in find(empty))

    crawl_through(empty, shop)
    before = values()
    crawl_through(empty, shop, "trial", "classes: {Bike: {properties: {name: title, frame: text}}}")
    empty.delete("/api/v1/sources", params={"ontology": "trial", "start": f"{shop.url}/"})
    crawl_through(empty, shop, "bikes", None)
    assert values() == before


def test_a_name_can_be_persian_or_a_files_and_has_no_loose_spaces(empty):
    for given, name in [("کتاب\u200cها",) * 2, ("books.v2",) * 2, (" old  books ", "old books")]:
        empty.post("/ontologies", data={"name": given, "text": COMMENTED, "save": "yes"})
        assert empty.get("/api/v1/ontologies").json()[name] == COMMENTED


def test_replace_it_replaces_only_what_was_asked_about(tab, empty):
    for name in ("one", "two"):
        empty.put(f"/api/v1/ontologies/{name}", json={"text": COMMENTED})
    visit(tab, empty, "/ontologies", new="yes")
    tab.get_by_label("Name").fill("one")
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_role("alert")).to_contain_text("already called 'one'")
    tab.get_by_label("Name").fill("two")
    tab.get_by_role("button", name="Replace it").click()
    expect(tab.get_by_role("alert")).to_contain_text("already called 'two'")
    assert empty.get("/api/v1/ontologies").json()["two"] == COMMENTED


def test_a_correction_reads_pages_in_the_encoding_that_the_crawl_was_given(shop, tmp_path):
    def wrongly_declared(n):
        html = page(f"<h1>Šťastný řidič {n}</h1><p>Price: $5{n}.00<p>Club: <b>$4{n}.00</b>")
        return 200, {"Content-Type": "text/html; charset=iso-8859-1"}, html.encode("iso-8859-2")

    shop.pages |= {f"/bike/{n}": wrongly_declared(n) for n in range(6)}
    db = tmp_path / "czech.db"
    gleanery.crawl(parse_ontology(BIKES, "bikes"), shop.url, db=db, encoding="iso-8859-2")
    with served(db) as client:
        asked = {"source": f"{shop.url}/bike/1", "property": "price", "text": "$41.00"}
        client.post("/api/v1/teach", json=asked | {"save": True}).raise_for_status()
        found = sorted((r["name"], r["price"]["amount"]) for r in find(client))
    assert found == [(f"Šťastný řidič {n}", 40 + n) for n in range(6)]
