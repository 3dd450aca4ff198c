import logging

import pytest

from gleanery.ontology import load_ontology, parse_ontology
from gleanery.values import Context, PropertyReader

RATING = "{labels: [rated], vocabulary: [G, PG, PG-13, R]}"
KIND = "{vocabulary: [Public, Private]}"
BRAND = "{vocabulary: {Canon: [], BlueOak: [Blue-Oak, بلو اوک], Norda: Норда}}"
GENRES = "{many: true, vocabulary: [Action, Adventure, Comedy, Rock and Roll, AC/DC]}"
STOCK = "{vocabulary: {InStock: in stock, OutOfStock: [out of stock, not in stock]}}"
PEOPLE = "{type: person, many: true}"


def readings(keys, text, **options):
    ontology = parse_ontology(f"classes:\n  A:\n    properties:\n      x: {keys}\n")
    cls = ontology.classes["A"]
    return PropertyReader(ontology, cls, cls.properties["x"]).read(text, Context(), **options)


def values(keys, text, **options):
    return [reading.value for reading in readings(keys, text, **options)]


@pytest.mark.parametrize(
    ("keys", "text", "value", "span", "least", "most"),
    [
        (BRAND, "CANON", "Canon", "CANON", 1, 1),
        (BRAND, "blue oak", "BlueOak", "blue oak", 1, 1),
        (BRAND, "بلو‌اوك", "BlueOak", "بلو‌اوك", 1, 1),
        (BRAND, "Canon EOS 550D Digital Camera", "Canon", "Canon", 0.5, 0.9),
        (BRAND, "Велосипед Норда X5", "Norda", "Норда", 0.5, 0.9),
        (BRAND, "Leica", "Leica", "Leica", 0, 0),
        (BRAND, "Canonical", "Canonical", "Canonical", 0, 0),
        (RATING, "Rated PG-13 for violence", "PG-13", "PG-13", 0.8, 0.9),
        (RATING, "Rated R for language", "R", "R", 0.8, 0.9),
        (RATING, "R (Restricted)", "R", "R", 0.8, 0.9),
        (RATING, "pg13", "PG-13", "pg13", 1, 1),
        (RATING, "TV-PG", "TV-PG", "TV-PG", 0.2, 0.5),
        (RATING, "John R. Smith", "John R. Smith", "John R. Smith", 0, 0),
        (RATING, "200 g", "200 g", "200 g", 0, 0),
        (KIND, "Public Relations", "Public Relations", "Public Relations", 0, 0),
        (KIND, "Public Relations 101", "Public", "Public", 0, 0.15),
        (KIND, "Public, four years", "Public", "Public", 0.8, 0.9),
        (
            KIND,
            "Private not-for-profit",
            "Private not-for-profit",
            "Private not-for-profit",
            0.2,
            0.5,
        ),
        (KIND, "Non-public", "Non-public", "Non-public", 0, 0.5),
        (STOCK, "Sorry, not in stock", "OutOfStock", "not in stock", 0.8, 0.9),
        (STOCK, "Only 3 left in stock - order soon", "InStock", "in stock", 0.5, 0.9),
        ("{vocabulary: [C, C++, 'C#']}", "c++", "C++", "c++", 1, 1),
        ("{vocabulary: [A, A+]}", "A-", "A-", "A-", 0, 0.5),
        ("{vocabulary: ['15']}", "1.5", "1.5", "1.5", 0, 0),
    ],
)
def test_a_vocabulary_hints(keys, text, value, span, least, most):
    (reading,) = readings(keys, text)
    assert (reading.value, text[reading.start : reading.end]) == (value, span)
    assert least <= reading.score <= most


def test_a_long_vocabulary_is_searched():
    names = ", ".join(f"Firm N{number}" for number in range(20_000))
    assert values(f"{{vocabulary: [{names}]}}", "Sold by: firm n19876") == ["Firm N19876"]


