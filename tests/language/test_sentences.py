import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.morphology.lemmas import lemma
from gleanery.language.sentences import MAX_SENTENCE, split_sentences


@pytest.mark.parametrize(
    "parted",
    [
        "It rose 3.5%.|Nobody knew why!|Did they?",
        "Dr. J. R. Roe of Norda Inc. spoke in the U.S. Senate.",
        "It sells in the U.S.|The rest goes to Asia.",
        "“It is over.”|She left.[2]|Yahoo! said nothing.",
        "Он жил в г. Казани с 1990 г.|Потом А. С. Петров уехал.",
        "Сделка стоила 5 млн руб.|Об этом пишут газеты.",
        "او آمد.|چرا رفت؟|قیمت ۱۲٫۵ بود.",
        "他来了。|她走了。",
    ],
)
def test_sentences_end_where_a_reader_ends_them(parted):
    assert list(split_sentences(parted.replace("|", " "))) == parted.split("|")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("aA г.!«» ,1", max_size=30), st.sampled_from([1, 200]))
def test_nothing_is_lost_and_no_sentence_is_endless(piece, times):
    sentences = list(split_sentences(piece * times))
    assert "".join(sentences).replace(" ", "") == (piece * times).replace(" ", "")
    assert all(0 < len(sentence) <= MAX_SENTENCE for sentence in sentences)


@pytest.mark.parametrize("form", ["خرید", "خریدند", "خریده", "نخرید", "بخرد", "میخرد"])
def test_the_forms_of_a_persian_verb_share_a_lemma(form):
    assert lemma(form) == "خریدن"
