"""The words of a query. Any text is a valid one: only quotation marks mean anything in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gleanery.store.search.text.forms import forms_of
from gleanery.store.search.text.terms import UNSPACED, terms_of

_QUOTED = re.compile(rf'"([^"]*)"|“([^”]*)”|«([^»]*)»|([{UNSPACED}]+)')
# Persian writes these joined to their word, after a half-space, or apart.
_AFFIXES = frozenset(["ها", "های", "هایی", "می", "ای", "ی"])
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_MOST = 32
"""Words and phrases of a query that count, and words of a phrase."""


@dataclass(frozen=True)
class Keyword:
    """A word or a phrase that a record must have."""

    typed: str
    forms: tuple[str, ...]
    """The forms of which any will do. A phrase has one, with spaces between its terms."""

    @property
    def is_phrase(self) -> bool:
        return " " in self.typed

    def count_in(self, terms: str) -> int:
        return len(self.pattern.findall(terms))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f" (?:{'|'.join(self.forms)})(?= )")

    def twinned(self, twin: Callable[[str], str]) -> "Keyword":
        """The same keyword with each term mapped to its twin in the index, such as a title's."""
        typed, *forms = (" ".join(map(twin, form.split())) for form in (self.typed, *self.forms))
        return Keyword(typed, tuple(forms))


def keywords_in(words: str) -> list[Keyword]:
    """The quoted phrases and the single words of a query, each word with all its forms."""
    phrases = [exactly(quoted[quoted.lastindex or 0]) for quoted in _QUOTED.finditer(words)]
    terms = list(dict.fromkeys(terms_of(_POSSESSIVE.sub("", _QUOTED.sub(" ", words)))))
    terms = [term for term in terms if term not in _AFFIXES] or terms
    loose = [Keyword(term, tuple(sorted(forms_of(term)))) for term in terms[:_MOST]]
    return [*filter(None, dict.fromkeys(phrases)), *loose][:_MOST]


def exactly(text: str) -> Keyword | None:
    """The keyword for these very words in this order, or None if the text has no word."""
    phrase = " ".join(terms_of(text)[:_MOST])
    return Keyword(phrase, (phrase,)) if phrase else None
