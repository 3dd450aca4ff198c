from itertools import permutations

import pytest

from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.ontology import parse_ontology
from gleanery.records import Record
from gleanery.store.store import Store
from tests.store.storing import euros, failed, kinds, listing, page, save, stored, thing

FJORD = "https://a.example/fjord"


def test_a_record_is_stored_once_in_the_stored_shape(db):
    fjord = page("a.example/fjord", thing(name="Fjord", price=euros(9), colours=["red"]))
    assert kinds(save(db, fjord)) == [("added", "Fjord")]
    (first,) = stored(db, evidence=True)
    assert save(db, fjord) == []
    (second,) = stored(db)
    assert list(first) == [
        *("@type", "@id", "@site", "@source", "@url", "name", "url", "price", "weight"),
        *("colours", "posted", "text", "@first_seen", "@last_seen"),
    ]
    assert (first["@site"], first["@url"], first["weight"]) == ("a.example", FJORD, None)
    assert first.evidence["name"][0].source == FJORD
    assert second["@first_seen"] == first["@first_seen"]
    assert second["@last_seen"] > first["@last_seen"]


def test_history_shows_each_record_as_it_then_was(db):
    for price in (1, 2, 3):
        changes = save(db, page("a.example/fjord", thing(name="Fjord", price=euros(price))))
    assert changes[0][2] == {"price": {"from": euros(2), "to": euros(3)}}
    with Store(db) as store:
        history = list(store.changes())
        assert [c["record"]["price"]["amount"] for c in history] == [1, 2, 3]
        assert list(store.changes(since=history[1]["at"])) == history[1:]
        assert list(store.changes(since="2999-01-01")) == []
        assert list(store.changes(since="1h")) == history


def test_list_and_detail_pages_merge_in_any_order(db):
    results = []
    for number, order in enumerate(permutations(range(3))):
        site = f"s{number}.example"
        link = f"http://www.{site}/fjord/?utm_source=list"
        pages = [
            listing(f"{site}/", thing(name="Fjord gra…", url=link, price=euros(1), weight=9)),
            listing(f"{site}/sale", thing(name="Fjord gravel", url=link, price=euros(1))),
            page(f"{site}/fjord", thing(name="Fjord gravel", price=euros(2))),
        ]
        assert kinds(save(db, *(pages[i] for i in order))) == [("added", "Fjord gravel")]
        assert save(db, *reversed(pages)) == []
        results.append(stored(db)[-1])
    assert {(r["price"]["amount"], r["weight"]) for r in results} == {(2, 9)}
    assert all(record["@source"].endswith("/fjord") for record in results)


def test_the_page_of_a_thing_overrules_a_list_for_good(db):
    def entry(price):
        return listing("a.example/", thing(name="Fjord", price=euros(price)))

    save(db, entry(1), page("a.example/fjord", thing(name="Fjord", price=euros(2), weight=9)))
    assert save(db, entry(3)) == []
    (record,) = stored(db, evidence=True)
    assert (record["price"], record["weight"]) == (euros(2), 9)
    assert [entry.source for entry in record.evidence["price"]] == [FJORD]


def test_an_equal_key_is_one_id_across_sites(db):
    link = "https://a.example/p"
    save(
        db,
        listing("a.example/", thing("Part", name="Chain", url=link)),
        page("a.example/p", thing("Part", name="Chain", sku="AB-۱۲", price=euros(1))),
        page("b.example/p", thing("Part", name="Цепь", sku="ab 12", price=euros(2))),
        page("b.example/q", thing("Part", name="Цепь", sku="ab 1.2", price=euros(3))),
    )
    first, second, third = stored(db)
    assert first["@id"] == second["@id"] != third["@id"]
    assert [first["price"], second["price"]] == [euros(1), euros(2)]


def test_namesakes_stay_apart(db):
    flats = [thing(name="Flat", price=euros(1)), thing(name="Flat", price=euros(2))]
    save(
        db,
        listing("a.example/", *flats),
        listing("a.example/2", thing(name="Flat", price=euros(3))),
        page("b.example/1", thing(name="Flat")),
        page("b.example/2", thing(name="Flat")),
        listing("c.example/", *(thing(name=n, url="https://c.example/x") for n in ("A", "A pro"))),
    )
    assert len({record["@id"] for record in stored(db)}) == 7


