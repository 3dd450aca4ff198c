"""Stopping, resuming, repeating and deleting, and what the app says of a crawl."""

import socket
import threading

import pytest

from tests.crawler.sites import bike, links, until
from tests.databases import db, postgresql  # noqa: F401
from tests.web.browsing import expect, visit
from tests.web.stock import BIKES, crawl_through, find, prices, served

PLAIN = "classes: {Bike: {properties: {name: title, price: money}}}"


def test_a_stopped_crawl_keeps_its_ontology_resumes_and_can_be_deleted(tab, empty, shop):
    last, released = shop.pages["/bike/5"], threading.Event()

    def slowly(_):
        released.wait(30)
        return last

    shop.pages["/bike/5"] = slowly
    empty.put("/api/v1/ontologies/bikes", json={"text": BIKES})
    empty.put("/api/v1/ontologies/later", json={"text": PLAIN})
    visit(tab, empty, "/crawl", ontology="bikes", url=shop.url)
    tab.get_by_role("button", name="Start").click()
    tab.get_by_role("button", name="Stop").click()
    state = tab.get_by_label("Progress").locator("dd")
    expect(state.first).to_have_text("stopped")
    expect(state.nth(1)).to_have_text("bikes")
    expect(tab.get_by_label("Ontology")).to_have_value("bikes")
    expect(tab.get_by_label("Where to start")).to_have_value(shop.url)

    released.set()
    tab.get_by_role("button", name="Resume").click()
    expect(state.first).to_have_text("finished")
    assert [record["@type"] for record in find(empty)] == ["Bike"] * 6

    tab.get_by_role("link", name="Delete bikes").click()
    expect(tab.locator("h1")).to_have_text("Delete 6 records?")
    tab.get_by_role("button", name="Delete the source").click()
    expect(tab.get_by_role("status")).to_contain_text("with 6 records")
    assert find(empty) == empty.get("/api/v1/sites").json() == []


def test_deleting_a_source_leaves_what_others_have_read(db, shop, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    shop.pages = {f"/bike/{n}": bike(n).replace('href="/"', "") for n in range(6)}
    shop.pages["/a"] = links(*(f"/bike/{n}" for n in range(4)))
    shop.pages["/b"] = links(*(f"/bike/{n}" for n in range(3, 6)))

    def delete(ontology, path):
        asked = {"ontology": ontology, "start": shop.url + path}
        return client.delete("/api/v1/sources", params=asked).json()

    with served(db) as client:
        crawl_through(client, shop, "offers", PLAIN.replace("Bike", "Offer"), "/a")
        for path in ("/a", "/b"):
            crawl_through(client, shop, "bikes", PLAIN, path)
        assert delete("bikes", "/a") == {"deleted": 3}
        assert [len(find(client, type=type)) for type in ("Bike", "Offer")] == [3, 4]
        assert delete("offers", "/a") == {"deleted": 4}
        assert "nothing is crawled" in delete("offers", "/a")["error"]
        assert prices(client) == [521, 528, 535] and find(client, q="Delta") == []
        assert len(client.get("/api/v1/changes?corrections=true").json()["results"]) == 3
        assert [s["start"] for s in client.get("/api/v1/sources").json()] == [f"{shop.url}/b"]
        crawl_through(client, shop, "bikes", None, "/a")
        assert prices(client) == [500 + 7 * n for n in range(6)]


@pytest.mark.parametrize("reason", ["robots.txt", "refused"])
def test_a_crawl_that_could_read_nothing_has_failed_and_says_why(tab, empty, shop, reason):
    shop.pages["/robots.txt"] = 200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # it is ours, and does not listen
        url = f"http://127.0.0.1:{closed.getsockname()[1]}" if reason == "refused" else shop.url
        empty.post("/api/v1/crawl", json={"ontology": "product", "urls": [url]})
        visit(tab, empty, "/crawl")
        expect(tab.locator("#live .tag.removed")).to_have_text("failed")
    expect(tab.locator("#live .alert")).to_contain_text(reason)
    [site] = empty.get("/api/v1/sites").json()
    assert "no page could be read" in site["problems"][0]


def test_a_repeating_crawl_counts_each_thing_once_and_follows_an_edit(empty, shop):
    def is_between_later_rounds():
        report.update(empty.get("/api/v1/crawl").json())
        return report["state"] == "waiting" and report["pages"].get("unchanged")

    report = {}
    empty.put("/api/v1/ontologies/bikes", json={"text": PLAIN})
    empty.post("/api/v1/crawl", json={"ontology": "bikes", "urls": [shop.url], "every": "1s"})
    until(is_between_later_rounds)
    assert (report["records"], sum(report["pages"].values())) == (6, 7)
    empty.put(
        "/api/v1/ontologies/bikes", json={"text": PLAIN.replace("money", "money, frame: text")}
    )
    until(lambda: [record.get("frame") for record in find(empty)] == ["steel"] * 6)
    until(is_between_later_rounds)
    assert empty.delete("/api/v1/crawl").json()["state"] == "stopped"
    assert 'id="resume"' in empty.get("/crawl").text


def test_a_small_site_that_has_lost_its_prices_is_not_called_sound(empty, shop):
    shop.pages = {"/": shop.pages["/"]} | {f"/bike/{n}": bike(n) for n in range(6)}
    crawl_through(empty, shop, text=PLAIN)
    assert ">sound<" in empty.get("/sites").text
    for n in range(6):
        shop.pages[f"/bike/{n}"] = bike(n).replace(f"€{500 + 7 * n}.00", "ask us")
    crawl_through(empty, shop, text=None)
    text = empty.get("/sites").text
    assert "Bike.price is filled in 0%" in text and ">sound<" not in text


def test_deleting_another_source_leaves_the_latest_crawl_to_resume(empty, shop):
    crawl_through(empty, shop, "offers", PLAIN.replace("Bike", "Offer"))
    crawl_through(empty, shop, "bikes", PLAIN)
    empty.delete("/api/v1/sources", params={"ontology": "offers", "start": f"{shop.url}/"})
    assert len(empty.get("/api/v1/sources").json()) == 1
    assert empty.post("/api/v1/crawl/resume").json()["ontology"] == "bikes"
