"""Dates in other languages, eras and calendars."""

from datetime import date

import pytest
from babel import localedata
from babel.dates import format_date

from gleanery.values import Conventions
from tests.values.recognising import best

LANGUAGES = sorted({name.split("_")[0] for name in localedata.locale_identifiers()} - {"root"})


def read(text, language=None):
    found = best("date", text, Conventions(language=language))
    return found and found.value


def test_long_dates_are_read_in_the_languages_of_the_cldr():
    days = [date(2023, month, 13 + month) for month in range(1, 13)]
    unread = {
        language: text
        for language in LANGUAGES
        for day in days
        if read(text := format_date(day, "long", language), language) != day.isoformat()
        and "M0" not in text
        and "M1" not in text  # the CLDR has no names for this language
    }
    # Toki Pona writes `#12` for a month, and one of Yangben's names has a comma in it.
    assert sorted(unread) == ["tok", "yav"]


@pytest.mark.parametrize(
    "text",
    [
        "3 أبريل 2024", "٣ نيسان ٢٠٢٤", "3 באפריל 2024", "3 अप्रैल 2024", "৩ এপ্রিল ২০২৪",
        "2024 m. balandžio 3 d.", "2024. gada 3. aprīlis", "ngày 3 tháng 4 năm 2024",
        "3 d’abril del 2024", "3. travnja 2024.", "2024년 4월 3일", "2024 年 4 月 3 日",
        "3 เมษายน พ.ศ. 2567", "3 เม.ย. 2567", "令和6年4月3日", "民國113年4月3日", "113年4月3日",
        "24 رمضان 1445", "1445/09/24 هـ", "24 Ramadan 1445 AH", "پانزدهم فروردین‌ماه ۱۴۰۳",
        "the third of April 2024", "April third, 2024", "третьего апреля 2024 года",
    ],
)  # fmt: skip
def test_a_whole_date_is_read_whatever_language_the_page_states(text):
    assert read(text, "en") == "2024-04-03"


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("3. listopada 2024.", "hr", "2024-10-03"), ("3 listopada 2024", "pl", "2024-11-03"),
        ("03/04/2567", "th", "2024-04-03"), ("3 เม.ย. 67", "th", "2024-04-03"),
        ("29/02/2567", "th", "2024-02-29"), ("2500-01-01", "en", "2500-01-01"),
        ("R6.4.3", "ja", "2024-04-03"), ("113/04/03", "zh", "2024-04-03"),
        ("平成元年4月", "ja", "1989-04"), ("24/04/03", "ja", "2024-04-03"),
        ("1445/09/24", "ar", "2024-04-03"), ("03/04/24", "ar", "2024-04-03"),
        ("سی‌ام اسفند ۱۴۰۳", "fa", "2025-03-20"), ("بیست و یکم اردیبهشت", "fa", "2024-05-10"),
        ("2024年4月3日(水) 午後3時5分", "ja", "2024-04-03T15:05"), ("2016年", "zh", "2016"),
        ("3天前", "zh", "2024-06-12"), ("prije 2 sata", "hr", "2024-06-15T10:00"),
        ("昨天 12:30", "zh", "2024-06-14T12:30"), ("1986-10-00", "en", "1986-10"),
        ("3年", "zh", None), ("The first may be the best", "en", None),
    ],
)  # fmt: skip
def test_the_pages_language_settles_the_rest(text, language, value):
    assert read(text, language) == value


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("Thursday 21 November", "en", "2024-11-21"), ("Tuesday 21 November", "en", "2023-11-21"),
        ("Wed, 21/02", "en", "2024-02-21"), ("Πέμπτη 16/1", "el", "2025-01-16"),
        ("11月21日（木）", "ja", "2024-11-21"), ("12/27 at 7am", "en", "2023-12-27T07:00"),
        ("19.3.", "de", "2024-03-19"), ("4/5", "en", None), ("Sun 9.30", "en", None),
    ],
)  # fmt: skip
def test_a_weekday_tells_the_year(text, language, value):
    assert read(text, language) == value


@pytest.mark.parametrize("text", ["3 IV 2024", "3.IV.2024 r.", "۱۵ حمل ۱۴۰۳", "24 Ramadhan 1445 H"])
def test_a_month_has_other_names(text):
    assert best("date", text).value == "2024-04-03"
