"""WDML files: nothing is lost in writing, and a fault is named with its line."""

from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from gleanery.errors import WrapperError
from gleanery.ontology import parse_ontology
from gleanery.values import Conventions
from gleanery.wrappers import model
from gleanery.wrappers.finds import Find
from gleanery.wrappers.positional.untyped import text_ontology
from gleanery.wrappers.profiles import Profile, Taught
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.wdml.grammar import settings_of
from gleanery.wrappers.wdml.reader import read_wdml, read_wdml_file
from gleanery.wrappers.wdml.schema import XSD, schema_text
from gleanery.wrappers.wdml.writer import write_wdml

RIVERS = (Path(__file__).parents[1] / "examples" / "rivers.wdml").read_text(encoding="utf-8")
SCHEMA = etree.XMLSchema(etree.parse(XSD))

texts = st.text("ab Яک\"'<>&]\\\t\n\r.-", min_size=1, max_size=8)
trimmed = texts.map(str.strip).filter(bool)
names = st.text("abЯ_", min_size=1, max_size=4)
selectors = st.sampled_from(
    ["h1", 'a[rel="next"] > b', "[title='it\"s']", ".цена a b c d, #x a b > c d"]
)
cardinalities = st.sampled_from([(0, None), (1, 1), (0, 1), (2, 5), (3, None), (0, 0)])
KINDS = {
    "text": texts,
    "css": selectors,
    "integer": st.integers(0, 999),
    "count": st.integers(1, 9),
    "number": st.floats(allow_nan=False, allow_infinity=False),
    "share": st.floats(0, 1),
    "boolean": st.booleans(),
    "cardinality": cardinalities.map(lambda pair: model.Cardinality(*pair)),
    "list": st.lists(texts | st.just(""), max_size=3).map(tuple),
}


def some(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=2).map(tuple)


def made(cls, **given):
    """Any instance, with each plain field either left at its default or filled in."""
    for name, setting in settings_of(cls, but=tuple(given)).items():
        values = st.sampled_from(setting.choices) if setting.choices else KINDS[setting.kind]
        given[name] = values if setting.required else st.just(setting.default) | values
    return st.builds(cls, **given)


def named(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=2, unique_by=lambda x: x.name).map(tuple)


NO_START = dict.fromkeys(["label", "column", "row", "cell", "data", "address"], st.none())
NO_START |= dict.fromkeys(["section", "reach", "path", "regex"], st.none())
NO_START["take"] = st.sampled_from([None, "own", "words"])
finds = st.one_of(
    made(Find, **NO_START | start)
    for start in (
        {},
        {"label": texts, "section": texts, "reach": st.integers(0, 5)},
        {"data": texts, "path": texts},
        {"column": texts},
        {"address": texts},
        {"row": texts},
        {"cell": st.integers(1, 9), "regex": st.just(r"<(\d+)&")},
        {"select": selectors, "take": st.just("above")},
    )
)
specs = made(
    model.Field,
    name=names,
    finds=some(finds, 1),
    spare=st.none() | finds,
    conventions=made(Conventions),
    profile=st.none() | made(Profile),
)


def rules(parts):
    common = {"name": names, "fields": named(specs, 1), "parts": parts}
    none = st.none()
    return (
        made(model.RecordRule, data=none, path=none, by=none, **common)
        | made(model.RecordRule, data=none, path=none, select=selectors, **common)
        | made(model.RecordRule, select=none, by=none, data=texts, **common)
    )


binds = st.none() | st.just("A.b")
steps = st.recursive(
    st.just(model.Skip()) | made(model.Text, literal=st.none() | trimmed, bind=binds),
    lambda inner: (
        made(model.Element, attributes=some(made(model.Attribute, bind=binds)), steps=some(inner))
        | made(model.Group, steps=some(inner))
        | made(model.Choice, steps=some(inner, 1))
    ),
    max_leaves=4,
)
runs = made(model.Run, name=names, steps=some(steps), fields=named(specs))
optional = st.none() | trimmed
wrappers = made(
    model.Wrapper,
    records=some(rules(some(rules(st.just(())))), 1),
    marks=some(selectors),
    resources=st.builds(model.Resources, some(trimmed), some(trimmed)),
    cut=st.none() | made(model.Cut, landmarks=some(made(model.Landmark, text=trimmed))),
    body=st.none() | st.builds(model.Group, some(steps | runs)),
    output=st.none()
    | made(model.Output, destination=optional, schema=optional, connection=optional),
    taught=some(made(Taught)),
)


@settings(max_examples=60)
@given(wrappers, optional)
def test_writing_and_reading_loses_nothing(wrapper, ontology):
    text = write_wdml([wrapper], ontology)
    assert read_wdml_file(text, "w.wdml") == model.WrapperFile((wrapper,), ontology)
    SCHEMA.assertValid(etree.fromstring(text))


def test_the_shipped_schema_is_current():
    assert XSD.read_bytes() == schema_text(), "run: python -m gleanery.wrappers.wdml.schema"


@pytest.mark.parametrize(
    ("cls", "element"),
    [(Find, "find"), (Conventions, "field"), (Profile, "profile"), (Taught, "taught")],
)
def test_the_schema_knows_every_attribute(cls, element):
    known = etree.parse(XSD).xpath("/*/*[@name=$name]/*/@name", name=element)
    assert {field.name for field in fields(cls)} <= set(known)


def test_the_schema_tells_a_sound_wrapper_from_a_faulty_one():
    assert SCHEMA.validate(etree.fromstring(RIVERS))
    assert not SCHEMA.validate(
        etree.fromstring(RIVERS.replace('cardinality="1"', 'cardinality="x"'))
    )


