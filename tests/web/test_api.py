import csv
import io
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from gleanery.export import FORMATS
from gleanery.store.store import Store
from tests.crawler.sites import bike, until
from tests.web.stock import BIKES, crawl_through, find, prices, served, two_price_shop


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"q": "gravels", "where": "price<2000 GBP"}, ["Norda Gravel 3"]),
        ({"q": "озёра"}, ["Озеро Валдай"]),
        ({"near": "Tehran", "radius": 10_000}, ["Park-e Shahr pond", "دریاچه پارک ملت"]),
        ({"near": "35.745, 51.215"}, ["Chitgar Lake"]),
        ({"utm": "39N 537465 3948870"}, ["Park-e Shahr pond"]),
        ({"type": "Bike", "sort": "-weight", "limit": 1}, ["Kestrel Tour"]),
    ],
)
def test_search_takes_the_commands_options(stocked, options, names):
    assert [record["name"] for record in find(stocked, **options)] == names


def test_pages_of_results_add_up_to_what_the_library_finds(stocked, stocked_db):
    results, following = [], "/api/v1/search?type=Bike&where=gears>7&where=weight>1&limit=5"
    while following:
        reply = stocked.get(following).json()
        results, following = results + reply["results"], reply["next"]
    with Store(stocked_db) as store:
        expected = store.search(type="Bike", where=["gears>7", "weight>1"], limit=100)
    assert len(results) > 10
    assert results == [record.to_dict() for record in expected]


def test_searches_at_once_get_their_own_answers_and_errors(stocked, stocked_db):
    queries = ["q=lake", "q=kestrel", "type=Bicycle", "q=steel&by=document"] * 3
    alone = [stocked.get(f"/api/v1/search?{query}").text for query in queries]
    with served(stocked_db) as client, ThreadPoolExecutor(2) as threads:
        replies = threads.map(client.get, (f"/api/v1/search?{query}" for query in queries))
        assert [reply.text for reply in replies] == alone


@pytest.mark.parametrize("format", FORMATS)
def test_results_download_in_every_format(stocked, format):
    if FORMATS[format].needs:
        pytest.importorskip(FORMATS[format].needs)
    word = "Pavel" if format == "mbox" else "Chitgar"
    reply = stocked.get("/api/v1/search", params={"q": word, "format": format})
    assert reply.status_code == 200
    assert reply.headers["content-disposition"].endswith(f'{FORMATS[format].extensions[0]}"')
    assert reply.content.startswith((b"PK", b"PAR1")) or word in reply.text


def test_a_download_has_all_results_or_is_refused(stocked, monkeypatch):
    assert stocked.get("/api/v1/search?format=jsonl").text.count("\n") > 20
    text = stocked.get("/api/v1/search?q=lake&by=document&format=csv").content.decode("utf-8-sig")
    assert [row["matches"] for row in csv.DictReader(io.StringIO(text))] == ["3", "2"]
    monkeypatch.setattr("gleanery.web.services.search.MAX_DOWNLOAD", 5)
    assert "gleanery export" in stocked.get("/api/v1/search?format=csv").json()["error"]


def test_a_record_comes_with_each_sites_sources_and_history(stocked):
    id = find(stocked, q="Gravel")[0]["@id"]
    by_currency = {
        dossier["record"]["price"]["currency"]: dossier
        for dossier in stocked.get(f"/api/v1/records/{id}").json()
    }
    fjord = by_currency["GBP"]
    assert by_currency.keys() == {"GBP", "RUB"}
    assert [change["record"]["price"]["amount"] for change in fjord["changes"]] == [
        1299,
        1249,
        1099,
    ]
    assert fjord["sources"][0]["@evidence"]["price"][0]["text"] == "£1,099"
    assert (
        "£1,099" in stocked.get("/api/v1/page", params={"source": fjord["record"]["@source"]}).text
    )


def test_sites_and_their_changes(stocked):
    name = find(stocked, q="Gravel", where="price<2000 GBP")[0]["@site"]
    site = stocked.get("/api/v1/site", params={"name": name}).json()
    changes = stocked.get("/api/v1/changes", params={"site": name}).json()["results"]
    assert name in [report["site"] for report in stocked.get("/api/v1/sites").json()]
    assert [rates["filled"]["price"] for rates in site["fill_rates"]] == [1, 1, 1]
    assert "<WDML" in site["wrappers"][0]["wdml"]
    assert all(page["reason"] for page in site["rejected"]) and site["rejected"]
    assert [change["change"] for change in changes] == ["changed"] * 2 + ["added"] * 6