@pytest.mark.parametrize("link", [None, FJORD])
def test_another_order_and_another_page_of_the_list_are_no_change(db, link):
    fjord = thing(name="Fjord", url=link, colours=["red", "blue"])
    moved = thing(name="Fjord", url=link, colours=["blue", "red"])
    others = [thing(name="Oak"), thing(name="Elm")]
    save(db, listing("a.example/1", fjord, *others), listing("a.example/2"))
    assert save(db, listing("a.example/1", *others[::-1]), listing("a.example/2", moved)) == []
    assert len(stored(db)) == 3


def test_a_relative_date_that_moves_on_is_no_change(db):
    def advert(posted, age, precision):
        text = f"Fjord, {age}, Oslo"
        return listing("a.example/", thing(name="F", posted=posted, text=text, precision=precision))

    save(db, advert("2026-03-01T10:10", "2 hours ago", 3600))
    assert save(db, advert("2026-03-01T09:40", "3 hours ago", 3600)) == []
    assert save(db, advert("2026-02-28", "2 days ago", 86400)) == []
    assert stored(db)[0]["posted"] == "2026-03-01T10:10"
    ((_, _, fields),) = save(db, advert("2026-03-09T08:00", "1 hour ago", 3600))
    assert list(fields) == ["posted"]


def test_a_failed_check_keeps_the_value_but_a_missing_value_is_a_change(db):
    def fjord(**values):
        return page("a.example/fjord", thing(name="Fjord", **values))

    save(db, listing("a.example/", thing(name="Fjord", weight=8)), fjord(weight=9, price=euros(1)))
    warned = {"@warnings": {"weight": "its label is gone"}}
    assert save(db, fjord(price=euros(1), notes=warned)) == []
    (record,) = stored(db, evidence=True)
    assert (record["weight"], record.evidence["weight"][0].text) == (9, "9")
    assert record["@warnings"] == warned["@warnings"]
    ((_, record, fields),) = save(db, fjord(weight=9))
    assert fields == {"price": {"from": euros(1), "to": None}}
    assert "@warnings" not in record


def test_a_thing_is_removed_and_added_again(db):
    oak, elm = thing(name="Oak"), thing(name="Elm")
    save(db, listing("a.example/", oak, elm))
    seen = stored(db)[1]
    changes = save(db, listing("a.example/", oak))
    assert kinds(changes) == [("removed", "Elm")]
    assert changes[0][1]["@last_seen"] == seen["@last_seen"]
    assert [record["name"] for record in stored(db)] == ["Oak"]
    assert kinds(save(db, listing("a.example/", oak, elm))) == [("added", "Elm")]
    assert stored(db)[1]["@id"] == seen["@id"]


def test_a_failed_or_partial_fetch_is_no_removal(db):
    oak, elm = thing(name="Oak"), thing(name="Elm")
    save(db, listing("a.example/", oak, elm))
    for status in set(Status) - {Status.READ}:
        assert save(db, failed("a.example/", status)) == []
    assert save(db, listing("a.example/", oak, reason="cut off")) == []
    first, second = stored(db)
    assert first["@last_seen"] > second["@last_seen"]
    assert save(db, listing("a.example/", oak), failed("a.example/2")) == []
    assert kinds(save(db, listing("a.example/", oak))) == [("removed", "Elm")]


def test_a_fact_is_one_record_with_all_its_sentences(db):
    def deal(sentence, *parties, status="stated", **values):
        notes = {"@status": status}
        return thing("Deal", parties=list(parties), sentence=sentence, notes=notes, **values)

    first = page("a.example/1", deal("one", "Acme", "Bolt"), deal("two", "Bolt", "Acme"))
    save(db, first, page("c.example/1", deal("no", "Acme", "Bolt", status="denied")))
    changes = save(db, first, page("b.example/1", deal("three", "ACME", "Bolt", price=euros(5))))
    assert [list(fields) for _, _, fields in changes] == [["price"]]
    stated, denied = stored(db, evidence=True)
    assert (stated["parties"], denied["@status"]) == (["Acme", "Bolt"], "denied")
    assert sorted(entry.context for entry in stated.evidence["parties"]) == ["one", "three", "two"]


