"""JSON and XML replies as documents."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.ontology import Property
from gleanery.values.dates import read_dates
from gleanery.values.reading import Context
from gleanery.wrappers.page.text import text_of
from tests.commands import run

ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><entry>{}</entry></feed>'


def reply(content, name="reply"):
    text = content if isinstance(content, str) else json.dumps(content)
    return Document(name, text.encode())


def texts(content, key):
    return [text_of(node) for node in reply(content).tree.css(f'[data-key="{key}"]')]


def test_the_shape_that_stored_wrappers_select_by():
    document = reply('{"items": [{"name": "A <&> B", "price": 34.50, "new": true, "old": null}]}')
    assert document.is_data
    assert document.tree.body.html == (
        '<body data-reply="json"><div data-key="items"><div data-item="">'
        '<div data-key="name">A &lt;&amp;&gt; B</div><div data-key="price">34.50</div>'
        '<div data-key="new">true</div><div data-key="old"></div></div></div></body>'
    )
    document = reply('<?xml version="1.0"?><a xmlns:g="u:g"><g:price g:in="USD">3</g:price></a>')
    assert document.tree.body.html == (
        '<body data-reply="xml"><div data-key="a"><div data-key="g:price">3'
        '<div data-key="@g:in">USD</div></div></div></body>'
    )


@pytest.mark.parametrize(
    "members",
    [
        {"17": {"name": "a"}},
        {"2024-03-05": [1], "2024-03-06": [2]},
        {"AUD": 1.47, "BGN": 1.95},
        {"usd": 1, "eur": 2, "gbp": 3, "jpy": 4, "rub": 5},
        {"9de32fe5-668d-41ff-92c4-457057eab804": {"name": "a"}},
        {"oslo": {"id": "oslo", "size": 1}},
        {name: {"name": "a", "size": 1} for name in ("oslo", "bergen", "trondheim")},
    ],
)
def test_an_object_keyed_by_ids_is_a_list(members):
    assert texts({"all": members}, "@key") == list(members)


@pytest.mark.parametrize(
    "members",
    [
        {"ID": 1, "NAME": "a", "PRICE": 2},
        {"SKU": "a", "EAN": "b", "URL": "c"},
        {"min": 1, "max": 2, "avg": 3, "sum": 4},
        {"address1": "a", "address2": "b", "pm10": 3},
        {size: {"url": "u", "width": 1} for size in ("small", "medium", "large")},
        {f"field_{c}": {"type": "literal", "value": c} for c in "abcdefgh"},
    ],
)
def test_a_record_is_not(members):
    assert texts([members], "@key") == []


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ('{"t": "<p>One <b>two</b></p><p>3<script>x</script></p>"}', "One two\n3"),
        ('{"t": "St Mary&#8217;s ?a=1&copy=2"}', "St Mary’s ?a=1&copy=2"),
        ('{"t": "List<a> if x<b"}', "List<a> if x<b"),
        ('{"t": 1e-05}', "0.00001"),
        ('{"t": 12345678901234567890123}', "12345678901234567890123"),
        ('{"d": "[{\\"t\\": 5}]"}', "5"),
        ('{"u": 1}\n{"t": 2}\n', "2"),
        (')]}\',\n{"t": 1}', "1"),
        ('\ufeffshow({"t": "<p>x</p>"});\n', "x"),
        ("\n<?xml version='1.0'?><rss><t>&lt;p&gt;a&lt;/p&gt;b&nbsp;c</t></rss>", "a\nb\xa0c"),
        ("<offers><t><![CDATA[<p>a</p>]]></t></offers>", "a"),
        ("<offers><t>a <em>b</em> c</t></offers>", "a b c"),
    ],
)
def test_a_value_is_its_plain_text(content, shown):
    assert texts(content, "t") == [shown]


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("<title>Use &lt;b&gt;x&lt;/b&gt; &amp;amp;</title>", "Use <b>x</b> &amp;"),
        ('<title type="html">A &amp;lt; B</title>', "A < B"),
        (
            '<title type="xhtml"><h:div xmlns:h="u:h"><h:p>1</h:p><h:p>5</h:p></h:div></title>',
            "1\n5",
        ),
    ],
)
def test_atom_says_what_its_texts_are(title, shown):
    assert texts(ATOM.format(title), "title") == [shown]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": [1, 2', "line 1, column 12: malformed JSON: it is cut short"),
        ('{"a": 1,\n oops}', "line 2, column 2: malformed JSON: expecting property name"),
        ('{"a":' * 150 + "1" + "}" * 150, "more than 100 deep"),
        ('{"a":' * 100_000, "more than 100 deep"),
        ("[" + "[]," * 1_000_001 + "[]]", "more than 1,000,000 values"),
        ("[" * 100_000, "more than 100 deep"),
        ("{'a': 1}", "line 1, column 2: malformed JSON"),
        ("<r>" + "<x/>" * 1_000_001, "more than 1,000,000 values"),
        ("<rss><a></rss>", "line 1: malformed XML"),
        ("<rss>" + "<x>" * 5000, "more than 100 deep"),
        ('<!DOCTYPE r [<!ENTITY e "x">]><rss>&e;</rss>', "entit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_reply_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        _ = reply(content, "reply.json").tree


@pytest.mark.parametrize(
    ("number", "moment"),
    [
        ("1709640000", "2024-03-05T12:00:00+00:00"),
        ("1709640000123", "2024-03-05T12:00:00+00:00"),
        ("1709640000.25", "2024-03-05T12:00:00+00:00"),
        ("946684800", "2000-01-01T00:00:00+00:00"),
        ("/date(1709640000000+0100)/", "2024-03-05T12:00:00+00:00"),
    ],
)
def test_a_unix_time_is_a_date(number, moment):
    readings = read_dates(Property("start", "date"), number, number, Context(in_data=True))
    assert [reading.value for reading in readings] == [moment]


def test_a_bad_reply_is_named_and_the_others_are_read(tmp_path):
    names = ["Steel kettle", "Glass teapot", "Bamboo tray", "Linen towel"]
    items = [{"name": name, "price": f"${n + 11}.50"} for n, name in enumerate(names)]
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/good.json").write_text(json.dumps({"items": items}))
    (tmp_path / "shop/cut.json").write_text(json.dumps({"items": items})[:50])
    (tmp_path / "o.yaml").write_text("classes: {Item: {properties: {name: title, price: money}}}")
    done = run("extract", "o.yaml", "shop", "--format", "jsonl", cwd=tmp_path)
    assert [json.loads(line)["name"] for line in done.stdout.splitlines()] == names
    assert "cut.json: line 1, column" in done.stderr


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(_VALUES)
def test_no_text_becomes_an_element(value):
    tags = {node.tag for node in reply({"all": value}).tree.body.css("*")}
    assert tags <= {"body", "div", "br"}


@pytest.mark.parametrize("columns", [["name", "seats"], [{"title": "name"}, {"title": "seats"}]])
def test_a_tables_rows_take_the_names_of_its_columns(columns):
    table = {"columns": columns, "data": [["Blue Hall", 300], ["Old Mill", 80]]}
    assert texts(table, "seats") == ["300", "80"]
    assert texts(table | {"data": [["Blue Hall", 300, 2]]}, "seats") == []


def test_html_keeps_its_markup_only_where_it_is_a_lists_entries():
    entries = "".join(f'<div class="card n{n}"><h3>Hall {n}</h3></div>' for n in (1, 2))
    document = reply({"html": f"<div>{entries}<script>go()</script></div>"})
    assert [text_of(node) for node in document.tree.css(".card h3")] == ["Hall 1", "Hall 2"]
    assert b"go()" not in document.markup
    assert not reply({"text": "<h3>Hall</h3><p>Old.</p>"}).tree.css("h3")
