"""Crawl the shops, redesign one, and crawl again."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

from gleanery.crawler import crawl
from gleanery.demo.shops import Shop, serving, shops
from gleanery.documents import site_of
from gleanery.records import Value, properties_of
from gleanery.store import Store
from gleanery.store.db import Database
from gleanery.store.reports import wrapper_events

DATABASE = "bikes.db"


@dataclass
class TourStep:
    """Something to say, and a table to show."""

    text: str
    rows: list[dict[str, Value]] | None = None


def tour(folder: Path) -> Iterator[TourStep]:
    """Leaves the ontology and the database in the folder."""
    ontology, db = folder / "bikes.yaml", folder / DATABASE
    text = files("gleanery.demo").joinpath("bikes.yaml").read_text(encoding="utf-8")
    ontology.write_text(text, encoding="utf-8")
    yield TourStep(f"1. This ontology is all that gleanery is told:\n\n{text}")
    with ExitStack() as stack:
        served = {stack.enter_context(serving(shop)): shop for shop in shops()}
        names = {site_of(url) or url: shop.name for url, shop in served.items()}
        crawl(ontology, *served, db=db)
        with Store(db) as store:
            rows = [{"shop": names[r["@site"]], **properties_of(r)} for r in store.records()]
            seen = len(list(store.changes()))
        rows.sort(key=lambda row: (row["name"], row["shop"]))
        yield TourStep(
            "2. It crawls three shops on this machine, in English, Russian and Persian:", rows
        )
        _overhaul(next(iter(served.values())))
        crawl(ontology, *served, db=db)
    yield TourStep(
        "3. Fjord gets a new design with new labels. gleanery notices, and repairs:",
        _repairs(db, next(iter(names))),
    )
    with Store(db) as store:
        changes = [_change(change, names) for change in list(store.changes())[seen:]]
    yield TourStep("4. So the second round reports only what really changed:", changes)


def _overhaul(shop: Shop) -> None:
    cheaper, *others, _ = shop.bikes
    shop.bikes = (replace(cheaper, price=cheaper.price - 100), *others)
    shop.redesigned = True


def _repairs(db: Path, site: str) -> list[dict[str, Value]]:
    with Database(db, create=False) as database, database.reading() as connection:
        events = wrapper_events(connection, site)
    return [{"wrapper": event["kind"], "how": event["message"]} for event in events]


def _change(change: dict[str, Value], names: dict[str, str]) -> dict[str, Value]:
    record, price = change["record"], change["fields"].get("price", {})
    return {
        "change": change["change"],
        "shop": names[record["@site"]],
        "bike": record["name"],
        "fields": list(change["fields"]),
        "from": price.get("from"),
        "to": price.get("to"),
    }