def test_a_post_is_known_by_its_link_or_its_place_in_the_thread(db):
    def posts(first, second):
        return listing(
            "f.example/t",
            thing("Post", thread="t", position=1, body=first, link="https://f.example/p?id=7"),
            thing("Post", thread="t", position=2, body=second),
            thing("Post", thread="t", position=3, body="+1"),
        )

    save(db, posts("+1", "+1"))
    assert [kind for kind, _, _ in save(db, posts("edited", "too"))] == ["changed"] * 2


def test_a_document_in_parts_is_updated_and_loses_features(db):
    def document(*features):
        spots = [
            thing("Feature", name=name, geometry={"type": "Point", "coordinates": [x, 0]})
            for name, x in features
        ]
        return page("g.example/a.kml", *spots[:2], more=True), page("g.example/a.kml", *spots[2:])

    assert len(save(db, *document(("road", 1), ("well", 2), ("road", 3), ("hut", 4)))) == 4
    changes = save(db, *document(("road", 3), ("well", 5), ("road", 1)))
    assert kinds(changes) == [("changed", "well"), ("removed", "hut")]
    assert save(db, document(("road", 3), ("well", 5))[0]) == []


def test_a_thing_on_every_page_is_one_record(db):
    def pages(price):
        featured = thing(name="Fjord", url=FJORD, price=euros(price))
        return [listing(f"a.example/{number}", featured) for number in range(40)]

    assert len(save(db, *pages(1))) == 1
    assert kinds(save(db, *pages(2))) == [("changed", "Fjord")]


def test_any_text_can_be_stored(db):
    save(db, page("a.example/\udcff\0", thing(name="a\0b \ud800 '; %s ?", text="\\u0000")))
    (record,) = stored(db)
    assert (record["name"], record["text"]) == ("a\ufffdb \ufffd '; %s ?", "\\u0000")


def test_pages_of_one_name_from_other_folders_or_pipes_replace_nothing(db, tmp_path, monkeypatch):
    for name in ("Oak", "Elm"):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        saved = Outcome("pages/1.html", "pages", records=[thing(name=name)])
        piped = Outcome("-", "-", records=[thing(name=name)])
        assert kinds(save(db, saved, piped)) == [("added", name)] * 2


def test_an_entry_without_a_link_does_not_join_two_pages(db):
    flats = [page(f"a.example/{n}", thing(name="Flat", weight=10**30 + n)) for n in (1, 2)]
    save(db, listing("a.example/", thing(name="Flat")), *flats)
    assert [record["weight"] for record in stored(db)] == [10**30 + 1, 10**30 + 2]


def test_a_fact_that_says_less_is_the_same_but_two_halves_are_not(db):
    ontology = parse_ontology(
        "classes: {Job: {properties: {who: person, at: organization, role: text},"
        ' rules: ["{who} of {at}"]}}'
    )

    def job(number, who, at=None, role=None):
        return page(
            f"a.example/{number}", Record({"@type": "Job", "who": who, "at": at, "role": role})
        )

    jobs = job(1, "Ann", "Acme", "chief"), job(2, "Ann", role="chief"), job(3, "Ann", "Bolt")
    save(db, *jobs, job(4, "Bob", "Acme"), job(5, "Bob", role="cook"), ontology=ontology)
    assert [record["at"] for record in stored(db)] == ["Acme", "Bolt", "Acme", None]


def test_reports_of_one_event_are_one_record_and_other_days_events_are_not(db):
    def report(number, published, date=None):
        notes = {"@status": "stated", "@date": published}
        deal = thing("Deal", parties=["Acme", "Bolt"], date=date, notes=notes)
        return page(f"a.example/{number}", deal)

    save(db, report(1, "2021-06-11", "2021-06-09"))
    save(db, report(2, "2021-06-10"), report(3, "2022-01-05", "2021"))
    save(db, report(4, "2021-06-21", "2021-06-20"), report(5, "2023-03-01"))
    save(db, report(6, "2024-03-01"))
    assert [(deal["date"], deal["@date"]) for deal in stored(db)] == [
        ("2021-06-09", "2021-06-10"),
        ("2021-06-20", "2021-06-21"),
        (None, "2023-03-01"),
        (None, "2024-03-01"),
    ]
