"""The editor loses nothing, and each ontology keeps its own records and corrections."""

from tests.web.browsing import expect, visit
from tests.web.stock import BIKES, crawl_through, find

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
