import pytest

from gleanery.ontology import Property
from gleanery.values import Conventions
from gleanery.values.conventions import site_conventions
from gleanery.values.recognisers import settle
from tests.values.recognising import best


@pytest.mark.parametrize(
    ("texts", "language", "site", "field", "settled"),
    [
        (["1.299 €", "12,50 €", "4.5 stars", "v2.1"], "en", "a.example", "decimal", ","),
        (["1,299", "1,200,000"], None, "a.example", "decimal", "."),
        (["1,299", "03.04.2024"], None, "a.example", "decimal", None),
        (["03/04/2024", "25/04/2024"], "en-US", "a.example", "date_order", "dmy"),
        (["03/04/2024"], "en-US", "a.co.uk", "date_order", "dmy"),
        (["03/04/2024"], "en", "a.example", "date_order", None),
        (["$5"], "en", "a.example", "currency", "USD"),
        (["$5"], "en", "a.com.au:8080", "currency", "AUD"),
        (["$5", "CAD"], "en", "a.example", "currency", "CAD"),
        (["$5", "CAD", "USD", "AUD"], "en", "a.example", "currency", "USD"),
        (["5 kr"], "sv", "a.example", "currency", "SEK"),
        (["۵۰۰"], "fa", "a.ir", "currency", None),
        (["Цена товара", "В корзину"], "en", "a.example", "language", "ru"),
    ],
)
def test_a_site_settles_its_own_forms(texts, language, site, field, settled):
    assert getattr(site_conventions(texts, language, site), field) == settled


@pytest.mark.parametrize(
    ("kind", "unit", "label", "texts", "value"),
    [
        ("quantity", "kg", "Weight, g", ["9400"], 9.4),
        ("quantity", "kg", "Вес (г):", ["9400"], 9.4),
        ("quantity", "kg", "وزن (گرم)", ["۹۴۰۰"], 9.4),
        ("quantity", "kg", "", ["1,250 kg", "0,9 kg"], 1.25),
        ("duration", "min", "Time in hours", ["2"], 120),
        ("date", None, "", ["03/04/2024", "25/04/2024"], "2024-04-03"),
        ("money", None, "Цена, руб.", ["990"], {"amount": 990, "currency": "RUB"}),
        ("money", None, "", ["1,799 €", "1,82 €"], {"amount": 1.799, "currency": "EUR"}),
    ],
)
def test_a_slot_settles_from_its_label_and_its_other_values(kind, unit, label, texts, value):
    site = Conventions(language="en", decimal=".", date_order="mdy")
    settled = settle(Property("thing", kind, unit=unit), texts, label, site)
    found = best(kind, texts[0], settled, unit=unit)
    assert (found.value, found.warning) == (value, None)


def test_commas_in_ratings_do_not_shrink_a_price():
    site = site_conventions(["4,5", "3,8", "1,299 руб."], "ru", "a.ru")
    settled = settle(Property("price", "money"), ["1,299 руб."], "", site)
    assert best("money", "1,299 руб.", settled).value["amount"] == 1299
