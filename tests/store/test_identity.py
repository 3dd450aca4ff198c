"""Which records are one thing, within a site and across sites, and in which order pages count."""

from datetime import UTC, datetime
from itertools import permutations

import pytest

import gleanery
from gleanery.documents import Document
from gleanery.documents.tracking import without_tracking
from gleanery.ontology import parse_ontology
from gleanery.records import Evidence, Record
from gleanery.store.store import Store
from tests.store.storing import euros, kinds, listing, page, save, stored

EAN, OTHER = "4006381333931", "9780306406157"


def bikes(key):
    properties = "{name: title, brand: text, code: text, gtin: gtin, url: url, price: money}"
    return parse_ontology(f"classes: {{Bike: {{key: {key}, properties: {properties}}}}}")


def bike(name, price=None, link=None, **values):
    values |= {
        "name": name,
        "price": price and euros(price),
        "url": link and f"https://a.example/{link}",
    }
    evidence = {n: [Evidence(str(v), str(v), n, 0.9)] for n, v in values.items() if v}
    return Record({"@type": "Bike", **values}, evidence)


@pytest.mark.parametrize("prices", [(1, 2, 3), (1, 1, 1)])
@pytest.mark.parametrize("shape", ["one list", "three lists", "own pages"])
def test_three_bikes_of_one_name_with_different_links_are_three_records(db, prices, shape):
    three = [bike("Fjord", price, str(n)) for n, price in enumerate(prices, 1)]
    pages = {
        "one list": [listing("a.example/", *three)],
        "three lists": [listing(f"a.example/?p={n}", one) for n, one in enumerate(three)],
        "own pages": [page(f"a.example/{n}", one) for n, one in enumerate(three, 1)],
    }[shape]
    assert len(save(db, *pages, ontology=bikes("name"))) == 3
    assert save(db, *pages[::-1], ontology=bikes("name")) == []
    assert len({record["@id"] for record in stored(db)}) == 3


def test_rows_that_share_a_key_and_differ_are_all_kept(db):
    def rows(price):
        codes = [("Oak", 1, "a-1"), ("Elm", 2, "A_1"), ("Ash", 3, "b"), ("Ash", price, "b")]
        return listing("a.example/", *(bike(name, cost, code=code) for name, cost, code in codes))

    assert len(save(db, rows(4), ontology=bikes("code"))) == 4
    ((kind, _, fields),) = save(db, rows(5), ontology=bikes("code"))
    assert (kind, fields) == ("changed", {"price": {"from": euros(4), "to": euros(5)}})


def test_one_code_under_two_links_is_one_record(db):
    twice = [bike("Fjord", 1, link, code="F1") for link in ("sale/f", "all/f")]
    pages = listing("a.example/", *twice), page("a.example/new/f", twice[0])
    assert len(save(db, *pages, ontology=bikes("code"))) == 1


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("key", ["code", "name", "[brand, code]"])
def test_an_edited_key_or_a_regex_on_it_doubles_nothing(db, has_links, key):
    def shop(prefix):
        return listing(
            "a.example/",
            *(
                bike(f"Oak {n}", 7, (has_links and str(n)) or None, code=f"{prefix}{n}")
                for n in range(5)
            ),
        )

    save(db, shop("Code: X"), ontology=bikes("code"))
    ids = [record["@id"] for record in stored(db)]
    edited = bikes(key)
    edited.__dict__["fingerprint"] = "with a regex"
    changes = save(db, shop("X"), ontology=edited)
    assert {kind for kind, _, _ in changes} <= {"changed"}
    assert [(r["@id"], r["code"]) for r in stored(db)] == [
        (id, f"X{n}") for n, id in enumerate(ids)
    ]


def test_a_key_that_a_page_corrects_is_a_change_of_that_record(db):
    def shop(code):
        return listing("a.example/", bike("Oak", 1, "oak")), page(
            "a.example/oak", bike("Oak", 1, code=code)
        )

    save(db, *shop("A"), ontology=bikes("code"))
    ((_, _, fields),) = save(db, *shop("B"), ontology=bikes("code"))
    assert (fields, len(stored(db))) == ({"code": {"from": "A", "to": "B"}}, 1)


def test_a_namesake_that_takes_a_sold_thing_s_place_is_another_thing(db):
    save(db, listing("a.example/", bike("Fjord", 1, "1")), ontology=bikes("name"))
    changes = save(db, listing("a.example/", bike("Fjord", 2, "2")), ontology=bikes("name"))
    assert kinds(changes) == [("added", "Fjord"), ("removed", "Fjord")]


