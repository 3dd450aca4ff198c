from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import OntologyError
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.values import Context, PropertyReader
from gleanery.values.patterns.matcher import Matcher
from gleanery.values.patterns.passage import Passage

EXAMPLES = Path(__file__).parents[1] / "examples"


def read(ontology, name, text, **options):
    cls = ontology.concrete[0]
    return PropertyReader(ontology, cls, cls.properties[name], **options).read(text, Context())


def values(ontology, name, text):
    return [reading.value for reading in read(ontology, name, text)]


def patterned(pattern, keys="type: text"):
    quoted = pattern.replace("'", "''")
    return parse_ontology(
        "words: {colour: [red, matt black]}\nclasses:\n  A:\n    properties:\n"
        f"      x: {{{keys}, pattern: '{quoted}'}}\n"
        "      n: {type: integer, labels: [count]}\n"
        "      y: {pattern: '{x} again | {y}'}\n"
    )


@pytest.mark.parametrize(
    ("pattern", "keys", "text", "expected"),
    [
        ("wheel", "type: text", "two Wheels!", ["Wheels"]),
        ("колесо", "type: text", "без колёс", ["колёс"]),
        ('"Wheel"', "type: text", "wheel", []),
        ("wi-fi=>WLAN", "type: text", "Wi Fi", ["WLAN"]),
        ("a b | b c d", "type: text", "a b c d", ["b c d"]),
        ("a=>first | a=>second", "type: text", "a", ["first"]),
        ("a b", "type: text", "a, (b)", ["a, (b"]),
        ('a "*" b', "type: text", "a b", []),
        ("{is:colour}=># frame", "type: text", "a Matt Black frame", ["Matt Black"]),
        ("in {is:country}=>#", "type: text", "made in Japan today", ["Japan"]),
        ("{label:n} {x}", "type: integer", "7 of count: 12", [12]),
        ("by {words:2}=>#", "type: text", "by Jean-Luc Roe today", ["Jean-Luc Roe"]),
        ("(size (s|m)+)=>#", "many: true", "size s m, or size m", ["size s m", "size m"]),
        ("from ... {x} km", "type: number", "from here it is 7.5 km", [7.5]),
        ("{x} kg", "unit: g", "5 kg", [5000]),
        ("{x} seats", "type: integer, max: 9", "12 seats", []),
        ("dozen=>12", "type: integer", "a dozen", [12]),
        ("{y} | b", "type: text", "b again", ["b"]),
        ("((a*)*)* b", "type: text", "a " * 3000, []),
        ("(a | a a | {words:2})+ b=>end", "type: text", "a " * 3000 + "b", ["end"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_notation(pattern, keys, text, expected):
    assert values(patterned(pattern, keys), "x", text) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Bands", "GSM 900 / 1800, LTE", ["GSM 900", "GSM 1800", "LTE"]),
        ("Bands", "GSM 900, GSM 1800", ["GSM 900", "GSM 1800"]),
        ("Body", "248.6 x 179.5 x 7 mm", [{"Long": 248.6, "Wide": 179.5, "Thick": 7}]),
        ("Body", "طول: ۲۱۰، عرض: ۱۲۴٫۵، ضخامت: ۸", [{"Long": 210, "Wide": 124.5, "Thick": 8}]),
        ("Body", "24 x 17 x 7", []),
        ("Mass", "477 g", [477]),
        ("Mass", "۳۴۵ گرم", [345]),
        ("Mass", "477", []),
        ("Maker", "نوردا", ["Norda"]),
        ("Model", "Pad 8", ["Pad 8"]),
        ("Panel", "IPS LCD", ["IPS LCD"]),
    ],
)
def test_the_xml_form_reads_the_tablets(name, text, expected):
    assert values(load_ontology(EXAMPLES / "tablets.ontology.xml"), name, text) == expected


def test_a_pattern_fills_another_property():
    (model,) = read(load_ontology(EXAMPLES / "tablets.ontology.xml"), "Model", "Blue-Oak Slate 10")
    assert (model.value, model.fills["Maker"].value) == ("Slate 10", "BlueOak")


def test_a_wrapper_can_name_a_pattern():
    rivers = load_ontology(EXAMPLES / "rivers.ontology.xml")
    assert read(rivers, "RiverName", "کارون: ", pattern="NameThenColon")[0].value == "Karun"
    with pytest.raises(OntologyError, match="did you mean 'NameThenColon'"):
        read(rivers, "RiverName", "Volga:", pattern="NameColon")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("network", "GSM 900/1800", ["GSM 900", "GSM 1800"]),
        ("network", "GSM900, GSM1800", ["GSM 900", "GSM 1800"]),
        ("network", "GSM ۹۰۰ و ۱۸۰۰", ["GSM 900", "GSM 1800"]),
        ("network", "UMTS 900 / 2100 MHz; LTE, 5G", ["UMTS 900", "UMTS 2100", "LTE", "5G"]),
        ("os", "Symbian OS v9.2", ["Symbian 9.2"]),
        ("os", "اندروید ۱۳", ["Android 13"]),
        ("size", "146.3 x 70.9 x 7.6 mm", [{"length": 146.3, "width": 70.9, "thickness": 7.6}]),
        ("size", "14,6х7,1х0,8 см", [{"length": 146, "width": 71, "thickness": 8}]),
        ("size", "۱۰۶ × ۴۴ × ۱۸ میلی‌متر", [{"length": 106, "width": 44, "thickness": 18}]),
        ("weight", "168 g (5.93 oz)", [168]),
        ("brand", "گوشی سامسونگ مدل A54", ["Samsung"]),
        ("display_type", "Super AMOLED, 120Hz", ["Super AMOLED"]),
        ("display_size", "6,1 дюйма", [6.1]),
        ("ringtone", "полифония, MP3", ["Polyphonic", "MP3"]),
        ("battery", "Li-Ion 3900 mAh", [3900]),
        ("talk_time", "Up to 4 h 30 min", [4.5]),
    ],
)
def test_a_phone_has_canonical_values(name, text, expected):
    assert values(load_ontology("phone"), name, text) == expected


def test_a_rule_joins_the_nearest_names_and_gives_its_tree():
    ontology = parse_ontology(
        "classes:\n  Deal:\n    properties: {buyer: text, bought: text}\n"
        "    rules: ['{buyer} ... buy {bought}']"
    )
    passage = Passage("Ash says Oak, a maker, bought Elm, and Fir buys Yew")

    def names(edge, at):
        return [(at + 1, None)] if passage.tokens[at].text.istitle() else []

    first, second = Matcher(ontology.classes["Deal"].rules[0]).find(passage, names)
    assert [(part["match"], part["text"]) for part in first.tree("Deal")["parts"]] == [
        ("{buyer}", "Oak"),
        ("...", "a maker"),
        ("buy", "bought"),
        ("{bought}", "Elm"),
    ]
    assert second.tree("Deal")["text"] == "Fir buys Yew"


PIECES = [
    "a",
    "B",
    "(",
    ")",
    "|",
    "?",
    "*",
    "+",
    "...",
    "=>#",
    '=>"v"',
    "{x}",
    "{y}",
    "{n}",
    '"',
    ",",
    "{words:2}",
]


@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join),
    st.lists(st.sampled_from(["a", "b", "7", ",", "-", "again"]), max_size=8).map(" ".join),
)
def test_any_pattern_is_refused_with_a_place_or_reads_within_the_text(pattern, text):
    try:
        ontology = patterned(pattern, "many: true")
    except OntologyError as error:
        assert str(error).startswith("ontology:5:")
        return
    assert all(0 <= found.start < found.end <= len(text) for found in read(ontology, "x", text))
