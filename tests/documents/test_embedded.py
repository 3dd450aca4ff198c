import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.documents import Document
from gleanery.documents.embedded.literals import LiteralReader
from gleanery.documents.embedded.scripts import Block, blocks

BIKE = '{"@type": "Product", "name": "Fjord"}'


def page(markup):
    return Document("a.html", markup.encode())


def linked(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (BIKE, "Fjord"),
        (f"<!-- {BIKE} -->", "Fjord"),
        (f"//<![CDATA[\n{BIKE};\n//]]>", "Fjord"),
        (f"/*<![CDATA[*/[{BIKE}]/*]]>*/", "Fjord"),
        (f'{{"@type": "WebSite"}} {BIKE}', "Fjord"),
        (f'{{"@graph": [{{"@type": "WebSite"}}, {BIKE},],}}', "Fjord"),
        (f'{{"@graph": {{"3": {BIKE}}}}}', "Fjord"),
        (f'{{"@type": "WebPage", "mainEntity": {BIKE}}}', "Fjord"),
        (BIKE.replace('"', "&quot;"), "Fjord"),
        (BIKE.replace('"', "'"), "Fjord"),
        (BIKE.replace(",", "\n"), "Fjord"),
        (BIKE.replace(",", ', "price": , // none\n'), "Fjord"),
        (BIKE.replace('"Product"', '["Vehicle", "https://schema.org/Product"]'), "Fjord"),
        (BIKE.replace("Fjord", "Fjord\n3 \\'pro\\'"), "Fjord\n3 'pro'"),
        (BIKE.replace("Fjord", 'Fjord 28" "Pro", red'), 'Fjord 28" "Pro", red'),
        (BIKE.replace("Fjord", "A &amp;amp; B&#39;s ?a&copy=1"), "A & B's ?a&copy=1"),
    ],
)
def test_json_ld_in_every_broken_form(text, name):
    document = page(linked('{"@type": "Product", "name": "cut') + linked(text) + linked("null"))
    assert [block.data["name"] for block in blocks(document, "ld:Product")] == [name]


@pytest.mark.parametrize("kind", ["Application/LD+JSON", "application/ld&#x2B;json; charset=utf-8"])
def test_the_scripts_type_as_servers_write_it(kind):
    assert blocks(page(f"<SCRIPT a='>' TYPE='{kind}'>{BIKE}</SCRIPT >"), "ld:Product")


def test_references_are_followed_one_level_across_scripts():
    recipe = {"@type": "Recipe", "@id": "#r", "name": "Soup", "author": [{"@id": "#a"}]}
    author = {"@type": "Person", "@id": "#a", "name": "Cook", "wrote": {"@id": "#r"}}
    document = page(linked(json.dumps(recipe)) + linked(json.dumps(author)))
    assert blocks(document, "ld:Recipe")[0].data["author"] == [author]


@pytest.mark.parametrize(
    ("script", "name", "data"),
    [
        ('window.state = {"a": [1, 2.5]};', "window.state", {"a": [1, 2.5]}),
        (r'state = {"a": "cut \ud83d"}', "state", {"a": "cut \ufffd"}),
        ('window["state"]={a:!0,b:!1}', "window.state", {"a": True, "b": False}),
        (
            "var meta = {id: 007, 'b': 'it\\'s', /* c */ d: -.5,}",
            "meta",
            {"id": "007", "b": "it's", "d": -0.5},
        ),
        ("dataLayer.push({a: f(1, {b: 2}), c: 'x' + y, d() {}, e: 1})", "dataLayer.push", {"e": 1}),
        ("gtag('event', 'view', {items: [x, `a`, `${b}`]})", "gtag", {"items": [None, "a", None]}),
        (r"""app = JSON.parse('{\"a\":\"\u0416\ud83d\udeb2\x21\"}')""", "app", {"a": "Ж🚲!"}),
        ("// var meta = {a: 0}\n/* meta = {a: 1} */ var meta = {a: 2}", "meta", {"a": 2}),
        ("if (meta == {a: 1}) t = {a: 1}; meta = {a: 2}; other = {a: ", "meta", {"a": 2}),
    ],
)
def test_data_in_code(script, name, data):
    markup = f"<script>{script}</script>"
    assert blocks(page(markup)) == blocks(page(markup), name) == [Block(name, data)]


def test_blocks_come_in_page_order_and_only_from_live_scripts():
    document = page(
        '<script id="__NEXT_DATA__" type="application/json">{"props": 1}</script>'
        f"<!-- {linked(BIKE)} --><script type=text/template>shown = {{a: 1}}</script>"
        f'<script>state = [1]</script>{linked(BIKE)}<script type="application/json">[2]</script>'
    )
    assert [b.name for b in blocks(document)] == ["#__NEXT_DATA__", "state", "ld:Product", "#"]
    assert blocks(document, "#__NEXT_DATA__")[0].data == {"props": 1}


@pytest.mark.parametrize("depth", [400, 50_000])
def test_bottomless_data_is_passed_over(depth):
    deep = '{"@type":"A","mainEntity":' * depth + "1" + "}" * depth
    assert blocks(page(linked(deep) + f"<script>state = {deep}</script>")) == []


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**17), 10**17) | st.floats(-1e30, 1e30) | st.text(),
    lambda values: st.lists(values) | st.dictionaries(st.text(min_size=1), values),
    max_leaves=8,
)


@given(VALUES, st.booleans())
def test_the_lenient_reader_agrees_with_json(value, escaped):
    assert LiteralReader(json.dumps([value], ensure_ascii=escaped)).read(0) == [value]


PIECES = [
    *"{}[]()\"'`,:\\/*=\n1",
    "state",
    "JSON.parse(",
    '"@type"',
    '"@id"',
    '"@graph"',
    "\\ud800",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_script_gives_only_data_that_can_be_written(text):
    for block in blocks(page(linked(f"{{{text}") + f"<script>state = {text}</script>")):
        assert json.dumps(block.data, ensure_ascii=False).encode()
