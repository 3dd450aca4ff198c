import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.values import Conventions
from tests.values.recognising import best, readings, score


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4.5", 4.5), ("4,5", 4.5), (".5", 0.5), ("−3.5", -3.5), ("0,125", 0.125),
        ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1\u202f234,5", 1234.5), ("1’234.5", 1234.5),
        ("12,34,567", 1234567), ("1 1/2", 1.5), ("1½", 1.5), ("¾", 0.75),
        ("۱۲٫۵", 12.5), ("۶/۵", 6.5), ("١٢٣", 123), ("1,5 млн", 1_500_000), ("1.2k", 1200),
        ("1 млн 200 тыс.", 1_200_000), ("two hundred and fifty thousand", 250_000),
        ("двадцать пять", 25), ("بیست و پنج", 25), ("4.5 out of 5", 4.5),
        ("5M", 5_000_000), ("8848m", 8848),
    ],
)  # fmt: skip
def test_a_number_is_read_as_people_write_it(text, value):
    assert best("number", text).value == value


@pytest.mark.parametrize(
    ("text", "value"),
    [("4-6 servings", 4), ("Serves four", 4), ("2 dozen", 24), ("1.234", 1234), ("4.0", 4)],
)
def test_an_integer_is_read(text, value):
    found = best("integer", text)
    assert (found.value, type(found.value), found.warning) == (value, int, None)


def test_a_fraction_is_no_integer():
    assert readings("integer", "4.5") == []


@pytest.mark.parametrize("text", ["A52", "10:02", "$20"])
def test_a_piece_of_something_else_scores_little(text):
    assert score("integer", text) <= 0.1


@pytest.mark.parametrize("text", ["Calories: 200 Serves: 4", "200 calories, 4-6 servings"])
def test_the_label_picks_among_several_numbers(text):
    assert best("integer", text, name="servings").value == 4


@pytest.mark.parametrize(
    ("site", "value", "warns"),
    [
        (Conventions(decimal=","), 3.53, False),
        (Conventions(decimal="."), 3530, False),
        (Conventions(language="de"), 3.53, False),
        (Conventions(language="en"), 3530, False),
        (Conventions(), 3530, True),
    ],
)
def test_an_ambiguous_separator_is_settled_or_warned_of(site, value, warns):
    found = best("number", "3,530", site)
    assert (found.value, bool(found.warning)) == (value, warns)


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "’."]))
def test_any_amount_survives_any_grouping(cents, signs):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", signs))
    assert best("number", text).value == cents / 100


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Yes", True), ("Yes, 5 GHz", True), ("есть", True), ("دارد", True), ("✓", True),
        ("No", False), ("нет", False), ("ندارد", False), ("موجود نیست", False), ("false", False),
    ],
)  # fmt: skip
def test_a_boolean_is_read(text, value):
    assert best("boolean", text).value is value


@pytest.mark.parametrize("text", ["Nokia", "N/A", "10", "On sale"])
def test_other_words_are_no_boolean(text):
    assert readings("boolean", text) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.5e6", 1_500_000), ("1e-3", 0.001), ("2,5×10^6", 2_500_000), ("3 × 10⁻²", 0.03),
     ("2 and a half", 2.5), ("3 x 100", 3), ("5e10", 5)],
)  # fmt: skip
def test_powers_of_ten_and_halves_belong_to_the_number(text, value):
    assert best("number", text).value == value


@pytest.mark.parametrize(
    ("text", "amount"), [("€1,299 50", 1299.5), ("Was $30 Now $20", 20), ("1.299 €", 1299)]
)
def test_a_number_named_as_a_price_is_read_as_one(text, amount):
    found = best("number", text, name="hasPrice", labels=("price",))
    assert (found.value, found.score) == (amount, 1)


@pytest.mark.parametrize(
    ("text", "value"), [("5つ星のうち4.3", 4.3), ("5 üzerinden 4", 4), ("2.5 × 10^(-3)", 0.0025)]
)
def test_a_scale_or_a_power_beside_a_number_is_not_the_number(text, value):
    assert best("number", text).value == value
