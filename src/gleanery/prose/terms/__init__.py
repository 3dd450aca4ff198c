"""The terms of a sentence: the names, values and job titles that a rule's slots can take."""

from gleanery.prose.terms.descriptions import described, with_descriptions, word_before_description
from gleanery.prose.terms.finders import CLEAR, Fills, ListFinder, Members, Term, TermFinder, Terms
from gleanery.prose.terms.job_titles import find_titles, titles_agree

__all__ = [
    "CLEAR",
    "Fills",
    "ListFinder",
    "Members",
    "Term",
    "TermFinder",
    "Terms",
    "described",
    "find_titles",
    "titles_agree",
    "with_descriptions",
    "word_before_description",
]
