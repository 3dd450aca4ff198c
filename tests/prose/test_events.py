# ruff: noqa: E501 (a sentence reads best on one line)
"""Facts that are followed over time: their dates, their roles, and posts that were left."""

import pytest

from gleanery.records import properties_of
from tests.prose.reading import read, rows

FILLER = (
    "The firm makes frames and wheels in two towns on the coast, and has lost orders for a year."
)
LAYOFF = """classes:
  Layoff:
    properties: {company: organization, jobs: integer, date: date}
    rules: ["{company} ... cut ... {jobs} ... (job|staff)", "{company} ... сократить ... {jobs} ... сотрудник"]
"""


def story(text, published="2021-06-10"):
    """A page of Thursday 10 June 2021."""
    return f"""<!doctype html><meta charset=utf-8><title>News</title>
    <meta property=article:published_time content={published}>
    <article><h1>News</h1><p>{text}</p><p>{FILLER}</p></article>"""


def facts(kind, text, ontology="facts"):
    return [record for record in read(ontology, story(text)) if record["@type"] == kind]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Jane Roe met Paul Girard yesterday.", "2021-06-09"),
        ("On Tuesday, Jane Roe met Paul Girard.", "2021-06-08"),
        ("Jane Roe met Paul Girard in Oslo on Thursday.", "2021-06-10"),
        ("Jane Roe will meet Paul Girard on Monday.", "2021-06-14"),
        ("Jane Roe will meet Paul Girard on 3 September.", "2021-09-03"),
        ("Jane Roe met Paul Girard on 3 September.", "2020-09-03"),
        ("Jane Roe met Paul Girard in 2019.", "2019"),
        ("Иван Петров вчера встретился с Анной Ковальской.", "2021-06-09"),
        ("Во вторник Иван Петров встретился с Анной Ковальской.", "2021-06-08"),
        ("علی کریمی روز سه‌شنبه با مریم احمدی دیدار کرد.", "2021-06-08"),
        ("Jane Roe met Paul Girard for the first time since 2019.", None),
        ("Jane Roe met Paul Girard, a spokesman said on Monday.", None),
        ("Jane Roe met Paul Girard, who was elected on 3 May.", None),
    ],
)
def test_an_event_has_its_own_date_counted_from_that_of_its_source(text, date):
    (meeting,) = facts("Meeting", text)
    assert (meeting["date"], meeting["@date"]) == (date, "2021-06-10")


def test_events_of_different_days_stay_apart_within_a_text():
    met = "Jane Roe met Paul Girard"
    found = facts("Meeting", f"{met} in 2020. {met} on 3 May 2020. {met} on 4 June 2021. {met}.")
    assert [meeting["date"] for meeting in found] == ["2020-05-03", "2021-06-04"]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Norda Inc. bought Velora Ltd for $12m.", "buyer Norda, target Velora, amount 12000000"),
        ("Velora Ltd was acquired by Norda Inc. in 2019.", "buyer Norda, target Velora, date 2019"),
        ("Norda Inc. bought Velora from Ridge Ltd.", "buyer Norda, seller Ridge, target Velora"),
        ("Ridge Ltd sold Velora to Norda Inc.", "buyer Norda, seller Ridge, target Velora"),
        ("Norda Inc. bought a factory from Ridge Ltd.", "buyer Norda, seller Ridge"),
        ("Norda Inc. invested €5m in Velora Ltd.", "buyer Norda, target Velora, amount 5000000"),
        ("Norda Inc. bought Velora Ltd for $12 a share.", "buyer Norda, target Velora"),
        ("Norda Inc. bought a stake in Velora Ltd.", "buyer Norda, target Velora"),
        ("«Норда» купила «Ромашку» за 2 млрд руб.", "buyer Норда, target Ромашка, amount 2000000000"),
        ("«Норда» купила у «Вектора» компанию «Ромашка».", "buyer Норда, seller Вектор, target Ромашка"),
        ("«Вектор» продал «Ромашку» компании «Норда».", "buyer Норда, seller Вектор, target Ромашка"),
        ("گوگل شرکت ولورا را به مبلغ ۵ میلیون دلار خرید.", "buyer گوگل, target ولورا, amount 5000000"),
        ("شرکت ولورا توسط گوگل خریداری شد.", "buyer گوگل, target ولورا"),
    ],
)  # fmt: skip
def test_a_deal_has_its_roles_and_lists_them_as_participants(text, roles):
    (deal,) = facts("Deal", text)
    given = {name: value for name, value in properties_of(deal).items() if value}
    names = [given[role] for role in ("buyer", "seller", "target") if role in given]
    assert sorted(given.pop("participants")) == sorted(names)
    if "amount" in given:
        given["amount"] = given["amount"]["amount"]
    assert ", ".join(f"{name} {value}" for name, value in given.items()) == roles


