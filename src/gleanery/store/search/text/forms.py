"""All the forms of a word, so that a query finds it however it is inflected."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from gleanery.language.morphology import lemma, russian_morphology
from gleanery.store.search.text.terms import terms_of

_RUSSIAN = re.compile("[а-я]+")
_PERSIAN = re.compile("[\u0620-\u06d3]+")
_ENGLISH = re.compile("[a-z]+")
# For the words that no dictionary has, names above all.
_ENDINGS = {"en": ("s",), "fa": ("هایی", "های", "ها")}
# A Russian word can be a form of several. One that is this many times less likely is left out.
_UNLIKELY = 10


@lru_cache(maxsize=10_000)
def forms_of(term: str) -> frozenset[str]:
    """The term, and the other forms of its lemma, in English, Russian or Persian."""
    if len(term) < 2:
        others: set[str] = set()
    elif _RUSSIAN.fullmatch(term):
        others = _russian(term)
    elif _PERSIAN.fullmatch(term):
        others = _from_dictionary(term, "fa")
    else:
        others = _from_dictionary(term, "en") if _ENGLISH.fullmatch(term) else set()
    spellings = map(terms_of, others)
    return frozenset([term, *(terms[0] for terms in spellings if len(terms) == 1)])


def _russian(term: str) -> set[str]:
    readings = russian_morphology().parse(term)
    likely = (reading for reading in readings if reading.score * _UNLIKELY >= readings[0].score)
    return {form.word for reading in likely for form in reading.lexeme}


def _from_dictionary(term: str, language: str) -> set[str]:
    base, endings = lemma(term, language), _ENDINGS[language]
    if base == term and term not in _inflections(language):
        ending = next((e for e in endings if term.endswith(e) and len(term) > len(e) + 2), "")
        base = term.removesuffix(ending)
    known = (_inflections(language).get(word, "").split() for word in (base, term))
    return {base, *(base + e for e in endings if len(base) > 2), *(f for fs in known for f in fs)}


@cache
def _inflections(language: str) -> dict[str, str]:
    """simplemma's dictionary turned round: each lemma with its forms, parted by spaces."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    forms: dict[str, str] = defaultdict(str)
    for form, base in DefaultDictionaryFactory().get_dictionary(language).items():
        if form != base:
            forms[base] += f" {form}"
    return forms