@pytest.mark.parametrize(
    ("examples", "likely", "unlikely"),
    [
        ("6-7", ["6-11", "6' 11\""], ["Guard", "1984", "March 3, 1984"]),
        ("2 cups flour, 200 g sugar", ["1 tsp salt", "3 cloves garlic, minced"], ["Print recipe"]),
        ("22 city / 30 highway", ["18 City / 25 Hwy"], ["4 doors", "Find a dealer"]),
        ("2.0L I4, 3.5-liter V6", ["5.7L V8", "2.4-liter 4-cylinder"], ["$21,500", "Automatic"]),
    ],
)
def test_examples_show_the_shape(examples, likely, unlikely):
    keys = f"{{examples: [{examples}]}}"
    assert min(readings(keys, text)[0].score for text in likely) > 0.35
    assert max(readings(keys, text)[0].score for text in unlikely) < 0.25


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        (GENRES, "action, Science Fiction | Comedy", ["Action", "Science Fiction", "Comedy"]),
        (GENRES, "Action/Adventure", ["Action", "Adventure"]),
        (GENRES, "Action & Adventure", ["Action", "Adventure"]),
        (GENRES, "Action Comedy", ["Action", "Comedy"]),
        (GENRES, "Romantic Comedy, Bar & Grill", ["Romantic Comedy", "Bar & Grill"]),
        (GENRES, "Rock and Roll and AC/DC", ["Rock and Roll", "AC/DC"]),
        (PEOPLE, "Ann Lee, Bo Smith, Jr., and Cy Fox", ["Ann Lee", "Bo Smith, Jr.", "Cy Fox"]),
        (PEOPLE, "Roe, Jane; Doe, John", ["Roe, Jane", "Doe, John"]),
        (PEOPLE, "Ann Lee & Cy Fox", ["Ann Lee", "Cy Fox"]),
        ("{type: organization, many: true}", "Acme, Inc., Oak & Ash", ["Acme, Inc.", "Oak & Ash"]),
        ("{many: true}", "красный, синий и белый", ["красный", "синий", "белый"]),
        ("{many: true}", "قرمز، آبی و سفید", ["قرمز", "آبی", "سفید"]),
        (
            "{many: true}",
            "red (matt, dark), 1,5 l, 1/2 cup, etc.",
            ["red (matt, dark)", "1,5 l", "1/2 cup"],
        ),
        ("{many: true}", "S/M/L, N/A, green.", ["S", "M", "L", "green"]),
        ("{many: true, type: integer}", "38,40,42", [38, 40, 42]),
        ("{many: true, type: integer}", "1,200", [1200]),
        ("{many: true, type: place}", "Paris, France, Austin, TX", ["Paris, France", "Austin, TX"]),
        ("{many: true, type: place}", "France, Spain", ["France", "Spain"]),
        ("{many: 2}", "a1, a1, b2, c3", ["a1", "b2"]),
    ],
)
def test_many_splits_an_inline_list(keys, text, expected):
    assert values(keys, text) == expected


def test_an_item_is_not_split():
    assert values("{many: true}", "1 onion, chopped", split=False) == ["1 onion, chopped"]


@pytest.mark.parametrize(
    ("keys", "text", "expected"),
    [
        ("{regex: '97[89](?:-?\\d){10}'}", "ISBN 978-0-306-40615-7.", ["978-0-306-40615-7"]),
        ("{regex: '97[89](-?\\d){10}'}", "ISBN 9780306406157", ["9780306406157"]),
        ("{regex: 'SKU: (\\w+)'}", "New! SKU: AB12", ["AB12"]),
        ("{regex: 'No\\. ([0-9]+)'}", "No. ۱۲", ["۱۲"]),
        ("{regex: '[A-Z]\\d', many: true}", "A1 or B2", ["A1", "B2"]),
        ("{regex: '[A-Z]\\d'}", "none", []),
        ("{max_words: 2}", "one two three", []),
    ],
)
def test_limits_and_expressions(keys, text, expected):
    assert values(keys, text) == expected


def test_a_runaway_regex_is_cut_short_and_reported(caplog):
    with caplog.at_level(logging.WARNING):
        assert values("{regex: '^(a|aa)+$'}", "a" * 80 + "!") == []
    assert "took over" in caplog.text


def test_of_matches_with_as_many_parts_the_first_is_taken():
    phone = load_ontology("phone")
    cls = phone.classes["Phone"]
    reader = PropertyReader(phone, cls, cls.properties["os"])
    assert reader.read("Android 7, upgradable to Android 9.0.1", Context())[0].value == "Android 7"
