import asyncio
import json
import random
import shutil
from pathlib import Path

import pytest

from gleanery.crawler import archived, crawl
from gleanery.store.crawls.progress import crawl_progress
from gleanery.store.db.database import Database
from gleanery.store.store import Store
from tests.cluster.archives import zipped
from tests.crawler.sites import (
    BIKES,
    bike,
    changes,
    in_turn,
    links,
    log,
    moved,
    page,
    prices,
    run,
    shop,
)

pytestmark = pytest.mark.usefixtures("_on_both_databases")

LOGIN = page(
    '<h1>Log in</h1><form method="post"><input name="user"><input type="password" name="p">'
    "<button>Log in</button></form>",
    "Log in",
)
CHALLENGE = (
    "<html><head><title>Just a moment...</title></head><body><h1>Checking your browser</h1>"
    "<p>Verify you are human. Enable JavaScript and cookies to continue.</p></body></html>"
)


def test_a_second_round_finds_what_was_added_changed_and_removed(serve, db):
    site = serve(shop())
    first = run(site, db=db)
    assert first.changes == {"added": 6}
    assert (first.records, first.fetched, first.finished) == (6, 7, True)
    assert sorted(site.asked) == sorted(site.pages)

    del site.pages["/bike/2"]
    site.pages |= {"/bike/1": bike(1, price=444), "/bike/9": bike(9)}
    site.pages["/"] = links(*site.pages)
    assert run(site, db=db).changes == {"added": 1, "changed": 1, "removed": 1}
    assert changes(db) == [("changed", "Tundra 1"), ("removed", "Delta 2")]
    assert {("Tundra 1", 444), ("Tundra 9", 563)} < set(prices(db))
    assert len(prices(db)) == 6


def test_an_unmodified_page_keeps_its_records_and_still_leads_on(serve):
    site = serve(shop())
    run(site)
    site.forget()
    site.pages["/bike/3"] = bike(3, extra='<a href="/bike/8">a friend</a>')
    site.pages["/bike/8"] = bike(8)
    assert run(site, depth=2).pages["unchanged"] == site.statuses.count(304) == 6
    assert (len(prices()), changes()) == (7, [])


def test_last_modified_is_sent_back_unless_it_is_just_the_time_of_the_reply(serve):
    old, now = "Wed, 01 Jan 2020 00:00:00 GMT", "Wed, 01 Jan 2200 00:00:00 GMT"
    site = serve({"/": (200, {"Last-Modified": old}, links("/a"))})
    site.pages["/a"] = 200, {"Last-Modified": now}, links()
    run(site)
    site.forget()
    run(site)
    sent = {request.path: request.headers["If-Modified-Since"] for request in site.requests}
    assert (sent["/"], sent["/a"]) == (old, None)


@pytest.mark.parametrize(("tag", "is_taken"), [('W/"a"', True), (None, True), ('"b"', False)])
def test_a_304_for_the_same_version_refreshes_the_validators(serve, tag, is_taken):
    old = {"ETag": '"a"', "Last-Modified": "Wed, 01 Jan 2020 00:00:00 GMT"}
    new = {"Last-Modified": "Fri, 01 Jan 2021 00:00:00 GMT"} | ({"ETag": tag} if tag else {})
    site = serve({"/": in_turn((200, old, links()), (304, new, ""))})
    site.etags = False
    for _ in range(3):
        run(site, depth=0)
    sent, held = site.requests[-1].headers, old | new if is_taken else old
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(held.values())


def test_the_same_bytes_are_not_archived_again(serve):
    site = serve(shop())
    site.etags = False
    run(site)
    files = set(Path("gleanery.archive").iterdir())
    assert run(site).pages == {"unchanged": 7}
    assert set(Path("gleanery.archive").iterdir()) == files


def test_a_removed_archive_is_filled_again(serve):
    site = serve(shop())
    run(site)
    shutil.rmtree("gleanery.archive")
    run(site)
    with Database() as database:
        assert archived(database, f"{site.url}/bike/1").content == bike(1).encode()
        assert archived(database, f"{site.url}/never") is None


