"""What hand-written wrappers read, in the positional form and with finds."""

import pickle
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.documents import Document
from gleanery.errors import InputError, WrapperError
from gleanery.ontology import parse_ontology
from gleanery.records import properties_of
from gleanery.wrappers.digests import digest_of, digest_of_finds
from gleanery.wrappers.positional.untyped import text_ontology
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.wdml.elements import MAX_NESTING
from gleanery.wrappers.wdml.reader import read_wdml
from gleanery.wrappers.wdml.writer import write_wdml

FORUM = parse_ontology("""
classes:
  Post:
    properties:
      author: {required: true}
      board: text
      engine: text
      date: date
      link: url
      tags: {many: true}
      body: longtext
      quotes: {type: Quote, many: true}
  Quote: {abstract: true, properties: {author: text, text: longtext}}
""")
NOON = datetime(2024, 5, 1, 12, tzinfo=UTC)


def replay(content, html, ontology=None):
    wrappers = read_wdml(f'<WDML><wrapper id="w">{content}</wrapper></WDML>', "w.wdml")
    page = Document("p.html", html.encode(), "https://f.example/t/1", fetched_at=NOON)
    return Replayer(wrappers[0], ontology or text_ontology(wrappers)).replay(page)


def values(content, html, ontology=None):
    if (found := replay(content, html, ontology)) is None:
        return None
    return [{k: v for k, v in properties_of(r).items() if v} for r in found.records()]


def holds(tag, bind, cardinality="1"):
    return (
        f'<element name="{tag}" cardinality="{cardinality}">'
        f'<elements><text bind="{bind}"/></elements></element>'
    )


def body(steps):
    return f"<htmlbody>{steps}</htmlbody>"


X = holds("b", "R.x")


@pytest.mark.parametrize(
    ("steps", "html", "expected"),
    [
        (X, "<strong>1</strong>", ["1"]),
        (holds("H2", "R.x"), " <!-- note --> <h5>1</h5>\n", ["1"]),
        (X, "<i>1</i>", None),
        (X, "<b>1</b><hr>", None),
        (X + "<skip/>", "<b>1</b><hr>more", ["1"]),
        ('<element name="b"/>' + X, "<b>1</b><b>2</b><b>3</b>", ["3"]),
        ('<element name="*"/>' + X + "<skip/>", "<p>1</p><b>2</b><hr>", ["2"]),
        ('<element name="hr" cardinality="2;"/>' + X, "<hr><b>1</b>", None),
        ('<element name="hr" cardinality=";1"/>' + X, "<hr><hr><b>1</b>", None),
        ("<text>Net  weight:</text>" + X, "Net\nweight: <b>1</b>", ["1"]),
        ("<text>Weight:</text>" + X, "Height: <b>1</b>", None),
        (f'<record bind="R">{X}</record>', "<b>1</b><b>2</b>", ["1", "2"]),
        (
            f'<record bind="R">{X}</record><element name="b" cardinality="1"/>',
            "<b>1</b><b>2</b>",
            ["1"],
        ),
        (
            f'<record bind="R">{holds("b", "R.x", ";1")}</record><skip/>',
            "<b>1</b><b>2</b><hr>",
            ["1", "2"],
        ),
        (
            f'<record bind="R"><choice>{X}{holds("u", "R.x")}</choice></record>',
            "<u>1</u><b>2</b>",
            ["1", "2"],
        ),
        (
            f'<record bind="R"><elements cardinality="0;1"><text>new</text><element name="hr"/>'
            f"</elements>{X}</record>",
            "<b>1</b>new<hr><b>2</b>",
            ["1", "2"],
        ),
        (
            '<element name="table"><elements><record bind="R"><element name="tr" cardinality="1">'
            f"<elements>{holds('td', 'R.x')}</elements></element></record></elements></element>",
            "<table><tr><td>1<tr><td>2</table>",
            ["1", "2"],
        ),
        (
            '<element name="b"><attribute name="class" value="ad"/></element>' + X + "<skip/>",
            '<b class="ad">1</b><b class="x">2</b><b>3</b>',
            ["2"],
        ),
    ],
)
def test_a_positional_pattern_takes_what_it_spells_out(steps, html, expected):
    assert values(body(steps), html) == (expected and [{"x": x} for x in expected])


