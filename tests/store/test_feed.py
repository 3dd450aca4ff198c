"""Conditions on changes, corrections, currencies, and shops side by side."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from sqlalchemy import create_engine, inspect

import gleanery
from gleanery.documents import Document
from gleanery.errors import StoreError, UsageError
from gleanery.export import write_records
from gleanery.lifecycle.outcome import Notice
from gleanery.records import Record
from gleanery.store.db.database import Database
from gleanery.store.ingest.corrections import Rereading
from gleanery.store.ingest.writer import Writer
from gleanery.store.records.model import Sighting
from gleanery.store.reports.sites import site_reports
from gleanery.store.store import Store
from tests.commands import run
from tests.store.storing import ONTOLOGY, euros, failed, listing, page, save, stored, thing

PRODUCT = gleanery.load_ontology("product")


def offer(address, name, amount, currency="EUR", **values):
    price = {"amount": amount, "currency": currency}
    return page(
        address,
        Record({"@type": "Product", "name": name, "brand": "Norda", "price": price, **values}),
    )


def sizes(**prices):
    return [{"name": name, "price": euros(price)} for name, price in prices.items()]


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    db = tmp_path_factory.mktemp("feed") / "shops.db"
    rounds = [
        [
            offer("a.example/1", "Fjord", 19.9, availability="OutOfStock"),
            offer("a.example/2", "Delta", 100),
            offer("a.example/3", "Tundra", 50, variants=sizes(S=50, M=60, L=70)),
            offer("b.example/1", "Fjord", 1500, "RUB"),
            offer("b.example/2", "Mistral", 400, "RUB"),
        ],
        [
            offer("a.example/1", "Fjord", 17.91, availability="InStock"),
            offer("a.example/2", "Delta", 105),
            offer("a.example/3", "Tundra", 50, variants=sizes(M=45, S=50, XL=80)),
            offer("b.example/2", "Mistral", 5, "USD"),
            failed("b.example/1"),
        ],
    ]
    for outcomes in rounds:
        save(db, *outcomes, ontology=PRODUCT)
    return db


@pytest.mark.parametrize(
    ("where", "names"),
    [
        (["price changed"], "Fjord Delta Tundra Mistral"),
        (["price down"], "Fjord Tundra"),
        (["price down 10%"], "Fjord Tundra"),
        (["price down 10.1 %"], "Tundra"),
        (["price up 5"], "Delta"),
        (["price up 5 USD"], ""),
        (["price up 6"], ""),
        (["variants.price down €15"], "Tundra"),
        (["availability became InStock"], "Fjord"),
        (["availability became in stock"], "Fjord"),
        (["availability became OutOfStock"], ""),
        (["added", "price<500 RUB"], "Mistral"),
        (["price down", "price<20 EUR"], "Fjord"),
        (["changed", "@site=a.example", "price>60"], "Delta"),
        (["removed"], ""),
    ],
)
def test_conditions_on_changes(shops, where, names):
    with Store(shops) as store:
        assert [change["record"]["name"] for change in store.changes(where=where)] == names.split()


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("price<500", r"EUR, RUB, USD.*price<500 EUR"),
        ("name down", "not a number"),
        ("price down a lot", "say how far"),
        ("price became", "name the value"),
        ("cheap", "is not a condition"),
        ("prise up", "did you mean 'price'"),
    ],
)
def test_a_wrong_condition_is_refused_at_once(shops, where, message):
    with Store(shops) as store, pytest.raises(UsageError, match=message):
        store.changes(where=where)


def test_search_never_compares_currencies(shops):
    with Store(shops) as store:
        for where in ("price<500", "price.amount<500"):
            with pytest.raises(UsageError, match="EUR, RUB, USD"):
                store.search(where=where)
        for where in (["price<20 EUR"], ["price<€20"], ["price<20", "price.currency=EUR"]):
            assert [record["name"] for record in store.search(where=where)] == ["Fjord"]
        assert len(store.search("delta", where="price<500")) == 1


def test_a_variant_s_move_is_a_change_of_that_variant(shops, tmp_path):
    run("changes", "--db", shops, "--where", "variants changed", "-o", tmp_path / "a.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)
    assert [row[4] for row in rows[1:]] == ["variants[M].price", "variants[XL]", "variants[L]"]
    with Store(shops) as store:
        (change,) = store.changes(where="variants changed")
    moved = change["fields"]["variants"]["items"][0]
    assert (moved["name"], moved["fields"]) == (
        "M",
        {"price": {"from": euros(60), "to": euros(45)}},
    )


def test_shops_side_by_side(shops):
    rows = list(
        map(json.loads, run("export", "--db", shops, "--compare", "price").stdout.splitlines())
    )
    assert [list(row)[:4] for row in rows] == [["@id", "name", "a.example", "b.example"]] * 4
    delta, fjord, *_ = rows
    assert (fjord["a.example"], fjord["b.example"]["amount"]) == (euros(17.91), 1500)
    assert fjord["@warnings"]["b.example"].startswith("stale")
    assert delta["b.example"] is None
    assert "did you mean 'price'" in run("export", "--db", shops, "--compare", "prise").stderr


@pytest.mark.parametrize("direction", [1, -1])
def test_a_comparison_is_the_same_whichever_shop_was_stored_first(db, direction):
    offers = [("a", "Tundra"), ("a", "fjord"), ("b", "FJORD"), ("b", "Delta")]
    for shop, name in offers[::direction]:
        save(db, offer(f"{shop}.example/{name}", name, 1), ontology=PRODUCT)
    with Store(db) as store:
        assert [row["name"] for row in store.compare("price")] == ["Delta", "fjord", "Tundra"]


def test_status_counts_the_matched_things_and_names_the_others(db):
    save(db, *(offer(f"{s}.example/{n}", n, 1) for s, n in ("aX", "aY", "bX")), ontology=PRODUCT)
    with Database(db) as database, database.reading() as connection:
        first, second = (report["matches"] for report in site_reports(connection))
    assert (first["matched"], [thing["title"] for thing in first["alone"]]) == (1, ["Y"])
    assert second == {"matched": 1, "unmatched": 0, "alone": []}
    with Store(db) as store:
        assert [row["b.example"] for row in store.compare("price")] == [euros(1), None]


def test_a_nested_list_gets_its_own_sheet_and_table(shops, tmp_path):
    for output in (tmp_path / "a.xlsx", f"sqlite:///{tmp_path}/a.db"):
        write_records(stored(shops), PRODUCT, output=output)
    header, first, *_ = openpyxl.load_workbook(tmp_path / "a.xlsx")["Product_variants"].values
    assert {"name": "M", "price.amount": 45, "@parent": "Tundra"}.items() <= dict(
        zip(header, first, strict=True)
    ).items()
    query = "SELECT p.name, v.name FROM Product p JOIN Product_variants v USING (_id, _site)"
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        assert sorted(database.execute(query)) == [("Tundra", size) for size in ("M", "S", "XL")]
        write_records(stored(shops)[:1], PRODUCT, output=f"sqlite:///{tmp_path}/a.db")
        assert list(database.execute("SELECT * FROM Product_variants")) == []


def test_sql_output_that_gains_or_retypes_a_column_keeps_indexes_and_views(db):
    url = db if "://" in db else f"sqlite:///{db}"
    row = {"@type": "lamp", "@source": "a", "name": "Arc", "size": 5}
    write_records([Record(row)], None, output=url)
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE INDEX by_name ON lamp (name)")
        connection.exec_driver_sql("CREATE VIEW names AS SELECT name FROM lamp")
    write_records([Record(row | {"name": "Halo", "colour": "red", "size": "XL"})], None, output=url)
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM names").all() == [("Halo",)]
        assert connection.exec_driver_sql("SELECT colour, size FROM lamp").all() == [("red", "XL")]
        assert [index["name"] for index in inspect(connection).get_indexes("lamp")] == ["by_name"]
    engine.dispose()


@pytest.mark.parametrize("release", [None, "0.1"])
def test_a_read_only_database_is_read_and_left_as_it_is(shops, tmp_path, monkeypatch, release):
    original = Path(__file__).parents[1] / "releases" / release / "bikes.db" if release else shops
    copy = Path(shutil.copy(original, tmp_path / "odd ?#% name.db"))
    before, access = copy.read_bytes(), os.access
    # Root may write anything, so the rights are only said to be missing.
    monkeypatch.setattr(os, "access", lambda path, mode: tmp_path != path and access(path, mode))
    with Store(copy) as store:
        assert len(list(store.records())) > 3
        assert store.search("norda")
        assert list(tmp_path.iterdir()) == [copy]
    with pytest.raises(StoreError, match="cannot be written"):
        save(copy, page("a.example/", thing(name="Oak")))
    assert copy.read_bytes() == before


def test_a_word_search_ranks_all_its_matches(db, monkeypatch):
    monkeypatch.setattr("gleanery.store.search.ranking.SAMPLE", 5)
    passing = [thing(name=f"Bike {n}", text=f"gravel {'and more ' * 9}") for n in range(20)]
    titled = [thing(name=f"Long old gravel road bike number {n}") for n in range(20)]
    best = thing(name="Gravel bike", text="gravel"), thing(name="Last", text="gravel, gravel")
    save(db, listing("a.example/", *passing, *titled, *best))
    with Store(db) as store:
        found = store.search("gravel", limit=50)
    assert (found[0]["name"], found[21]["name"], len(found)) == ("Gravel bike", "Last", 42)
    assert [r["@score"] for r in found] == sorted((r["@score"] for r in found), reverse=True)


def test_pages_that_are_read_again_after_teaching_give_only_corrections(db):
    save(db, listing("a.example/", thing(name="Oak", price=euros(9)), thing(name="Advert")))
    taught = listing(
        "a.example/", thing(name="Oak tree", price=euros(7)), thing(name="Elm", weight=2)
    )
    seen = stored(db)[0]
    with Database(db) as database:
        writer, now = Writer(database, ONTOLOGY), time.time()
        with database.transaction() as connection:
            counts = writer.add(connection, [taught], at=now, run=now, reread=True)
            counts += writer.settle(connection, ["a.example"], at=now, run=now)
    with Store(db) as store:
        assert (list(counts), len(list(store.changes()))) == (["corrected"], 2)
        assert all(change["correction"] for change in list(store.changes(corrections=True))[2:])
    assert [(r["name"], r["@last_seen"]) for r in stored(db)] == [
        (n, seen["@last_seen"]) for n in ("Oak tree", "Elm")
    ]


BEFORE = '<p><b class="now">£549</b> <i class="rrp">£600</i></p>'


@pytest.mark.parametrize(
    ("old", "page_now", "new", "is_correction"),
    [
        ("£600", BEFORE + "<p>token</p>", "£549", True),
        ("£600", BEFORE.replace("549", "559"), "£559", True),
        ("£549", '<div><span class="cost">£499</span></div>', "£499", False),
        ("£549", '<p><b class="now">£549</b> <em class="sale">£499</em></p>', "£499", False),
        ("£549", '<div><span class="cost">£600</span></div>', "£600", False),
    ],
    ids=["taught", "taught as it moved", "redesign", "a sale begins", "a sale ends in a redesign"],
)
def test_a_new_wrapper_s_value_is_held_against_both_copies(old, page_now, new, is_correction):
    def sighting(text, path):
        evidence = json.dumps({"price": [{"text": text, "context": text, "path": path}]})
        return Sighting(1, 1, False, 0, 1, 0, {"price": text}, None, evidence, news=["price"])

    was, now = (
        Document("a", f"<html><body>{text}</body></html>".encode()) for text in (BEFORE, page_now)
    )
    found = Rereading(False, now, lambda: was).corrections(sighting(old, "x"), sighting(new, "y"))
    assert found == ({"price"} if is_correction else set())


def test_a_failed_repair_lasts_until_its_own_field_is_mended(db):
    def problems(notice, **values):
        notices = [Notice(notice[0], "w1", notice[1])] if notice else []
        save(db, page("a.example/", thing(name="Oak", **values), notices=notices))
        with Database(db) as database, database.reading() as connection:
            return [
                problem.partition("Z: ")[2] for problem in site_reports(connection)[0]["problems"]
            ]

    assert problems(None, price=euros(1), weight=9) == []
    assert problems(("repair failed", "price: it is gone"), weight=9) == ["price: it is gone"]
    assert problems(("repaired", "weight found by its label (.price-row)"), weight=9) == [
        "price: it is gone"
    ]
    assert problems(None, price=euros(1), weight=9) == []
