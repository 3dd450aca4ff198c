import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.errors import UsageError
from gleanery.ontology import parse_ontology
from gleanery.pipeline import Outcome
from gleanery.records import Record
from gleanery.store.db.database import Database
from gleanery.store.ingest import Writer
from gleanery.store.search import Query, ranking, search
from gleanery.store.search.text.snippets import marked
from gleanery.store.store import Store
from tests.store.storing import euros, listing, save, thing


def names(store, words=None, **options):
    return [record["name"] for record in store.search(words, **options)]


def test_words_are_found_by_lemma_and_folded(db):
    texts = {
        "Lakes of the city": ["lake", "LAKES cities", "lake's", '"lakes of"'],
        "Three mice went home": ["mouse", "go"],
        "Люди у озёр": ["человек", "озеро", "ОЗЕРАМИ"],
        "كتاب‌هاي علي ۱۲": ["کتاب", "علی", "12", "کتاب‌ها"],
        "دریاچهها": ["دریاچه"],
        "Café Zürich": ["cafe", "zurich"],
        "東京都庁": ["京都"],
        "Norda car": ["nordas", "cars"],
    }
    save(db, listing("a.example/", *(thing(name=name) for name in texts)))
    with Store(db) as store:
        for name, queries in texts.items():
            assert {query: names(store, query) for query in queries} == {q: [name] for q in queries}
        for query in ("care", '"of lakes"', '"lake of"', "lake mouse", "都京", "!!!"):
            assert names(store, query) == []


def test_a_phrase_does_not_span_two_values(db):
    save(
        db, listing("a.example/", thing(name="Red", text="lake"), thing(name="B", text="red lake"))
    )
    with Store(db) as store:
        assert names(store, "«red lake»") == ["B"]


@pytest.mark.parametrize("ranked", [1000, 4])
def test_titles_and_frequent_words_rank_first(db, monkeypatch, ranked):
    monkeypatch.setattr(ranking, "SAMPLE", ranked)
    filler = "and so on " * 12
    things = [thing(name=f"Aside {n}", text=f"{filler} gravel") for n in range(6)]
    things += [thing(name="Essay", text=f"{filler} gravel" + " gravel" * 4)]
    things += [thing(name="Fjord gravel bike"), thing(name="Gravel")]
    save(db, listing("a.example/", *things))
    with Store(db) as store, Database(db) as database:
        found = store.search("gravel")
        assert [record["name"] for record in found[:3]] == ["Gravel", "Fjord gravel bike", "Essay"]
        assert [r["@score"] for r in found] == sorted((r["@score"] for r in found), reverse=True)
        pages = [search(database, Query("gravel", limit=4, offset=n)) for n in (0, 4, 8)]
        assert [record for page in pages for record in page.results] == found
        assert [page.has_more for page in pages] == [True, True, False]


def test_a_condition_is_tried_on_every_match_of_a_common_word(db, monkeypatch):
    monkeypatch.setattr(ranking, "SAMPLE", 3)
    save(db, listing("a.example/", *(thing(name=f"Oak {n}", price=euros(n)) for n in range(600))))
    with Store(db) as store:
        found = names(store, "oak", where="price>=490", limit=200)
    assert found == [f"Oak {n}" for n in range(490, 600)]


def test_a_snippet_is_the_passage_as_written(db):
    text = "word " * 100 + "near the <b>Озёра</b> today " + "word " * 100
    save(db, listing("a.example/", thing(name="Trip", text=text)))
    with Database(db) as database:
        found = search(database, Query("озеро"))
    snippet = found.results[0]["@snippet"]
    assert snippet.startswith("… word word word word near the <b>Озёра</b> today word")
    assert [piece for piece, is_hit in marked(snippet, found.keywords) if is_hit] == ["Озёра"]


def test_the_index_follows_changes_and_removals(db):
    save(db, listing("a.example/", thing(name="Oak", text="old"), thing(name="Elm")))
    save(db, listing("a.example/", thing(name="Oak", text="fresh")))
    with Store(db) as store:
        assert [names(store, word) for word in ("old", "fresh", "elm")] == [[], ["Oak"], []]


