"""A database with some of everything, and a server for it on loopback."""

import json
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx

import gleanery
from gleanery.demo.shops import serving, shops
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.pipeline import Outcome
from gleanery.records import Evidence, Record
from gleanery.store.db.database import Database
from gleanery.store.ingest.writer import Writer
from gleanery.web.server import listening
from tests.crawler.sites import bike, links, until
from tests.needs import ROOT

BIKES = (ROOT / "examples" / "bikes.yaml").read_text(encoding="utf-8")
THREAD = "https://forum.example/t/7"
MARKUP = '<img src=x onerror="document.title=1"></script><b>bold</b>'
LAKES = {
    "Chitgar Lake": (51.215, 35.745),
    "دریاچه پارک ملت": (51.410, 35.778),
    "Park-e Shahr pond": (51.414, 35.683),
    "Озеро Валдай": (33.300, 57.980),
    MARKUP: (10.0, 50.0),
}
POSTS = [
    ("مریم", "برای سفر طولانی کدام دوچرخه بهتر است؟\nبودجه من 500 یورو است.", []),
    ("Pavel", "A steel frame, every time.", [{"author": "مریم", "text": "کدام دوچرخه بهتر است؟"}]),
    ("Eve", MARKUP, []),
]


@contextmanager
def served(db, **options):
    """A client of a real server."""
    with listening(db, host="127.0.0.1", port=0, **options) as listener:
        thread = threading.Thread(target=listener.run)
        thread.start()
        try:
            with httpx.Client(base_url=listener.url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            listener.server.should_exit = True
            thread.join()


def find(client, **options):
    reply = client.get("/api/v1/search", params=options)
    assert reply.status_code == 200, reply.text
    return reply.json()["results"]


def two_price_shop(tag="p", count=6):
    """Left alone, gleanery takes the price; a user may want what members pay, 100 less."""
    pages = {
        f"/bike/{n}": bike(n, extra=f"<{tag}>Members: <b>€{400 + n * 7}.00</b></{tag}>")
        for n in range(count)
    }
    return {"/": links(*pages), **pages}


def crawl_through(client, site, name="bikes", text=BIKES, path=""):
    """With no `text`, the ontology is a built-in or is stored already."""
    if text:
        client.put(f"/api/v1/ontologies/{name}", json={"text": text}).raise_for_status()
    asked = {"ontology": name, "urls": [site.url + path]}
    client.post("/api/v1/crawl", json=asked).raise_for_status()
    until(lambda: client.get("/api/v1/crawl").json()["state"] != "running")
    return client.get("/api/v1/crawl").json()


def prices(client):
    return sorted(record["price"]["amount"] for record in find(client, limit=1000))


def stock(folder):
    db = folder / "stock.db"
    _crawl_shops(db)
    _add_lakes(db, folder)
    _add_thread(db)
    news = folder / "news.txt"
    news.write_text("It rained all day. Acme Corp. is based in Berlin.", encoding="utf-8")
    list(gleanery.extract("facts", news, db=db))
    return db


def _crawl_shops(db):
    """Three rounds, in which Norda Gravel 3 gets cheaper at Fjord."""
    ontology, (fjord, *others) = parse_ontology(BIKES, "bikes"), shops()
    with ExitStack() as stack:
        urls = [stack.enter_context(serving(shop)) for shop in (fjord, *others)]
        gleanery.crawl(ontology, *urls, db=db)
        for price in (1249, 1099):
            fjord.bikes = (replace(fjord.bikes[0], price=price), *fjord.bikes[1:])
            gleanery.crawl(ontology, urls[0], db=db)


def _add_lakes(db, folder):
    features = [
        {
            "type": "Feature",
            "properties": {"name": name, "kind": "lake"},
            "geometry": {"type": "Point", "coordinates": at},
        }
        for name, at in LAKES.items()
    ]
    for name, some in (("tehran", features[:3]), ("europe", features[3:])):
        file = folder / f"{name}.geojson"
        file.write_text(json.dumps({"type": "FeatureCollection", "features": some}))
        list(gleanery.extract("geo", file, db=db))


def _add_thread(db):
    posts = [
        Record(
            {"@type": "Post", "thread": THREAD, "title": "دوچرخه برای سفر", "position": position}
            | {"author": author, "date": f"2025-03-0{position}T10:15", "body": body}
            | {"quotes": quotes, "link": f"javascript:document.title={position}"},
            {"body": [Evidence(body, body, "div.post", 1)]},
        )
        for position, (author, body, quotes) in enumerate(POSTS, 1)
    ]
    with Database(db) as database:
        outcome = Outcome(THREAD, "forum.example", THREAD, records=posts[::-1], is_list=True)
        list(Writer(database, load_ontology("forum")).keep([outcome]))
