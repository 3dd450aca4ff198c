"""The forms of words: lemmas and stems in any language, and more for three languages."""

from gleanery.language.morphology.english import (
    english_lemma,
    is_function_word,
    is_inflected,
    is_past,
)
from gleanery.language.morphology.lemmas import is_common, lemma, russian_morphology, stem
from gleanery.language.morphology.persian import persian_verb
from gleanery.language.morphology.russian import (
    CASES,
    analyse,
    case_of,
    cases_of,
    inflections,
    recased,
)

__all__ = [
    "CASES",
    "analyse",
    "case_of",
    "cases_of",
    "english_lemma",
    "inflections",
    "is_common",
    "is_function_word",
    "is_inflected",
    "is_past",
    "lemma",
    "persian_verb",
    "recased",
    "russian_morphology",
    "stem",
]
