from dataclasses import replace

from gleanery.lifecycle.outcome import Notice, Status
from gleanery.ontology import parse_ontology
from gleanery.records import Record
from gleanery.store.db.database import Database
from gleanery.store.ingest.writer import Writer
from gleanery.store.records.catalogue import stored_ontologies
from gleanery.store.records.pages import archived_sources
from gleanery.store.reports.details import details_of, posts_of
from gleanery.store.reports.health import wrapper_revisions
from gleanery.store.reports.sites import site_reports
from gleanery.wrappers.wdml.reader import read_wdml
from tests.needs import ROOT
from tests.store.storing import ONTOLOGY, euros, failed, listing, page, save, stored, thing


def test_a_thing_has_a_dossier_for_each_site(db):
    def chain(price):
        return thing("Part", name="Chain", sku="1", price=euros(price))

    save(db, listing("a.example/", chain(5)), page("a.example/p", chain(6)))
    save(db, page("b.example/p", chain(7)))
    with Database(db) as database:
        writer, archived = Writer(database, ONTOLOGY), {"https://a.example/p": ("a.warc.gz", 42)}
        with database.transaction() as connection:
            later = {"at": 4e9, "run": 4e9, "archived": archived}
            writer.add(connection, [page("a.example/p", chain(8))], **later)
            writer.add(connection, [failed("a.example/p")], **later | {"archived": {}})
        with database.reading() as connection:
            first, second = details_of(connection, stored(db)[0]["@id"])
            assert details_of(connection, "no such id") == []
    assert [(s.values["price"]["amount"], s.archive) for s in first.sources] == [
        (8, ("a.warc.gz", 42)),
        (5, None),
    ]
    assert [change["record"]["price"]["amount"] for change in first.history] == [6, 8]
    assert (second.record["@site"], second.sources[0].evidence["sku"][0].text) == ("b.example", "1")


def test_a_thread_reads_in_order(db):
    def post(position, thread="https://f.example/t?id=1"):
        return thing("Post", thread=thread, position=position, body="Hello")

    other = post(1, "https://f.example/t?id=12")
    save(db, listing("f.example/2", post(10), other), listing("f.example/1", post(1), post(2)))
    with Database(db) as database:
        assert [p["position"] for p in posts_of(database, "https://f.example/t?id=1")] == [1, 2, 10]


def test_a_site_reports_its_wrappers_fill_rates_and_rejected_pages(db):
    def shop(**values):
        return listing("a.example/", *(thing(name=str(n), **values) for n in range(10)))

    example = ROOT / "tests" / "examples" / "rivers.wdml"
    wrapper = replace(read_wdml(example.read_bytes(), "rivers")[0], site="a.example")
    saved = replace(page("a.example/elm", thing(name="Elm", weight=7)), source="saved/elm.html")
    save(db, saved, shop(weight=9), page("a.example/oak", thing(name="Oak", weight=8)))
    broken = replace(shop(), doubted=frozenset({"weight"}))
    broken.notices.append(Notice("repair failed", wrapper.id, "weight is lost"))
    assert save(db, broken, failed("a.example/oak")) == []
    with Database(db) as database:
        repository = Writer(database, ONTOLOGY).repository
        repository.save(wrapper, "learned")
        repository.save(replace(wrapper, revision=2), "repaired")
        assert [w.revision for w in repository.load("a.example")] == [2]
        assert repository.load("b.example") == []
        assert repository.recall("https://a.example/oak")["weight"] == 8
        assert repository.recall("https://a.example/elm")["weight"] == 7
        assert repository.recall("https://a.example/") is None
        with database.reading() as connection:
            (report,) = site_reports(connection)
            revisions = wrapper_revisions(connection, "a.example")
    assert [revision["reason"] for revision in revisions] == ["learned", "repaired"]
    assert (report["pages"], report["records"]) == ({"blocked": 1, "read": 2}, {"Bike": 12})
    assert [rate["filled"]["weight"] for rate in report["fill_rates"]] == [1]
    assert report["problems"][0].endswith("weight is lost")
    assert report["problems"][1] == "Bike.weight is filled in 0% of list entries, down from 100%"
    assert [page["reason"] for page in report["rejected"]] == ["HTTP 503"]


def test_two_ontologies_share_a_page_and_an_edited_one_gives_the_columns(db):
    def notes(*properties):
        return parse_ontology(
            f"classes: {{Note: {{properties: {dict.fromkeys(properties, 'text')}}}}}"
        )

    note = page("a.example/oak", Record({"@type": "Note", "text": "Hi"}))
    save(db, page("a.example/oak", thing(name="Oak")))
    assert len(save(db, note, ontology=notes("text"))) == 1
    save(db, ontology=notes("text", "author"))
    bike, note = stored(db)
    assert (bike["name"], note["text"], note["author"]) == ("Oak", "Hi", None)
    with Database(db) as database, database.reading() as connection:
        latest, earlier = stored_ontologies(connection).values()
    assert ("author" in latest, "Bike" in earlier) == (True, True)


def test_archived_pages_are_listed_with_the_read_ones_first(db):
    oak = page("a.example/oak", thing(name="Oak"), wrapper="w1")
    pages = [failed("a.example/about", Status.REJECTED), failed("a.example/elm"), oak]
    with Database(db) as database:
        writer, archived = Writer(database, ONTOLOGY), {p.source: ("a.warc.gz", 0) for p in pages}
        with database.transaction() as connection:
            writer.add(connection, pages, at=1, run=1, archived=archived)
            assert archived_sources(connection, "a.example") == [oak.source, pages[0].source]
            assert archived_sources(connection, "a.example", wrapper="w1") == [oak.source]


def test_a_second_look_by_a_better_wrapper_is_no_change(db):
    first = page("a.example/oak", thing(name="Oak"))
    better = page("a.example/oak", thing(name="Oak", weight=9))
    changes = save(db, first, page("a.example/elm", thing(name="Elm"), revised=[better]))
    assert [(kind, record["weight"]) for kind, record, _ in changes] == [
        ("added", 9),
        ("added", None),
    ]
