"""Figures as tables of science, accounts and ratings print them."""

import pytest

from gleanery.ontology import Property
from gleanery.values import Conventions
from gleanery.values.conventions import settle, site_conventions
from tests.values.recognising import best


def column(kind, texts, site=None, *, name="balance", **options):
    settled = settle(Property(name, kind, **options), texts, "", site or Conventions(language="en"))
    values = [best(kind, text, settled, name=name, **options).value for text in texts]
    return [value["amount"] if kind == "money" else value for value in values]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3.6E+004", 36000), ("4.1×10−2", 0.041), ("2.5 × 10 3", 2500), ("12,5·10^-3", 0.0125),
        ("10⁻⁶", 1e-6), ("10^6", 10**6), ("6.02e23", 6.02e23), ("5 x 10 cm", 5), ("− 5", -5),
        ("Change: − 1,200", -1200), ("- 5 %", -5), ("- 5 apples", 5), ("1.2万", 12000),
        ("1億2000万", 120_000_000), ("评分8.5", 8.5), ("१२३", 123),
    ],
)  # fmt: skip
def test_a_number_has_its_power_and_its_sign(text, value):
    assert best("number", text, Conventions(language="en")).value == value


def test_parentheses_mark_a_loss_only_among_figures_without_them():
    assert column("number", ["640", "(97", "$ (1,215 )", "(3.2)%"]) == [640, -97, -1215, -3.2]
    assert column("integer", ["(12)", "(1,215)"], name="reviews") == [12, 1215]
    assert column("integer", ["3", "(12)"], min=0) == [3, 12]


def test_a_balance_can_be_below_zero_and_a_price_cannot():
    texts = ["$96.00", "($318.20)", "-$75.10", "$-4", "$ (5)", "−1,200 €"]
    assert column("money", texts) == [96, -318.2, -75.1, -4, -5, -1200]
    assert column("money", ["$96.00", "($318.20)", "-$75.10"], name="price") == [96, 318.2, 75.1]
    assert column("money", ["-$5"], name="discount") == [5]


@pytest.mark.parametrize(
    ("texts", "language", "first"),
    [
        (["£1.459", "£1.430"], "en", 1.459), (["1,759 €", "1,689 €"], "de", 1.759),
        (["1.759 €", "1.689 €"], "de", 1759), (["£1,459", "£1,437"], "en", 1459),
        (["€1.299", "€2.499"], "en", 1299), (["$12.990", "$8.500"], "en", 12990),
        (["1,299 руб.", "2,499 руб."], "ru", 1299),
    ],
)  # fmt: skip
def test_three_decimals_need_the_sign_of_the_language_and_the_currency(texts, language, first):
    assert column("money", texts, Conventions(language=language), name="price")[0] == first


@pytest.mark.parametrize(
    "text", ["$120-150k", "$120k – 150k", "$120 to $150K", "$120k-150", "120-150 тыс. руб."]
)
def test_the_ends_of_a_range_share_their_scale(text):
    assert column("money", [text], name="salary_min") == [120_000]
    assert column("money", [text], name="salary_max") == [150_000]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("★★★☆☆", 3), ("★★★☆☆ (2)", 3), ("★★★½", 3.5), ("⭐️⭐️⭐️⭐️ 12 reviews", 4), ("★", 1),
        ("★★★★★ 4.3", 4.3), ("★ 4", 4), ("☆☆☆☆☆", 0),
    ],
)  # fmt: skip
def test_stars_are_counted_unless_a_figure_gives_the_rating(text, value):
    assert best("number", text, name="rating").value == value


def test_stars_are_not_the_count_of_reviews():
    assert best("integer", "★★★☆☆ (2)", name="reviews").value == 2


@pytest.mark.parametrize(("language", "currency"), [("en", None), ("ja", "JPY"), ("zh", "CNY")])
def test_a_bare_yen_sign_needs_the_site_to_settle_it(language, currency):
    site = site_conventions(["¥1,200"], language, "shop.example")
    assert best("money", "¥1,200", site).value == {"amount": 1200, "currency": currency}


def test_a_sign_in_an_element_of_its_own_comes_before_a_declared_code():
    site = site_conventions(["۱,۸۵۰,۰۰۰", "تومان", "IRR"], "fa", "shop.ir")
    assert settle(Property("price", "money"), ["۱,۸۵۰,۰۰۰"], "", site).currency == "IRT"
    assert site_conventions(["۱,۸۵۰,۰۰۰"], "fa", "shop.ir").currency is None


def test_a_code_and_an_opening_bid_are_not_the_price():
    assert best("money", "B07X00P", name="price") is None
    assert best("money", "Starting price $150 Bid $200", name="price").value["amount"] == 200
