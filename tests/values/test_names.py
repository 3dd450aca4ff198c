import pytest

from tests.values.recognising import best, score


@pytest.mark.parametrize(
    ("kind", "text", "value", "least"),
    [
        ("person", "by Jane Roe (Author)", "Jane Roe", 0.9),
        ("person", "By Jane Roe on March 3, 2020", "Jane Roe", 0.9),
        ("person", "Автор: Иван Петров", "Иван Петров", 0.9),
        ("person", "نویسنده: علی رضایی", "علی رضایی", 0.9),
        ("person", "A Quiet Year by Jane Roe", "Jane Roe", 0.6),
        ("person", "J.R. Kipling", None, 0.8),
        ("person", "Roe, Jane", None, 0.8),
        ("person", "John van Roe, Jr.", None, 0.9),
        ("person", "Петров Иван Сергеевич", None, 0.9),
        ("person", "Ngozi Okeke", None, 0.5),
        ("organization", "Penguin Books Ltd", None, 1),
        ("organization", "Penguin; 1st edition (May 3, 2010)", "Penguin", 0.9),
        ("organization", "Publisher: Norda Press, 2004", "Norda Press", 0.9),
        ("organization", "Norda, Inc.", None, 1),
        ("organization", "University of Tartu", None, 0.9),
        ("organization", "ООО «Ромашка»", None, 1),
        ("organization", "شرکت آبان نو", None, 1),
        ("place", "Austin, TX", None, 1),
        ("place", "Mountain Home, AR 72653", None, 0.9),
        ("place", "US-TX-Austin", None, 1),
        ("place", "Location: Köln, Deutschland", "Köln, Deutschland", 1),
        ("place", "г. Москва", None, 0.9),
        ("place", "استان اصفهان", None, 0.9),
    ],
)
def test_a_name_is_trimmed_and_scored(kind, text, value, least):
    found = best(kind, text)
    assert found.value == text[found.start : found.end] == (value or text)
    assert found.score >= least


@pytest.mark.parametrize("kind", ["person", "organization", "place", "address", "title", "text"])
@pytest.mark.parametrize(
    "text",
    ["4.5 out of 5 stars", "Add To Cart", "Customer Reviews", "Моя корзина", "افزودن به سبد خرید"],
)
def test_the_words_of_a_page_are_kept_but_look_like_nothing(kind, text):
    found = best(kind, text)
    assert (found.value, found.score) == (text, 0)


@pytest.mark.parametrize(
    ("kind", "text"),
    [("person", "Jane Roe"), ("organization", "Norda Books"), ("place", "Denver, CO")],
)
def test_each_kind_of_name_beats_the_others(kind, text):
    others = {"person", "organization", "place"} - {kind}
    assert all(score(kind, text) > 2 * score(other, text) for other in others)