def test_an_edited_ontology_is_applied_to_unmodified_pages(serve):
    site = serve(shop())
    run(site)
    Path("bikes.yaml").write_text(f"{BIKES}      frame: text\n")
    site.forget()
    run(site)
    with Store("gleanery.db") as store:
        assert [record["frame"] for record in store.records()] == ["steel"] * 6
    assert 200 not in site.statuses


@pytest.mark.parametrize(
    ("reply", "fate"),
    [
        ((500, {}, "oops"), "failed"),
        ((403, {}, "no"), "failed"),
        ((200, {"Content-Length": 9999}, iter([b"<html>"])), "failed"),
        (page("<h1>Page not found</h1><p>Sorry, it does not exist.</p>", "404 Not Found"), "gone"),
        (CHALLENGE, "blocked"),
        (LOGIN, "logged out"),
        (page('<h1>Welcome back</h1><form><input type="password"></form>'), "logged out"),
        (moved("/login"), "logged out"),
        (moved("/login", 301), "logged out"),
    ],
    ids=["500", "403", "cut", "soft 404", "challenge", "login", "bare login", "302", "301"],
)
def test_a_page_that_cannot_be_read_is_reported_and_removes_nothing(serve, reply, fate):
    site = serve({**shop(), "/login": LOGIN})
    run(site)
    before = prices()
    site.pages["/bike/2"] = reply
    assert run(site).pages[fate] == 1
    assert f"{fate} {site.url}/bike/2" in log()
    assert (prices(), changes()) == (before, [])


def test_a_page_that_is_no_longer_linked_is_asked_whether_it_exists(serve):
    site = serve(shop())
    run(site)
    del site.pages["/bike/0"]
    site.pages["/"] = links()
    run(site)
    assert changes() == [("removed", "Fjord 0")]


def test_a_page_that_moved_is_the_same_thing(serve):
    site = serve(shop())
    run(site)
    site.pages |= {"/bike/1": moved("/new/1", 301), "/new/1": bike(1)}
    run(site)
    with Store("gleanery.db") as store:
        assert f"{site.url}/new/1" in [record["@url"] for record in store.records()]
    assert (len(prices()), changes()) == (6, [])


def test_max_pages_leaves_a_round_that_the_next_run_resumes(serve, db):
    site = serve(shop(10))
    assert not run(site, db=db, max_pages=6).finished
    assert len(site.asked) == 6
    with Database(db) as database, database.reading() as connection:
        (progress,) = crawl_progress(connection)
    assert (progress["state"], progress["done"], progress["queued"]) == ("unfinished", 6, 5)
    assert run(site, db=db).finished
    assert (sorted(site.asked), len(prices(db))) == (sorted(site.pages), 10)


def test_a_host_that_goes_down_is_left_and_resumed(serve, caplog):
    site = serve(shop(40))
    pages = site.pages
    site.pages = {"/": pages["/"], "*": (503, {}, "")}
    assert not run(site).finished
    assert "resumed later" in caplog.text
    assert len(set(site.asked)) < 15
    site.pages = pages
    assert run(site).finished
    assert len(prices()) == 40


def offers(numbers, more=None, age=2):
    items = "".join(
        f'<li class="offer"><h2><a href="/offer/{n}">Touring bike model {n}</a></h2>'
        f'<span class="price">€{300 + n * 11}</span> <time>{age + n} hours ago</time></li>'
        for n in numbers
    )
    return page(f"<h1>Offers</h1><ul>{items}</ul>" + (f'<a href="{more}">2</a>' if more else ""))


def crawl_offers(site):
    Path("offers.yaml").write_text(
        "classes: {Offer: {from: list, properties: {name: title, price: money, date: date}}}"
    )
    Path("sources.yaml").write_text(f"sources: [{{start: '{site.url}/', exclude: /offer/}}]")
    return crawl("offers.yaml", sources="sources.yaml")


