import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.language.detection import detect_language
from gleanery.language.folding import fold_in_place, words
from gleanery.language.morphology.lemmas import lemma, stem
from gleanery.language.tables import any_of
from gleanery.language.tokens import tokenise


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("كتاب علي", "کتاب علی"), ("می‌رود", "می رود"), ("مُحَمَّد", "محمد"), ("۱۲۳ ١٢٣", "123 123"),
        ("Ёлка", "елка"), ("за́мок", "замок"), ("bi\u00adcycle\u200f", "bicycle"),
        ("a\u00a0b", "a b"), ("İZMİR", "izmir"),
    ],
)  # fmt: skip
def test_spellings_of_one_word_are_equal(one, other):
    assert words(one) == words(other)
    assert [token.folded for token in tokenise(one)] == words(other)


def test_tokens_are_words_numbers_and_symbols():
    assert [(token.text, token.kind) for token in tokenise("GSM900/1,200.5")] == [
        ("GSM", "word"), ("900", "number"), ("/", "symbol"), ("1,200.5", "number"),
    ]  # fmt: skip


@given(st.text())
def test_positions_hold_in_any_text(text):
    assert len(fold_in_place(text)) == len(text)
    assert all(text[token.start : token.end] == token.text for token in tokenise(text))


@pytest.mark.parametrize(
    ("word", "language", "expected"),
    [("Bought", None, "buy"), ("ценами", "en", "цена"), ("Wörter", "xx", "wörter")],
)
def test_a_lemma_is_the_dictionary_form(word, language, expected):
    assert lemma(word, language) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [("prices", "price"), ("categories", "category"), ("цены", "цена"), ("رنگها", "رنگ")],
)
def test_forms_of_a_label_share_a_stem(one, other):
    assert stem(one) == stem(other)


@pytest.mark.parametrize(
    ("text", "stated", "language"),
    [
        ("The bike is light and fast.", None, "en"),
        ("Das Rad ist leicht und schnell.", None, "de"),
        ("Велосипед Fjord лёгкий и быстрый.", "en", "ru"),
        ("Цей велосипед легкий і їде швидко, бо він новий.", None, "uk"),
        ("این دوچرخه سبک و سریع است.", None, "fa"),
        ("Fjord 3", "fr", "fr"),
        ("Fjord 3", None, None),
    ],
)
def test_a_language_is_detected(text, stated, language):
    assert detect_language(text, stated) == language


@given(st.sets(st.text("ab.", min_size=1, max_size=4), min_size=1), st.text("ab.", max_size=5))
def test_a_list_as_an_expression_matches_its_longest_entry(entries, text):
    found = re.match(any_of(entries), text)
    longest = max((entry for entry in entries if text.startswith(entry)), key=len, default=None)
    assert (found and found[0]) == longest
