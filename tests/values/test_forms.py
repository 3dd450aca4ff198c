"""Reading by a known form gives just what the recogniser gives."""

import random
import re
from urllib.parse import urljoin

import pytest

from gleanery.ontology import parse_ontology
from gleanery.values import Context, Conventions, FormReader, PropertyReader

ONTOLOGY = parse_ontology("""
classes:
  Thing:
    properties:
      price: money
      old_price: money
      balance: money
      count: integer
      rating: number
      weight: {type: quantity, unit: kg}
      storage: {type: quantity, unit: GB}
      age: {type: quantity, unit: s}
      warmth: {type: quantity, unit: °C}
      added: date
      link: url
""")
FIGURES = "# ## ### #### #.# #.## ##,## #,### #.### #,###.## #.###,## ##_### #'### #.#.# #,##,###"
AFFIXES = """{} £{} ${} {}_€ {}€ -{} ({}) {}% {}_kg {}kg {}_g {}_lb {}_GB {}s {}st {}г {}_°F {}p
    {}_p {}k {}_million {}⁴ {}_★ was_${} from_{}_руб. {},- USD_{} {}_reviews {}_kg_each No._{}"""
DATES = """20##-0#-1# 20##-1#-0# 0#/0#/20## 1#/0#/19## 0#/1#/20## ##.0#.20## #/#/#### #_May_20##
    ##_февраля_19##_г. Jan_##,_20## Mon,_##_Oct_20## 20##年#月##日 1#_فروردین_1### ##_May_##
    May_20## 20##-0#-1#_1#:3# #_days_ago 1#_May_2### 14##/0#/1#
    0#/##/20##_##:##:##_PM 1#/1#/20##_#:##am ##.0#.20##,_2#:## 20##-0#-##T##:##:##
    1#_May_20##_at_1#:## #/##/20##_1#:0#_pm ##/#/20##_0#:##"""
CONVENTIONS = [
    Conventions(),
    Conventions("en", ".", "mdy", "USD"),
    Conventions("de", ",", "dmy", "EUR", negative="parentheses"),
    Conventions("fa"),
]


def reader_of(name):
    cls = ONTOLOGY.classes["Thing"]
    return PropertyReader(ONTOLOGY, cls, cls.properties[name])


def first(readings):
    return readings[0] if readings else None


def texts_for(name):
    chance = random.Random(name)
    shapes = [affix.format(figure) for affix in AFFIXES.split() for figure in FIGURES.split()]
    for shape in DATES.split() * 60 if name == "added" else shapes * 4:
        yield re.sub("#", lambda _: chance.choice("011225689"), shape.replace("_", " "))
    yield from ("12 129 GB", "12 128 GB", "20⁴", "10⁴", "2999г", "2119г", "22st", "21st")


@pytest.mark.parametrize("name", [n for n in ONTOLOGY.classes["Thing"].properties if n != "link"])
def test_a_form_reads_as_the_recogniser_does(name):
    reader = reader_of(name)
    assert FormReader.suits(reader)
    for conventions in CONVENTIONS:
        context, forms = Context(conventions), FormReader(reader)
        now = context.now()
        context.now = lambda now=now: now
        for text in texts_for(name):
            assert repr(forms.one(text, context)) == repr(first(reader.read(text, context))), text


@pytest.mark.parametrize(
    ("name", "earlier", "later", "value"),
    [
        ("price", "£1,234.56", "£7,654.32", {"amount": 7654.32, "currency": "GBP"}),
        ("weight", "125 g", "375 g", 0.375),
        ("added", "12 May 2021", "31 May 2024", "2024-05-31"),
        ("added", "2021-03-04", "2024-06-07", "2024-06-07"),
        ("added", "2021-03-04 11:15 AM", "2024-06-07 12:45 AM", "2024-06-07T00:45"),
    ],
)
def test_a_known_form_needs_no_recogniser(name, earlier, later, value):
    reader = reader_of(name)
    forms = FormReader(reader)
    forms.one(earlier, Context())
    reader.one = None
    assert forms.one(later, Context()).value == value


@pytest.mark.parametrize(
    ("earlier", "later", "value"),
    [
        ("11 May 2021, 5 comments", "12 May 2021, 7 comments", "2021-05-12"),
        ("3 & 5 March 2018", "8 & 9 March 2018", "2018-03-09"),
        ("May 4-5, 2021", "May 2-3, 2021", "2021-05-02"),
    ],
)
def test_a_figure_that_happens_to_equal_the_named_month_is_not_taken_for_it(earlier, later, value):
    forms = FormReader(reader_of("added"))
    forms.one(earlier, Context())
    assert forms.one(later, Context()).value == value


@pytest.mark.parametrize(
    ("earlier", "later", "value"),
    [("★★★☆☆ 3 reviews", "★★★☆☆ 8 reviews", 3), ("★★★★★ 3", "★★★★★ 9", 5)],
)
def test_a_count_beside_stars_is_not_taken_for_the_rating(earlier, later, value):
    forms = FormReader(reader_of("rating"))
    forms.one(earlier, Context())
    assert forms.one(later, Context()).value == value


@pytest.mark.parametrize(
    "base", ["https://a.example/b/c?d#e", "HTTP://u@a.example:81", "ftp://a/b"]
)
@pytest.mark.parametrize(
    "path",
    "/ /a/b.html?c=d#e /a/../b /a/./b/ //b.test/c //b //b/../c //b:1?c /a//b /a? /a; /я#".split(),
)
def test_a_path_from_the_root_is_joined_as_urljoin_does(base, path):
    [reading] = reader_of("link").read(path, Context(base_url=base))
    assert reading.value == urljoin(base, path)