def test_a_learned_file_has_only_what_it_needs():
    price = model.Field("price", (Find(select='p[itemprop="price"] > b'),))
    text = write_wdml([model.Wrapper("shop", (model.RecordRule("Bike", (price,)),))], "bike.yaml")
    advice, _, rest = text.decode().partition("-->\n")
    assert 'pinned="true"' in advice
    assert rest.splitlines()[:6] == [
        '<WDML version="2" ontology="bike.yaml">',
        '  <wrapper id="shop">',
        "    <page>",
        '      <record bind="Bike">',
        '        <field bind="Bike.price">',
        """          <find select='p[itemprop="price"] > b'/>""",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        RIVERS.encode("utf-8-sig"),
        RIVERS.replace("\n", "\r\n").encode(),
        RIVERS.replace('"1.0"', '"1.0" encoding="utf-8"').encode("utf-16"),
        RIVERS.replace("htmlbody", "HtmlBody").replace("cardinality", "Cardinality").encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(saved):
    assert read_wdml(saved, "w") == read_wdml(RIVERS, "w")


ONTOLOGY = parse_ontology("classes: {Bike: {properties: {name: title, price: money}}}")
FIND = '<page><record bind="Bike"><field bind="Bike.name">\n{}</field></record></page>'
FIELD = '<page><record bind="Bike">\n{}</record></page>'
BODY = "<htmlbody>\n{}</htmlbody>"


@pytest.mark.parametrize(
    ("frame", "fault", "message"),
    [
        (FIND, "<fnd/>", "<field> cannot hold <fnd>; did you mean 'find'?"),
        (FIND, '<find selct="h1"/>', "unknown attribute 'selct'; did you mean 'select'?"),
        (FIND, '<find select="h1["/>', "is not a CSS selector"),
        (FIND, '<find select="//h1"/>', "is XPath; write CSS"),
        (FIND, '<find select="a::attr(href)"/>', 'use attribute="href"'),
        (FIND, '<find select="a b c d e ~ f:has(g h)"/>', "join some with '>'"),
        (FIELD, '<field bind="Bike.@type" value="a"/>', "gleanery's own"),
        (FIELD, '<record bind="a">' * 6 + "</record>" * 6, "nested more than 5 deep"),
        (FIND, '<find select="b:not(i" label="a"/>', "close it"),
        (FIND, '<find take="lines"/>', "did you mean 'line'?"),
        (FIND, '<find index="0"/>', "whole number of 1 or more"),
        (FIND, '<find path="a.b"/>', "path means nothing without data"),
        (FIND, '<find label="a" data="b"/>', "make it two finds"),
        (FIND, "<find>h1</find>", "holds the text 'h1'"),
        (FIND, "<find>", "malformed XML"),
        (FIELD, '<find select="h1"/>', "it belongs in <field>"),
        (FIELD, "<field/>", "needs the attribute 'bind'"),
        (FIELD, '<field bind="Bike.name"/>', "no way to its value"),
        (FIELD, '<field bind="Bike.prise"><find/></field>', "did you mean 'price'?"),
        (FIELD, '<field bind="Car.name"><find/></field>', "write 'Bike.name'"),
        (FIELD, '<field bind="price" value="dear"/>', "is no value of Bike.price"),
        (FIELD, '<field bind="name" value="a"/><field bind="name" value="b"/>', "already a field"),
        (FIELD, '<field bind="name" value="a" filled="nan"/>', "from 0 to 1"),
        (FIELD, '<record bind="price"><field bind="a" value="b"/></record>', "has no parts"),
        (BODY, '<element name="b" cardinality="1-2"/>', "write n, min;max"),
        (BODY, '<element name="b" cardinality="3;1"/>', "did you mean '1;3'?"),
        (BODY, '<record bind="Bike"><record bind="Bike"/></record>', "Bike is nested in itself"),
        (BODY, '<record bind="Bik"/>', "no class 'Bik'; did you mean 'Bike'?"),
        (BODY, '<text bind="name"/>', "write 'Class.property'"),
        (BODY, '<text bind="Bike.name" pattern="P"/>', "has no pattern 'P'"),
        (BODY, "<elements>" * 200 + "</elements>" * 200, "nested more than"),
        ("\n{}", '<output type="csv"/>', "use one of: xml, owl, database"),
    ],
)
def test_a_fault_gives_its_line_and_a_way_out(frame, fault, message):
    text = f'<WDML>\n<wrapper id="w">{frame.format(fault)}</wrapper></WDML>'
    with pytest.raises(WrapperError) as raised:
        Replayer(read_wdml(text, "w.wdml")[0], ONTOLOGY)
    assert str(raised.value).startswith("w.wdml:3: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<WDML version="3"><future/></WDML>', "WDML version 3.*upgrade"),
        ("<html/>", "not a wrapper"),
        ("<WDML/>", "no wrapper in it"),
        ("", "malformed XML"),
        ('<!DOCTYPE WDML [<!ENTITY e SYSTEM "secret.txt">]><WDML>&e;</WDML>', "never expanded"),
    ],
)
def test_a_file_that_is_no_wrapper_of_ours_is_refused(text, message):
    with pytest.raises(WrapperError, match=f"^w.wdml:1: .*{message}"):
        read_wdml(text, "w.wdml")


@given(st.lists(st.tuples(st.integers(0, len(RIVERS)), st.integers(0, 12), texts), max_size=3))
def test_a_damaged_file_is_read_or_refused_with_its_place(damage):
    text = RIVERS
    for at, length, insert in damage:
        text = text[:at] + insert + text[at + length :]
    try:
        read = read_wdml(text, "w.wdml")
    except WrapperError as error:
        assert str(error).startswith("w.wdml:")
    else:
        assert Replayer(read[0], text_ontology(read)).wrapper.id