@pytest.mark.parametrize(
    "text",
    [
        "Jane Roe bought an Apple laptop.",
        "Norda Inc. bought Velora's bicycles.",
        "Jane Roe took over, and Velora Ltd reported to her.",
        "Фирма, принадлежащая Ивану Белову, купила «Ромашку».",
        "Norda Inc. bought nothing, preferring Velora.",
    ],
)
def test_a_name_near_a_purchase_is_not_what_was_bought(text):
    assert facts("Deal", text) == []


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Former Norda Inc. chief executive Jane Roe spoke.", "former"),
        ("Jane Roe, a former director of Norda Inc., spoke.", "former"),
        ("Jane Roe resigned as director of Norda Inc.", "former"),
        ("Jane Roe was director of Norda Inc.", "former"),
        ("Norda Inc. director Jane Roe has stepped down.", "former"),
        ("The board fired Norda Inc. director Jane Roe.", "former"),
        ("Директор компании «Норда» Анна Белова покинула свой пост.", "former"),
        ("Анна Белова покинула свой пост директора компании «Норда».", "former"),
        ("Выступил бывший мэр Москвы Юрий Лужков.", "former"),
        ("Выступил экс-мэр Москвы Юрий Лужков.", "former"),
        ("Иван Петров возглавлял компанию «Норда».", "former"),
        ("علی کریمی مدیرعامل سابق شرکت ولورا گفت.", "former"),
        ("علی کریمی مدیرعامل شرکت ولورا استعفا کرد.", "former"),
        ("Jane Roe is director of Norda Inc.", "stated"),
        ("Jane Roe was appointed director of Norda Inc.", "stated"),
        ("Jane Roe has served as director of Norda Inc. since May.", "stated"),
        ("Jane Roe will step down as director of Norda Inc.", "stated"),
        ("Norda Inc. director Jane Roe will not resign.", "stated"),
        ("Norda Inc. director Jane Roe said Paul Girard resigned.", "stated"),
        ("Директор компании «Норда» Анна Белова покинет свой пост.", "stated"),
        ("Иван Петров возглавил компанию «Норда».", "stated"),
        ("علی کریمی مدیرعامل شرکت ولورا استعفا نکرد.", "stated"),
        ("Jane Roe will become director of Norda Inc.", "planned"),
    ],
)
def test_a_post_that_was_left_is_told_from_one_that_is_held(text, status):
    assert [fact["@status"] for fact in facts("Occupation", text)] == [status]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Norda Inc. to cut 1,500 jobs", ["Norda|1500|planned"]),
        ("Analysts expect Velora Ltd to cut 600 jobs.", ["Velora|600|planned"]),
        ("ПАО «Ромашка» сократит 1,3 тыс. сотрудников.", ["Ромашка|1300|planned"]),
        ("Norda Inc. cut 15% of its staff.", []),
        ("ПАО «Ромашка» сократило 20 процентов сотрудников.", []),
        ("Norda Inc. cut $600 of its staff costs.", []),
    ],
)
def test_a_plan_is_no_fact_and_a_share_no_count(text, found):
    assert rows(read(LAYOFF, text), "Layoff") == found


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Выставку открыла художница Владислава Мещерякова.", "Владислава Мещерякова"),
        ("Он поблагодарил скрипачку Валентину Ершову.", "Валентина Ершова"),
        ("Выставку открыла дочь Владислава Мещерякова.", "Владислав Мещеряков"),
    ],
)
def test_a_feminine_noun_shows_a_womans_name(text, name):
    assert rows(read("facts", text), "Person") == [name]


def test_a_prefix_is_no_part_of_the_former_employer():
    (fact,) = facts("Occupation", "Ex-Intel CEO Jane Roe spoke.")
    assert (fact["where"], fact["@status"]) == ("Intel", "former")
