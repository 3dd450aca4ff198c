"""Finding the names of months in a text, in any language and calendar."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

from gleanery.language.lexicons import date_names, months_of_any_language
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import keys_by_entry, row
from gleanery.values.dates.calendars import Calendar

_WORD = re.compile(r"[^\W\d_]{2,}")
_START = re.compile(r"(?<![^\W\d_])[^\W\d_]|(?<!\d)\d")
_YEAR = re.compile(r"(?<!\d)(?:1[3-9]|2[05])\d\d(?!\d)")
_DIGITS = re.compile(r"\d+")
# How far from its year a month's name can start.
_REACH = 32
# Among three hundred languages, most words of up to this many Latin letters name some month.
_SHORT = 3


class Month(NamedTuple):
    number: int
    calendar: Calendar
    start: int
    end: int
    is_doubtful: bool = False
    """Whether the name is an everyday word too."""


def named_months(folded: str, words: list[str], language: str | None) -> list[Month]:
    """The months named in the page's language or in a common one.

    The page's own comes first, as `listopad` is October in Croatian and November in Polish.
    """
    found = list(_scan(_own(language), folded, 0, len(folded))) if _own(language).meanings else []
    if has_month(words):
        starts = (word.start() for word in _WORD.finditer(folded) if word[0] in _first_words())
        for start in starts:
            named = _common().after(folded, start)
            if named and not any(month.start <= start < month.end for month in found):
                is_doubtful = folded[start : named[2]] in row("date_words", "everyday words")
                found.append(Month(*named[0], start, named[2], is_doubtful))
    return found


def foreign_months(folded: str) -> Iterator[Month]:
    """The months named in any language near a year, for a page that misstates its language."""
    for year in _YEAR.finditer(folded):
        start, end = max(0, year.start() - _REACH), year.end() + _REACH
        if len(_DIGITS.findall(folded, start, end)) > 1:
            yield from _scan(_foreign(), folded, start, end)


def has_month(words: list[str]) -> bool:
    """Whether one of the words opens a month's name in a common language."""
    return not _first_words().isdisjoint(words)


def month_number(name: str) -> int | None:
    found = _common().meanings.get(name)
    return found[0] if found else None


def _scan(names: PhraseIndex[int], folded: str, start: int, end: int) -> Iterator[Month]:
    taken = 0
    for first in _START.finditer(folded, start, end):
        if first.start() >= taken and (found := names.after(folded, first.start())):
            place, begin, taken = found
            name = folded[begin:taken]
            is_doubtful = name in row("date_words", "everyday words") or (
                _is_short(name) and name not in _common().meanings
            )
            yield Month(place + 1, "gregorian", begin, taken, is_doubtful)


def _is_short(name: str) -> bool:
    return len(name) <= _SHORT and name.isascii()


@cache
def _own(language: str | None) -> PhraseIndex[int]:
    return PhraseIndex(date_names(language, "months"))


@cache
def _foreign() -> PhraseIndex[int]:
    names = months_of_any_language().items()
    return PhraseIndex({name: place for name, place in names if not _is_short(name)})


@cache
def _common() -> PhraseIndex[tuple[int, Calendar]]:
    found = {}
    for name, key in keys_by_entry("months").items():
        calendar, _, number = key.rpartition(" ")
        found[name] = int(number), cast(Calendar, calendar or "gregorian")
        if calendar == "jalali":
            found[f"{name}ماه"] = found[name]
    return PhraseIndex(found)


@cache
def _first_words() -> frozenset[str]:
    return frozenset(_WORD.findall(name)[0] for name in _common().meanings)