def test_filters_and_sorting(db):
    things = [
        thing(name="Oak", price=euros(450), colours=["Красный", "blue"], posted="2024-05-01"),
        thing("Tandem", name="Elm", price=euros(1200.5), posted="2025-01-02T10:00"),
        thing(name="Ash"),
        thing("Part", name="Chain", sku="007", price=euros(9)),
    ]
    save(db, listing("a.example/", *things))
    conditions = {
        "price<500": ["Oak", "Chain"],
        "price >= ۱۲۰۰": ["Elm"],
        "price.currency=eur": ["Oak", "Elm", "Chain"],
        "price=null": ["Ash"],
        "colours=красный": ["Oak"],
        "colours!=blue": ["Ash", "Elm", "Chain"],
        "posted<=2024": ["Oak"],
        "posted=2025-01-02": ["Elm"],
        "name~HA": ["Chain"],
        "name='x\" OR 1=1 --'": [],
        "@site=b.example": [],
    }
    with Store(db) as store, Database(db) as database:
        assert {where: names(store, where=where) for where in conditions} == conditions
        assert names(store, type="bike", where=["price>100", "price!=450"]) == ["Elm"]
        assert names(store, type="Tandem") == ["Elm"]
        for sort, expected in {"price": "Chain Oak Elm Ash", "-price": "Elm Oak Chain Ash"}.items():
            results = search(database, Query(sort=sort)).results
            assert [record["name"] for record in results] == expected.split()
        for options, advice in [
            ({"where": "prise<5"}, "did you mean 'price'"),
            ({"where": "price"}, "price<500"),
            ({"where": "price<cheap"}, "is a number"),
            ({"type": "Bikes"}, "did you mean 'Bike'"),
            ({"by": "page"}, "record, document"),
            ({"near": (135, 35)}, "latitude comes first"),
            ({"near": "Paris", "radius": -1}, "metres"),
        ]:
            with pytest.raises(UsageError, match=advice):
                store.search(**options)


def test_any_text_is_a_query(db):
    syntax = [
        '"',
        "'",
        "*",
        " OR ",
        " NOT ",
        "(",
        ":",
        "&",
        "\\",
        "%",
        "?",
        "\0",
        "\ud800",
        "_",
        "-",
    ]
    save(db, listing("a.example/", thing(name="Oak or not"), thing(name="Elm")))

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(syntax) | st.text(max_size=4)).map("".join))
    def check(text):
        assert names(store, f"oak {text}") in ([], ["Oak or not"])

    with Store(db) as store:
        check()
        assert names(store, "oak OR NOT") == ["Oak or not"]
        assert names(store, "x" * 5000 + " y" * 5000) == []


_TYPED = """
classes:
  Trip:
    properties:
      name: title
      price: money
      seats: integer
      load: {type: quantity, unit: kg}
      takes: duration
      date: date
      leaves: time
      guided: boolean
      state: {vocabulary: {SoldOut: [fully booked], Open: []}}
      note: text
"""


@pytest.fixture(scope="module")
def trips(tmp_path_factory):
    names = "name price seats load takes date leaves guided state note".split()
    rows = [
        ("Early", euros(450), 900, 9, 3600, "2021-03-04", "07:30", True, "Open", "04.03.2021"),
        ("Late", euros(1200), 1500, 10, 7200, "2021-04-01", "19:30", False, "SoldOut", "2,000"),
    ]
    records = [Record({"@type": "Trip", **dict(zip(names, row, strict=True))}) for row in rows]
    db = tmp_path_factory.mktemp("trips") / "trips.db"
    with Database(db) as database:
        outcome = Outcome("a.html", "a", None, records=records, is_list=True)
        list(Writer(database, parse_ontology(_TYPED)).keep([outcome]))
    with Store(db) as store:
        yield store


@pytest.mark.parametrize(
    "where",
    [
        *("date<05.03.2021", "date<5 March 2021", "date=March 2021", "date<=۱۳۹۹/۱۲/۲۰"),
        *("date<13/03/2021", "price<1,000", "price<€1 000", "price<1,000 eur", "seats<1,000"),
        *("load<9500 g", "load<9,5", "takes<1h 30min", "leaves<7 pm", "guided=yes"),
        *("state!=fully booked", "note<5 March 2021"),
    ],
)
def test_a_conditions_value_is_read_as_a_pages_would_be(trips, where):
    assert names(trips, where=where) == ["Early"]


@pytest.mark.parametrize(
    ("where", "advice"),
    [
        ("date<03/05/2021", "day or the month could come first"),
        ("date<soon", "is a date; write"),
        ("date<2021-13", "is a date; write"),
        ("load<5 m", "in kg"),
        ("seats>5 or 6", "is a number"),
        ("leaves<noonish", "time of day"),
        ("guided=perhaps", "yes or no"),
    ],
)
def test_a_value_that_cannot_be_read_is_refused(trips, where, advice):
    with pytest.raises(UsageError, match=advice):
        trips.search(where=where)