patterns = st.recursive(
    st.sampled_from("pu").map(lambda tag: ("element", f'name="{tag}"', "", tag)),
    lambda inner: st.tuples(
        st.sampled_from([("elements", ""), ("choice", "|")]),
        st.lists(
            st.tuples(inner, st.sampled_from(["1;1", "0;1", "0;", "2;3"])), min_size=1, max_size=3
        ),
    ).map(
        lambda made: (
            made[0][0],
            "",
            "".join(f'<{t} {a} cardinality="{c}">{x}</{t}>' for (t, a, x, _), c in made[1]),
            made[0][1].join(f"(?:{p[3]}){{{c.replace(';', ',')}}}" for p, c in made[1]),
        )
    ),
    max_leaves=5,
)


@given(patterns, st.lists(st.text("pu", max_size=6), min_size=4, max_size=4))
def test_a_pattern_matches_what_a_regular_expression_would(pattern, pages):
    tag, attributes, content, expression = pattern
    steps = body(f'<{tag} {attributes} cardinality="1">{content}</{tag}>')
    for tags in pages:
        html = "<body>" + "".join(f"<{tag}></{tag}>" for tag in tags)
        assert (replay(steps, html) is not None) == bool(re.fullmatch(expression, tags))


def test_nested_repetitions_do_not_blow_up():
    steps = '<elements cardinality="0;">' * 20 + '<element name="hr"/>' + "</elements>" * 20
    assert values(body(steps + X), "<hr>" * 1000) is None
    assert values(body(steps + X), "<hr>" * 1000 + "<b>1</b>") == [{"x": "1"}]


def test_cardinalities_that_multiply_are_refused():
    with pytest.raises(WrapperError, match="leave the large maximum open"):
        replay(body('<elements cardinality="999">' * 5 + "</elements>" * 5), "")


def test_a_page_that_takes_too_many_tries_is_passed_over(monkeypatch):
    monkeypatch.setattr("gleanery.wrappers.positional.matcher.MAX_TRIES", 1000)
    with pytest.raises(InputError, match="tries"):
        replay(body('<element name="hr" cardinality=";40"/>' * 40 + X), "<hr>" * 100)


def test_the_deepest_pattern_allowed_can_be_used():
    depth = MAX_NESTING - 4
    content = body('<element name="div">' * depth + '<text bind="R.x"/>' + "</element>" * depth)
    assert values(content, "<div>" * depth + "1") == [{"x": "1"}]
    wrappers = read_wdml(f'<WDML><wrapper id="w">{content}</wrapper></WDML>', "w")
    assert read_wdml(write_wdml(wrappers), "w") == wrappers


def test_positional_records_have_headings_parts_lists_and_finds():
    post = (
        '<element name="a" cardinality="1"><attribute name="href" bind="Post.link"/>'
        '<elements><text bind="Post.author"/></elements></element>'
        f'{holds("u", "Post.tags", "0;")}<record bind="Quote">{holds("q", "Quote.text")}</record>'
        '<element name="p"/><field bind="Post.body"><find select="p"/></field>'
    )
    board = f'{holds("h2", "Post.board")}<record bind="Post">{post}</record>'
    steps = f'<elements cardinality="1;">{board}</elements>'
    html = (
        '<h2>Bikes</h2><a href="#1">Ann</a><u>red</u><u>old</u><q>Why?</q><p>It <b>rolls</b></p>'
        '<h2>Boats</h2><a href="#2">Bob</a>'
    )
    assert values(body(steps), html, FORUM) == [
        {
            "author": "Ann",
            "board": "Bikes",
            "link": "https://f.example/t/1#1",
            "tags": ["red", "old"],
            "body": "It rolls",
            "quotes": [{"author": None, "text": "Why?"}],
        },
        {"author": "Bob", "board": "Boats", "link": "https://f.example/t/1#2"},
    ]


POSTS = """<page><record bind="Post" select=".post">
  <field bind="Post.author"><find select=".name"/><find label="Guest"/></field>
  <field bind="Post.engine" value="Chatter"/>
  <field bind="Post.date"><find select="time"/></field>
  <field bind="Post.body"><find select=".text" without="blockquote, .signature"/></field>
  <record bind="Post.quotes" select="blockquote">
    <field bind="Post.quotes.author"><find select="cite" suffix=" wrote:"/></field>
    <field bind="Quote.text"><find without="cite"/></field>
  </record>
</record></page>"""
THREAD = """<div class="post"><b class="name">Ann</b><time>2 hours ago</time><div class="text">
<blockquote><cite>Bob wrote:</cite>Does it roll?</blockquote><p>It does.</p><p>Far.</p>
<p class="signature">Ride on</p></div></div>
<div class="post"><i>Guest:</i> Cy</div><div class="post"></div>"""