@pytest.mark.parametrize("key", ["name", "[]"])
def test_an_entry_that_moves_to_another_page_as_its_price_does_is_one_change(db, key):
    oak, ontology = bike("Oak", 1), bikes(key)
    save(db, listing("a.example/1", oak), listing("a.example/2", bike("Elm", 5)), ontology=ontology)
    changes = save(
        db, listing("a.example/1", bike("Elm", 4)), listing("a.example/2", oak), ontology=ontology
    )
    assert [(kind, fields["price"]["to"]) for kind, _, fields in changes] == [("changed", euros(4))]


def test_links_that_carry_their_rank_still_name_their_things(db):
    def results(*hits):
        entries = (
            bike("Pot", price, f"item?id={id}&pos={at}&q=x") for at, (id, price) in enumerate(hits)
        )
        return listing("a.example/", *entries)

    save(db, results((71, 1), (95, 2), (13, 3)), ontology=bikes("[]"))
    ((_, _, fields),) = save(db, results((13, 3), (71, 1), (95, 9)), ontology=bikes("[]"))
    assert fields == {"price": {"from": euros(2), "to": euros(9)}}


def test_a_thing_that_returns_at_a_new_price_shows_that_move(db):
    ontology, oak = bikes("[]"), bike("Oak", 1)
    save(db, listing("a.example/", oak, bike("Elm", 10)), ontology=ontology)
    save(db, listing("a.example/", oak), ontology=ontology)
    ((kind, _, fields),) = save(db, listing("a.example/", oak, bike("Elm", 8)), ontology=ontology)
    assert (kind, fields) == ("added", {"price": {"from": euros(10), "to": euros(8)}})
    with Store(db) as store:
        assert len(list(store.changes(where="price down 20%"))) == 1


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_alternative_keys_join_sites_in_any_order(tmp_path, order):
    offers = [
        page("a.example/1", bike("Fjord 3", brand="Norda", gtin=EAN)),
        page("b.example/1", bike("FJORD-3", brand="norda")),
        page("c.example/1", bike("Фьорд", gtin=EAN)),
    ]
    for offer in [
        *(offers[n] for n in order),
        page("d.example/1", bike("Fjord 3", brand="Norda", gtin=OTHER)),
    ]:
        save(tmp_path / "a.db", offer, ontology=bikes("[[gtin], [brand, name]]"))
    *same, other = (record["@id"] for record in stored(tmp_path / "a.db"))
    assert (len(set(same)), other in same) == (1, False)


def test_ids_follow_keys_that_are_added_and_corrected(db):
    def offer(site, code):
        return page(f"{site}.example/1", bike("Fjord", code=code))

    save(db, offer("a", "X"), offer("b", "X"), ontology=bikes("[]"))
    first, second = (record["@id"] for record in stored(db))
    assert first != second
    save(db, ontology=bikes("code"))
    assert [record["@id"] for record in stored(db)] == [first, first]
    save(db, offer("a", "Y"), ontology=bikes("code"))
    assert len({record["@id"] for record in stored(db)}) == 2


@pytest.mark.parametrize("months", [(1, 4), (4, 1)])
def test_captures_count_in_the_order_of_their_fetching(db, months):
    def capture(month, n):
        url, price = f"http://a.example/{n}", 100 + 20 * n + month
        text = f"<title>Lamp {n}</title><h1>Lamp {n}</h1><p class=price>Price: £{price}.00</p>"
        return Document(url, text.encode(), url, fetched_at=datetime(2025, month, 1, tzinfo=UTC))

    for _ in range(2):
        list(gleanery.extract("product", [capture(m, n) for m in months for n in range(3)], db=db))
    with Store(db) as store:
        moves = list(store.changes(where="price changed"))
        now = [(r["price"]["amount"], r["@last_seen"][:7]) for r in store.records()]
    assert now == [(104, "2025-04"), (124, "2025-04"), (144, "2025-04")]
    assert [move["at"][:7] for move in moves] == ["2025-04"] * 3 * (months == (1, 4))


@pytest.mark.parametrize(
    ("url", "bare"),
    [
        ("/a?utm_source=x&id=7&gclid=1#top", "/a?id=7#top"),
        ("/a;jsessionid=F00?sid=12", "/a?sid=12"),
        (f"/index.php?PHPSESSID={'a1' * 16};topic=7.0", "/index.php?topic=7.0"),
        (f"/t.php?t=1&s={'a1' * 16}#p5", "/t.php?t=1#p5"),
    ],
)
def test_one_list_of_tracking_parameters(url, bare):
    assert without_tracking(url) == bare
