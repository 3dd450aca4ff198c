import re

import pytest

from gleanery.documents import parse
from gleanery.forums.quotes import Passage, Quote, passages_of, quotes_in
from gleanery.ontology import load_ontology
from gleanery.pipeline import Outcome
from gleanery.records import Record
from gleanery.store.db import Database
from gleanery.store.ingest import Writer
from gleanery.web.display import direction
from tests.web.browsing import expect, visit
from tests.web.stock import THREAD, find, served

BODIES = {
    1: ("iPhone 15 را برای نقشه خریدم\nWorks fine offline", []),
    2: (
        "Hm.\nAnn wrote:\nSteel lasts.\nNot by the sea.",
        [{"author": "Ann", "text": "Steel lasts."}],
    ),
}


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    db = tmp_path_factory.mktemp("forum") / "forum.db"
    posts = [
        Record({"@type": "Post", "thread": THREAD, "position": n, "body": body, "quotes": quotes})
        for n in range(1, 241)
        for body, quotes in [BODIES.get(n, (f"Reply {n}", []))]
    ]
    with Database(db) as database:
        outcome = Outcome(THREAD, "forum.example", THREAD, records=posts, is_list=True)
        list(Writer(database, load_ontology("forum")).keep([outcome]))
    with served(db) as client:
        yield client


def test_a_quote_is_shown_once_where_it_stood(tab, forum):
    visit(tab, forum, "/thread", thread=THREAD)
    parts = tab.locator(".post").nth(1).locator("> :is(.prose, blockquote)")
    expect(parts).to_have_text(["Hm.", re.compile(r"^AnnSteel lasts\.$"), "Not by the sea."])


def test_the_whole_thread_opens_at_the_post_that_led_there(tab, forum):
    visit(tab, forum, f"/records/{find(forum, where='position=230')[0]['@id']}")
    tab.get_by_role("link", name="Read the whole thread").click()
    expect(tab.locator(".post:target")).to_contain_text("Reply 230")
    expect(tab.locator(".post:target")).to_be_in_viewport()


def test_persian_that_starts_with_a_latin_word_runs_from_the_right(tab, forum):
    id = find(forum, where="position=1")[0]["@id"]
    for path, parameters in (("/thread", {"thread": THREAD}), (f"/records/{id}", {})):
        visit(tab, forum, path, **parameters)
        lines = tab.locator(".prose").first.locator("div")
        assert lines.evaluate_all("all => all.map(e => getComputedStyle(e).direction)") == [
            "rtl",
            "ltr",
        ]


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("سلام is how they greet you there", "ltr"),
        ("https://a.example/b ببین", "rtl"),
        ("12", "ltr"),
    ],
)
def test_a_texts_direction_is_that_of_its_words(text, way):
    assert direction(text) == way


@pytest.mark.parametrize(
    ("body", "quote", "before", "after"),
    [
        ("Quote:\nOriginally Posted by Ann\nA b\nC\nNo.", Quote("Ann", "A b\nC"), None, "No."),
        ("Ann is wrong\nA b\nClick to expand\nC\nC", Quote("Ann", "A b\nC"), "Ann is wrong", "C"),
        ("Is it so?\nso\nYes.", Quote(None, "so"), "Is it so?", "Yes."),
        ("Yes.", Quote("Ann", "Elsewhere"), None, "Yes."),
    ],
)
def test_a_posts_own_words_are_parted_from_its_quote(body, quote, before, after):
    own = [Passage(before)] if before else []
    assert passages_of(body, [quote]) == [
        *own,
        Passage(quote.text, True, quote.author),
        Passage(after),
    ]


def test_a_quote_that_opens_with_another_keeps_its_own_author():
    def quote(name, words):
        return f'<div class="quoteheader">Quote from: {name}</div><div class="quote">{words}</div>'

    body = parse(f"<div>{quote('Ann', quote('Bob', 'Steel?') + 'Yes.')}No.</div>".encode()).body
    assert [found.author for found in quotes_in(body)] == ["Ann"]