def test_finds_read_a_body_without_its_quotes_and_a_constant():
    first, second = values(POSTS, THREAD, FORUM)
    assert first.pop("date").startswith("2024-05-01T10:00")
    assert first == {
        "author": "Ann",
        "engine": "Chatter",
        "body": "It does.\nFar.",
        "quotes": [{"author": "Bob", "text": "Does it roll?"}],
    }
    assert second == {"author": "Cy", "engine": "Chatter"}


def test_with_no_ontology_values_are_text_and_a_constant_makes_no_record():
    first, _ = values(POSTS, THREAD)
    assert first["date"] == "2 hours ago"
    assert first["quotes"] == [{"author": "Bob", "text": "Does it roll?"}]


def test_a_relative_date_keeps_its_precision_out_of_print():
    record = replay(POSTS, THREAD, FORUM).records()[0]
    assert record.evidence["date"][0].precision == 3600
    assert "precision" not in str(record.to_dict(evidence=True))


def test_records_come_from_a_list_in_embedded_json():
    content = """<page><record bind="R" data="state" path="items">
      <field bind="R.x"><find data="state" path="name"/></field></record></page>"""
    html = '<p><script>state = {"items": [{"name": "a"}, 7, {"name": "b"}]}</script>'
    assert values(content, html) == [{"x": "a"}, {"x": "b"}]


@pytest.mark.parametrize(
    "offer",
    ['{"price": 12.5, "priceCurrency": "GBP"}', '{"price": {"value": 12.5, "currency": "GBP"}}'],
)
def test_an_embedded_price_has_its_currency(offer):
    mug = parse_ontology("classes: {Mug: {properties: {price: money}}}")
    field = '<field bind="Mug.price"><find data="#offer" path="price"/></field>'
    html = f'<script id="offer" type="application/json">{offer}</script>'
    found = values(f'<page><record bind="Mug">{field}</record></page>', html, mug)
    assert found == [{"price": {"amount": 12.5, "currency": "GBP"}}]


def test_the_digests_that_wrappers_store_stay_as_they_are():
    field = '<field bind="R.x"><find select="b" label="Price" reach="2"/></field>'
    page = f'<page><mark select="h1"/><record bind="R">{field}</record></page>'
    (wrapper,) = read_wdml(f'<WDML><wrapper id="w">{page}</wrapper></WDML>', "w.wdml")
    assert (digest_of(wrapper), digest_of_finds(wrapper.records[0].fields[0])) == (
        "1787b141",
        "29f307ac",
    )


@pytest.mark.parametrize("padding", [0, 100_000])
def test_a_selector_gives_each_record_its_own_first_match_on_a_page_of_any_size(padding):
    """On a page that is mostly its list, the selector is run once for all the records."""
    rule = '<record bind="Post" select="li"><field bind="Post.author"><find select="ul b"/></field>'
    html = (
        f"<b>none</b><!--{' ' * padding}--><ul><li><ol><li><b>Ann</b><li><b>Bo</b></ol><b>Cy</b>"
        "<li>nobody<li><i><b>Di</b></i><b>Ed</b></ul>"
    )
    found = values(f"<page>{rule}</record></page>", html, FORUM)
    assert [record["author"] for record in found] == ["Ann", "Ann", "Bo", "Di"]


def test_evidence_is_the_same_before_and_after_a_record_travels():
    fields = '<field bind="Post.author"><find select="b"/></field>'
    fields += '<field bind="Post.date"><find select="i"/></field>'
    html = "<p><b>Ann</b><i>Posted 3 May 2021</i>" * 2
    found = replay(f'<page><record bind="Post" select="p">{fields}</record></page>', html, FORUM)
    assert found.drafts[0].sightings["date"].texts == ["Posted 3 May 2021"]
    looked_at, untouched = found.records()
    [date] = pickle.loads(pickle.dumps(untouched)).evidence["date"]
    assert (date.text, date.context) == ("3 May 2021", "Posted 3 May 2021")
    assert untouched.evidence == looked_at.evidence


def test_comments_in_a_table_neither_hide_a_heading_nor_are_one():
    field = '<field bind="Post.author"><find take="heading"/></field>'
    field += '<field bind="Post.date"><find select="i"/></field>'
    row = "<tr class=post><td><i>3 May 2021</i><td>x</tr>"
    html = f"<table><tr><!--group--><td colspan=2>Ann</tr>{row}<tr><!--none--></tr>{row}</table>"
    rule = f'<page><record bind="Post" select=".post">{field}</record></page>'
    assert [record["author"] for record in values(rule, html, FORUM)] == ["Ann", "Ann"]