def test_another_order_and_a_later_relative_time_are_no_change(serve):
    site = serve({"/": offers(range(6), "/?page=2"), "/?page=2": offers(range(6, 12))})
    assert crawl_offers(site).records == 12
    site.pages["/"] = offers(range(11, 5, -1), "/?page=2", age=3)
    site.pages["/?page=2"] = offers(range(5, -1, -1), age=3)
    crawl_offers(site)
    assert (len(prices()), changes()) == (12, [])


def test_an_entry_is_not_removed_while_the_page_it_may_have_moved_to_fails(serve):
    site = serve({"/": offers(range(6), "/?page=2"), "/?page=2": offers(range(6, 12))})
    crawl_offers(site)
    site.pages = {"/": offers(range(5), "/?page=2"), "/?page=2": (500, {}, "")}
    crawl_offers(site)
    assert changes() == []
    site.pages["/?page=2"] = offers(range(5, 11))
    crawl_offers(site)
    assert changes() == []
    crawl_offers(site)
    assert changes() == [("removed", "Touring bike model 11")]


def test_the_entries_of_a_last_page_that_is_empty_now_are_removed(serve):
    site = serve({"/": offers(range(6), "/?page=2"), "/?page=2": offers(range(6, 10))})
    crawl_offers(site)
    site.pages = {"/": offers(range(6)), "/?page=2": offers([])}
    crawl_offers(site)
    crawl_offers(site)
    assert len(prices()) == 6


def test_changes_wait_for_a_webhook_that_is_down(serve, caplog):
    site, receiver = serve(shop()), serve({"*": (503, {}, "")})
    hook = f"{receiver.url}/hooks/s3cret"
    run(site, webhook=hook)
    assert "HTTP 503" in caplog.text
    assert "s3cret" not in caplog.text + log()

    receiver.pages["*"], site.pages["/bike/1"] = (204, {}, ""), bike(1, price=444)
    receiver.forget()
    run(site, webhook=hook)
    run(site, webhook=hook)
    (post,) = receiver.requests
    told = json.loads(post.body)["changes"]
    assert [change["change"] for change in told] == ["added"] * 6 + ["changed"]
    assert told[-1]["fields"]["price"]["to"]["amount"] == 444


def test_crawl_works_inside_a_running_event_loop(serve):
    async def notebook():
        return run(serve(shop()))

    assert asyncio.run(notebook()).records == 6


def test_geodata_too_large_for_memory_is_stored_archived_and_updated(serve):
    def lakes(count):
        point = {"type": "Point", "coordinates": [51.4, 35.7]}
        features = [
            {"type": "Feature", "geometry": point, "properties": {"name": f"Lake {n}"}}
            for n in range(count)
        ]
        text = json.dumps({"type": "FeatureCollection", "features": features}) + " " * (5 << 20)
        return 200, {"Content-Type": "application/octet-stream"}, text

    site = serve({"/": links("/lakes.geojson"), "/lakes.geojson": lakes(3)})
    assert crawl("geo", site.url).records == 3
    site.pages["/lakes.geojson"] = lakes(2)
    crawl("geo", site.url)
    assert crawl("geo", site.url).pages["unchanged"] == 2
    assert changes() == [("removed", "Lake 2")]
    assert {file.suffix for file in Path("gleanery.archive").iterdir()} == {".gz"}


def test_pages_in_a_large_archive_of_data_can_teach_a_wrapper(serve):
    Path("bikes.yaml").write_text(f"{BIKES}  Spot: {{extends: geo.Feature}}\n")
    members = {f"{n}.html": bike(n) for n in range(6)}
    members["padding.bin"] = random.Random(1).randbytes(5 << 20)
    archive = (200, {"Content-Type": "application/zip"}, zipped(members))
    run(serve({"/": links("/data.zip"), "/data.zip": archive}))
    assert len(prices()) == 6
