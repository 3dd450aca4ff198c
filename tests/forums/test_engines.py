import logging

import pytest

import gleanery
from gleanery.api import outcomes
from gleanery.forums.engines.stock import stock_wrappers
from tests.forums.markup import CARDS, PROSILVER, STOCK, page, post, read, save

OWN = """<WDML ontology="forum"><wrapper id="spokeboard"><page><mark select=".say"/>
<record bind="Post" select=".say">
<field bind="author"><find select=".who em"/></field>
<field bind="body"><find select=".said"/></field>
<field bind="engine" value="Spokeboard"/>
</record></page></wrapper></WDML>"""


def test_every_stock_wrapper_has_a_page():
    assert {w.id for found in stock_wrappers().values() for w in found} == set(STOCK)


@pytest.mark.parametrize("name", STOCK)
def test_a_stock_wrapper_reads_its_engine(name, tmp_path):
    markup = STOCK[name][1]
    save(tmp_path, thread=page(STOCK[name], range(1, 5)))
    (outcome,) = outcomes(gleanery.load_ontology("forum"), [tmp_path])
    assert (outcome.wrapper, outcome.notices) == (name, [])
    for got, want in zip(outcome.records, map(post, range(1, 5)), strict=True):
        assert (got["author"], got["body"]) == (want["author"], want["body"])
        assert (got["title"], got["position"]) == ("Winter tyres", want["n"])
        assert got["is_topic"] == (want["n"] == 1)
        assert got["author_rank"] == (want["rank"] if "{rank}" in markup else None)
        assert got["author_posts"] == (1200 + want["n"] if "{posts}" in markup else None)
        assert got["engine"]
        if name != "flarum-plain":
            assert got["date"].startswith(want["iso"][:13])


@pytest.mark.parametrize(
    ("head", "after", "engine"),
    [
        ('<meta name="generator" content="vBulletin 4.2.5">', "", "vBulletin 4.2.5"),
        ("", '<p>Powered by <a href="/">phpBB</a> 2.0.23 © 2001</p>', "phpBB 2.0.23"),
        ("", '<p><a href="/">SMF 2.0.19</a> | SMF © 2021</p>', "SMF 2.0.19"),
        ('<link rel="stylesheet" href="style.css">', "", "phpBB 3.0"),
        ("", "", None),
    ],
)
def test_an_engine_is_known_by_any_of_its_signatures(head, after, engine, tmp_path):
    (tmp_path / "style.css").write_text("/* phpBB 3.0 Style Sheet */ body {margin: 0}")
    save(tmp_path, thread=page(CARDS, range(1, 4), head=head, after=after))
    posts = gleanery.extract("forum", tmp_path / "thread.html")
    assert [p["engine"] for p in posts] == [engine] * 3


def test_a_nodebb_reply_links_to_itself_and_not_to_the_post_it_answers():
    frame, item = STOCK["nodebb"]
    header = (
        '<div class="post-header"><a component="post/parent" href="/post/1">Opal</a>'
        '<a class="post-index" href="/post/{id}">#{n}</a></div><meta'
    )
    (only,) = read(page((frame, item.replace("<meta", header)), [2]))
    assert only["link"] == "https://spokes.example/post/9002"


def test_a_bbpress_theme_with_the_header_last_keeps_each_date_with_its_post():
    frame, item = STOCK["bbpress"]
    header, box, rest = item.partition('<div class="reply">')
    posts = read(page((frame, box + rest + header), range(1, 6)))
    assert [(p["body"], p["date"]) for p in posts] == [
        (post(n)["body"], post(n)["iso"]) for n in range(1, 6)
    ]


def test_a_post_that_names_another_engine_changes_nothing():
    posts = read(page(PROSILVER, [1, post(2, body="Ours says Powered by vBulletin 3.8.1")]))
    assert {p["engine"] for p in posts} == {"phpBB 3"}


@pytest.mark.parametrize(
    "theme",
    [CARDS, (PROSILVER[0], PROSILVER[1].replace('class="author"', 'class="byline"'))],
    ids=["nothing left of the markup", "the date has moved"],
)
def test_an_unknown_theme_fails_the_check_and_is_learned(theme, tmp_path, caplog):
    pages = tmp_path / "pages"
    pages.mkdir()
    save(pages, thread=page(theme, range(1, 6), after="<p>Powered by phpBB</p>"))
    with caplog.at_level(logging.INFO, "gleanery"):
        first = list(gleanery.extract("forum", pages, wrappers=tmp_path / "kept"))
        assert [p["date"] for p in first] == [post(n)["iso"] for n in range(1, 6)]
        assert "stock wrapper" in caplog.text and "check" in caplog.text
        assert len(list((tmp_path / "kept").glob("*.wdml"))) == 1
        caplog.clear()
        assert list(gleanery.extract("forum", pages, wrappers=tmp_path / "kept")) == first
        assert "learned" not in caplog.text


def test_a_user_adds_an_engine_with_a_file(tmp_path):
    (tmp_path / "spokeboard.wdml").write_text(OWN)
    posts = gleanery.Extractor("forum", wrappers=tmp_path).extract(page(CARDS, [1, 2]))
    assert [(p["engine"], p["author"]) for p in posts] == [
        ("Spokeboard", "Moderator"),
        ("Spokeboard", "Senior Member"),
    ]


@pytest.mark.parametrize("theme", [PROSILVER, CARDS])
def test_a_class_that_extends_post_gets_its_own_fields_too(theme, tmp_path):
    path = tmp_path / "riders.yaml"
    path.write_text("classes:\n  Remark:\n    extends: forum.Post\n    properties: {joined: date}")
    posts = read(page(theme, range(1, 5)), ontology=path)
    assert [(p["@type"], p["joined"][:10], p["date"]) for p in posts] == [
        ("Remark", "2009-01-05", post(n)["iso"]) for n in range(1, 5)
    ]


def test_a_class_may_leave_fields_out(tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text("classes:\n  Said:\n    from: forum\n    properties: {body: longtext}")
    (only,) = read(page(PROSILVER, [1]), ontology=path)
    assert [name for name in only if name[0] != "@"] == ["body"]
    assert only["body"] == post(1)["body"]