@pytest.mark.parametrize("ontology", [BIKES, "bikes", "product"])
def test_extract_reads_a_page_and_stores_nothing(stocked, ontology):
    asked = {"ontology": ontology, "page": bike(1), "url": "https://a.example/1", "evidence": True}
    [record] = stocked.post("/api/v1/extract", json=asked).json()["records"]
    assert (record["name"], record["price"]["amount"]) == ("Tundra 1", 507)
    assert record["@evidence"]["name"][0]["text"] == "Tundra 1"
    assert not find(stocked, q="Tundra")


def test_extract_says_why_it_found_nothing(stocked):
    reply = stocked.post("/api/v1/extract", json={"ontology": "bikes", "page": "<p>Hello"}).json()
    assert reply["records"] == [] and reply["reason"]


def test_an_ontology_can_be_stored_again_under_another_name(empty):
    empty.put("/api/v1/ontologies/bikes", json={"text": BIKES})
    text = empty.get("/api/v1/ontologies").json()["bikes"]
    empty.put("/api/v1/ontologies/велосипеды", json={"text": text})
    assert list(empty.get("/api/v1/ontologies").json())[:2] == ["велосипеды", "bikes"]


def test_a_correction_is_previewed_then_saved_and_outlives_a_redesign(empty, shop):
    usual, members = ([start + 7 * n for n in range(6)] for start in (500, 400))
    assert crawl_through(empty, shop)["state"] == "finished"
    asked = {"source": f"{shop.url}/bike/1", "property": "price", "text": "€407.00"}
    effects = empty.post("/api/v1/teach", json=asked).json()["effects"]
    assert sorted(effect["after"][0]["amount"] for effect in effects) == members
    assert prices(empty) == usual

    shop.forget()
    assert empty.post("/api/v1/teach", json=asked | {"save": True}).json()["saved"]
    until(lambda: prices(empty) == members)
    assert shop.requests == []

    shop.pages = {
        path: page.replace("Members:", "Club").replace("main>", "article>").replace("b>", "em>")
        for path, page in two_price_shop("div", 8).items()
    }
    crawl_through(empty, shop)
    assert prices(empty) == [400 + 7 * n for n in range(8)]


def test_a_correction_reaches_more_pages_than_are_read_before_the_reply(empty, shop):
    shop.pages = two_price_shop(count=110)
    crawl_through(empty, shop)
    asked = {"source": f"{shop.url}/bike/1", "property": "price", "text": "€407.00", "save": True}
    assert empty.post("/api/v1/teach", json=asked).json()["saved"]
    until(lambda: prices(empty) == [400 + 7 * n for n in range(110)])


def test_one_crawl_runs_at_a_time_until_it_is_stopped(empty, shop):
    asked = {
        "ontology": "product",
        "urls": [shop.url.replace("//", "//ann:secret@")],
        "every": "1h",
    }
    assert empty.get("/api/v1/crawl").json() == {"state": "none"}
    assert empty.post("/api/v1/crawl", json=asked).status_code == 202
    until(lambda: empty.get("/api/v1/crawl").json()["state"] == "waiting")
    assert empty.post("/api/v1/crawl", json=asked).status_code == 409
    report = empty.delete("/api/v1/crawl").json()
    assert report["state"] in ("finished", "stopped")
    assert (report["records"], report["urls"]) == (6, [shop.url])


def test_a_correction_waits_for_the_round_that_would_undo_it(empty, shop):
    crawl_through(empty, shop)
    home, released = shop.pages["/"], threading.Event()
    shop.pages["/"] = lambda _: released.wait(30) and home
    empty.post("/api/v1/crawl", json={"ontology": "bikes", "urls": [shop.url]})
    asked = {"source": f"{shop.url}/bike/1", "property": "price", "text": "€407.00", "save": True}
    status = empty.post("/api/v1/teach", json=asked).status_code
    released.set()
    assert status == 409


def test_the_routes_are_those_that_were_promised(stocked):
    paths = stocked.get("/api/v1/openapi.json").json()["paths"]
    assert {path.removeprefix("/api/v1/"): sorted(paths[path]) for path in paths} == {
        "search": ["get"],
        "records/{id}": ["get"],
        "page": ["get"],
        "changes": ["get"],
        "sites": ["get"],
        "site": ["get"],
        "ontologies": ["get"],
        "ontologies/{name}": ["put"],
        "extract": ["post"],
        "teach": ["post"],
        "crawl": ["delete", "get", "post"],
        "crawl/resume": ["post"],
        "sources": ["delete", "get"],
        "compare": ["get"],
        "review": ["get"],
    }


def test_the_command_serves_on_loopback_until_it_is_interrupted(stocked_db):
    command = [sys.executable, "-m", "gleanery", "serve", "--db", stocked_db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            assert "Chitgar" in httpx.get(url, params={"q": "lake"}, timeout=60).text
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (0, "")
