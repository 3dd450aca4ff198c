import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.values.recognising import best, readings, score


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4006381333931", "4006381333931"),
        ("4 006381 333931", "4006381333931"),
        ("04006381333931", "4006381333931"),
        ("EAN4006381333931", "4006381333931"),
        ("بارکد: ۴۰۰۶۳۸۱۳۳۳۹۳۱", "4006381333931"),
        ("UPC 0 36000 29145 2", "0036000291452"),
        ("0036000291452", "0036000291452"),
        ("36000291452", "0036000291452"),
        ("04252614", "0042100005264"),
        ("0-306-40615-2", "9780306406157"),
        ("ISBN-13 978-0-306-40615-7", "9780306406157"),
        ("ISBN 13: 978 0 306 40615 7 (hardback)", "9780306406157"),
        ("ISBN-10: 0-8044-2957-X", "9780804429573"),
        ("080442957X", "9780804429573"),
        ("96385074", "96385074"),
        ("00000096385074", "96385074"),
        ("10614141000415", "10614141000415"),
    ],
)
def test_all_spellings_of_a_code_are_equal(text, value):
    assert best("gtin", text).value == value


@pytest.mark.parametrize(
    "text",
    [
        "4006381333932",
        "0000000000000",
        "400638133393",
        "+4006381333931",
        "4006381333931.50",
        "AB4006381333931",
        "4006381333931B",
        "40063813339310000",
        "0-306-40615-3",
        "",
    ],
)
def test_what_is_no_sound_code_is_not_read(text):
    assert readings("gtin", text) == []


def test_a_list_of_codes_gives_each():
    found = readings("gtin", "4006381333931 9780306406157, 036000291452")
    assert [one.value for one in found] == ["4006381333931", "9780306406157", "0036000291452"]


def test_a_short_code_is_believed_only_when_it_is_named():
    assert score("gtin", "96385074") < 0.5 < score("gtin", "EAN-8: 96385074")


@settings(derandomize=True, max_examples=50)
@given(st.from_regex(r"[1-9][0-9]{11}", fullmatch=True))
def test_exactly_one_last_digit_is_sound(body):
    codes = [body + last for last in "0123456789"]
    assert len([code for code in codes if readings("gtin", code)]) == 1
