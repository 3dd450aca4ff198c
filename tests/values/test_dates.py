from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.values import Conventions
from tests.values.recognising import best, readings


@pytest.mark.parametrize(
    "text",
    [
        "2024-04-03", "2024/4/3", "03.04.2024", "April 3rd, 2024", "3rd of April 2024", "03-Apr-24",
        "Wed, Apr. 3, 2024", "Apr 3 '24", "3-5 April 2024", "3 апреля 2024 г.", "3 апр. 2024",
        "۱۴۰۳/۰۱/۱۵", "۱۵ فروردین ۱۴۰۳", "چهارشنبه ۱۵ فروردين‌ماه ۱۴۰۳", "۳ آوریل ۲۰۲۴",
        "3. April 2024", "mer. 3 avr. 2024", "3 de abril de 2024", "3 aprile 2024", "3 Nisan 2024",
        "3 kwietnia 2024", "3. dubna 2024", "2024. április 3.", "2024. 04. 03.", "3 квітня 2024",
        "3. huhtikuuta 2024", "2024年4月3日", "\u200e03\u200e.\u200e04\u200e.\u200e2024",
        "Penguin; 1st edition (April 3, 2024)", "#12 Apr 3, 2024",
    ],
)  # fmt: skip
def test_a_day_is_read_in_every_language(text):
    found = best("date", text)
    assert (found.value, found.warning, found.precision) == ("2024-04-03", None, None)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2010", "2010"), ("May 2010", "2010-05"), ("Jan '20", "2020-01"), ("05/2010", "2010-05"),
        ("Mon Jan 5, 2009 3:14 pm", "2009-01-05T15:14"),
        ("Jan 5, 2009 at 12am", "2009-01-05T00:00"),
        ("10:02 PM - 5 Jan 2020", "2020-01-05T22:02"), ("5 янв 2020 в 10:02", "2020-01-05T10:02"),
        ("۱۵ فروردین ۱۴۰۳ ساعت ۱۰:۰۲ ب.ظ", "2024-04-03T22:02"),
        ("mar. 5 janv. 2021 à 10h02", "2021-01-05T10:02"),
        ("13.03.2020 14.03 Uhr", "2020-03-13T14:03"),
        ("2024-04-03T10:02:33.123Z", "2024-04-03T10:02:33+00:00"),
        ("2024-04-03T10:02-05:00", "2024-04-03T10:02-05:00"),
        ("Tue, 05 Jan 2021 10:00:00 +0330", "2021-01-05T10:00:00+03:30"),
        ("Jan 5, 2021 10:00 GMT+3", "2021-01-05T10:00+03:00"),
        ("Jan 5, 2021 10:00-12:00", "2021-01-05T10:00"),
        ("Mon Jan 05 15:14:00 UTC 2009", "2009-01-05T15:14:00+00:00"),
        ("1712138520", "2024-04-03T10:02:00+00:00"), ("1453-05-29", "1453-05-29"),
        ("March 3", "2024-03-03"), ("Dec 28", "2023-12-28"), ("۱۵ فروردین", "2024-04-03"),
    ],
)  # fmt: skip
def test_a_date_is_as_precise_as_its_text(text, value):
    assert best("date", text).value == value


@pytest.mark.parametrize(
    ("text", "value", "precision"),
    [
        ("3 hours ago", "2024-06-15T09:00", 3600), ("an hour ago", "2024-06-15T11:00", 3600),
        ("час назад", "2024-06-15T11:00", 3600), ("۳ ساعت پیش", "2024-06-15T09:00", 3600),
        ("vor einer Stunde", "2024-06-15T11:00", 3600), ("just now", "2024-06-15T12:00", 60),
        ("5 мин. назад", "2024-06-15T11:55", 60), ("il y a 3 jours", "2024-06-12", 86400),
        ("hace 3 días", "2024-06-12", 86400), ("3 napja", "2024-06-12", 86400),
        ("5d", "2024-06-10", 86400), ("вчера", "2024-06-14", 86400), ("دیروز", "2024-06-14", 86400),
        ("Today at 10:02", "2024-06-15T10:02", 86400),
        ("Gestern, 14:03", "2024-06-14T14:03", 86400),
        ("Monday at 9:15 AM", "2024-06-10T09:15", 86400), ("2 years ago", "2022", 31557600),
        ("1 year, 2 months ago", "2023-04", 2629800),
        ("two and a half hours ago", "2024-06-15T09:30", 3600),
        ("an hour and a half ago", "2024-06-15T10:30", 3600),
        ("две с половиной недели назад", "2024-05-29", 604800),
        ("یک ساعت و نیم پیش", "2024-06-15T10:30", 3600), ("هفتهٔ پیش", "2024-06-08", 604800),
        ("полчаса назад", "2024-06-15T11:30", 3600),
    ],
)  # fmt: skip
def test_a_relative_date_counts_from_the_fetch_and_says_so(text, value, precision):
    found = best("date", text)
    assert (found.value, found.precision) == (value, precision)
    assert (found.start, found.end) == (0, len(text))


@pytest.mark.parametrize(
    ("site", "value", "warns"),
    [
        (Conventions(date_order="dmy"), "2024-04-03", False),
        (Conventions(date_order="mdy"), "2024-03-04", False),
        (Conventions(language="fr"), "2024-04-03", False),
        (Conventions(language="en"), "2024-03-04", True),
    ],
)
def test_day_order_is_settled_or_warned_of(site, value, warns):
    found = best("date", "03/04/2024", site)
    assert (found.value, bool(found.warning)) == (value, warns)


@pytest.mark.parametrize(
    "text",
    ["You may also like", "31.02.2024", "Feb 30", "192.168.1.10", "$2010", "Ready in 3 days"],
)
def test_other_text_is_no_date(text):
    assert readings("date", text) == []


@given(
    st.dates(date(1900, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%B %d, %Y", "%a %d %b %Y", "Posted %d-%b-%Y by x"]),
)
def test_any_day_survives_any_form(day, form):
    assert best("date", day.strftime(form)).value == day.isoformat()


def test_a_year_that_may_be_lunar_is_flagged():
    assert "lunar" in best("date", "1445/09/15").warning
    assert best("date", "1403/09/15").warning is None


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("30 March – 2 April 2021", "2021-03-30"),
        ("Dec 30 - Jan 2, 2021", "2020-12-30"),
        ("с 30 марта по 2 апреля 2021 г.", "2021-03-30"),
    ],
)
def test_a_range_starts_in_the_year_that_its_end_names(text, start):
    assert best("date", text).value == start
