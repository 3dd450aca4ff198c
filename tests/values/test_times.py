import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.values import Conventions
from tests.values.recognising import best, score


@pytest.mark.parametrize(
    "text",
    [
        "19:30", "7:30 PM", "7:30pm", "7.30 p.m.", "19h30", "19 h 30", "19.30 Uhr", "klo 19.30",
        "19u30", "۱۹:۳۰", "ساعت ۷:۳۰ عصر", "в 7:30 вечера", "07:30 مساءً", "午後7時30分",
        "下午7点半", "오후 7시 30분",
        "19:30:00", "2024-04-03T19:30:00+02:00", "03.04.2024 19:30", "7:30 - 9 pm",
        "March 3, 2026 at 7:30 p.m.", "19:30–21:00", "19:30 Evening news", "19.30", "19.30 น.",
        "7:30 in the evening",
    ],
)  # fmt: skip
def test_a_time_is_given_on_the_24_hour_clock(text):
    assert best("time", text).value == "19:30"


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("6-8pm", "18:00", "20:00"), ("11 - 1 pm", "11:00", "13:00"),
        ("9am to 5:30", "09:00", "17:30"), ("noon – midnight", "12:00", "00:00"),
        ("12 am - 12 noon", "00:00", "12:00"), ("9.30-12.30", "09:30", "12:30"),
        ("von 9 bis 17 Uhr", "09:00", "17:00"), ("22:00-24:00", "22:00", "00:00"),
        ("10 - 2 ночи", "22:00", "02:00"), ("18:52:01 - 19:00:00", "18:52:01", "19:00"),
    ],
)  # fmt: skip
def test_the_ends_of_a_span_share_what_one_says(text, start, end):
    assert best("time", text, name="start").value == start
    assert best("time", text, name="end_time").value == end


@pytest.mark.parametrize(
    "text",
    ["7", "$7.30", "7.30 €", "25:61", "03.04.2024", "03.04.24", "3 amps", "afternoon", "6-8"],
)
def test_other_figures_are_no_time(text):
    assert score("time", text) == 0


def test_a_half_of_the_day_is_read_in_the_pages_language():
    assert best("time", "7:30 μ.μ.", Conventions(language="el")).value == "19:30"


@given(st.times())
def test_every_time_survives_the_12_hour_clock(moment):
    assert best("time", moment.strftime("%I:%M %p")).value == moment.strftime("%H:%M")


def test_a_date_leaves_its_time_to_the_property_for_it(tmp_path):
    ontology = tmp_path / "meeting.yaml"
    ontology.write_text(
        "classes:\n  Meeting:\n    properties:\n      name: title\n      date: date\n"
        "      start: {type: time, min: 08:00, max: 18:00}\n"
    )
    for day, hour in enumerate(("9:30 a.m.", "noon", "11 PM"), 3):
        page = f"<h1>Board {day}</h1><p>Date: March {day}, 2026</p><p>Start: May 1 at {hour}</p>"
        (tmp_path / f"{day}.html").write_text(page.replace(", 2026", f", 2026 at {hour}"))
    records = gleanery.extract(ontology, sorted(tmp_path.glob("*.html")))
    assert [(record["date"], record["start"]) for record in records] == [
        ("2026-03-03", "09:30"),
        ("2026-03-04", "12:00"),
        ("2026-03-05", None),
    ]


@pytest.mark.parametrize(
    "text",
    ["kl. 21", "ore 21", "akşam 9:00", "9:00 tối", "रात 9:00 बजे", "夜9時", "9 Uhr abends"],
)
def test_the_words_around_an_hour_settle_it(text):
    assert best("time", text).value == "21:00"
