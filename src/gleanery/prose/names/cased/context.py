"""What a capitalised name is, by the words around it."""

import re

from gleanery.language.morphology import is_common
from gleanery.prose.names.cased.shapes import Sort, Verdict
from gleanery.prose.names.cased.spans import Span
from gleanery.prose.names.known import cues, is_place
from gleanery.prose.text import (
    CERTAIN,
    CLOSING_QUOTES,
    GUESSED,
    LIKELY,
    OPENING_QUOTES,
    Sentence,
    key_at,
)

_NOUNS: dict[Sort, tuple[str, ...]] = {
    "person": ("person nouns", "positions"),
    "organization": ("organization nouns",),
    "place": ("place nouns",),
    "other": ("other nouns",),
}
_LIFE = re.compile(
    r"\s*\((?:[^()]{0,80}?[\s;])?"
    r"(?:born\b|née\b|(?:\w+ \d\d?,|\d\d? \w+) \d{4}\s?[–—-]|\d{4}\s?[–—-]\s?(?:\d\d? |[A-Z]))"
)
_DEFINED = re.compile(
    r"\s*(?:\([^()]{0,120}\)\s*)?(?:,? (?:is|was)|,) (?:an?|the) ((?:[\w'’-]+ ){0,7}[\w-]+)"
)
_LONGEST_PLACE = 3  # words


def by_neighbours(sentence: Sentence, span: Span) -> Verdict | None:
    words = sentence.words
    earlier, before = key_at(words, span.first - 2), key_at(words, span.first - 1)
    after, later = key_at(words, span.end), key_at(words, span.end + 1)
    end = words[span.end - 1].end
    if before in OPENING_QUOTES and not CLOSING_QUOTES.isdisjoint((after, later)):
        return "other", GUESSED
    if _LIFE.match(sentence.text, end):
        return "person", CERTAIN
    defined = before not in cues("en", "prepositions") and _DEFINED.match(sentence.text, end)
    if sort := (defined and _sort_of_phrase(defined[1].lower().split())) or _sort_of_noun(before):
        return sort, LIKELY
    kind_of = _sort_of_noun(earlier.replace("ies", "y").removesuffix("s"))
    if before == "of" and kind_of == "place":
        return "place", LIKELY
    if before == "," and kind_of and kind_of in ("person", "other") and after in (",", ".", "("):
        return kind_of, GUESSED
    is_where = before == "," or before in cues("en", "before a town")
    if after == "," and is_where and _place_follows(sentence, span.end + 1):
        return "place", LIKELY if before in cues("en", "before a place") else GUESSED
    return _by_habit(sentence, span, before, after)


def _by_habit(sentence: Sentence, span: Span, before: str, after: str) -> Verdict | None:
    """A guess at the name's kind, from words that stand beside one kind more than beside others."""
    words = sentence.words
    if after in cues("en", "place words", "after a place"):
        return "place", GUESSED
    if is_common(words[span.end - 1].key, sentence.language) or words[span.first].is_acronym:
        return None
    if before in cues("en", "before a place") and after not in CLOSING_QUOTES:
        return "place", GUESSED
    is_full = span.end - span.first > 1 and before != "the"
    return ("person", GUESSED) if is_full and after in cues("en", "after a person") else None


def _place_follows(sentence: Sentence, first: int) -> bool:
    words, end = sentence.words, first
    while end < min(len(words), first + _LONGEST_PLACE) and words[end].is_capitalised:
        end += 1
    if end == first:
        return False
    return is_place(sentence.text_of(first, end)) or words[end - 1].key in cues("en", "place words")


def _sort_of_noun(key: str) -> Sort | None:
    return next((sort for sort, rows in _NOUNS.items() if key in cues("en", *rows)), None)


def _sort_of_phrase(keys: list[str]) -> Sort | None:
    """The sort of thing that the last telling noun names: `band` in `a rock band formed in`."""
    sort = None
    for key in keys:
        if key in cues("en", "prepositions") or (sort and (key == "and" or key.endswith("ed"))):
            break
        sort = _sort_of_noun(key) or sort
    return sort
