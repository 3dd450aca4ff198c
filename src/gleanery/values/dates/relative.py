"""Dates counted from now: `3 hours ago`, `вчера`, `Monday at 10:02`, `5d`."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache

from gleanery.language.lexicons import date_names
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import keys_by_entry, row, table
from gleanery.language.units import Unit, spellings
from gleanery.values.dates.times import time_after
from gleanery.values.numbers import part_after
from gleanery.values.reading import Context, Reading

DAY = 86400
_TERSE = re.compile(r"(\d{1,3}) ?(s|m|h|d|w|mo|y|min|hr|wk|yr|ч|д|мин|дн|нед)\.?")
_COUNT = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]\d)?)\+? ?$")
_JOINT = re.compile(r"\.?,? ?(?:(?:and|и|و|und|et|y|e) )?")
_WORD = re.compile(r"[^\W\d_]+")
_AGE_UNITS = ("s", "min", "h", "d", "wk", "mo", "yr")
_HALF = "пол"  # written as one word with its unit: `полгода`
_WORD_ENDS = (".", "\u0654")  # of an abbreviation, and the Persian ezafe
# Hungarian says "ago" with an ending.
_AGO_IN_ONE_WORD = ("másodperce", "perce", "órája", "napja", "hete", "hónapja", "éve")


def relative_dates(folded: str, context: Context) -> list[Reading]:
    """The relative dates in a text that has one of `cue_words()`."""
    found = list(_WORD.finditer(folded))
    return [*_named_days(found, folded, context), *_times_ago(found, folded, context)]


def terse_date(folded: str, context: Context) -> list[Reading]:
    """The date of a text that is only an age, as forums and feeds print it: `5d`."""
    match = _TERSE.fullmatch(folded)
    if not match:
        return []
    unit = spellings()["time"][match[2]]
    score = 0.25 if " " in folded or match[2] in ("min", "hr", "мин") else 0.5  # or a duration
    return [_counted_back(int(match[1]) * unit.size, unit, 0, len(folded), score, context)]


def foreign_ages(folded: str, context: Context) -> list[Reading]:
    """The dates of ages in the page's own language: `prije 3 sata`, `3天前`."""
    readings = []
    for pattern, symbol in _ages(context.conventions.language):
        if match := pattern.search(folded):
            unit = spellings()["time"][symbol]
            score = 1.0 if len(match[0]) > len(folded) / 4 else 0.6
            seconds = int(next(filter(None, match.groups()))) * unit.size
            readings.append(_counted_back(seconds, unit, *match.span(), score, context))
    return readings


def is_ago(folded: str, start: int, end: int) -> bool:
    """Whether the length of time at this span is counted back from now."""
    return _with_ago(folded, start, end) is not None


def _named_days(found: list[re.Match[str]], folded: str, context: Context) -> Iterator[Reading]:
    taken = 0
    for word in found:
        named = _days().after(folded, word.start()) if word.start() >= taken else None
        if not named:
            continue
        key, start, taken = named
        has_time = time_after(folded, taken) is not None
        is_whole = taken - start >= len(folded.strip(" .,"))
        score = 0.9 if has_time else 0.8 if is_whole else 0.3
        if key == "now":
            yield _counted_back(0, spellings()["time"]["min"], start, taken, score, context)
            continue
        kind, number = key.split()
        is_doubtful = kind == "weekday" or word[0] in row("date_words", "everyday words")
        if is_doubtful and not (has_time or is_whole):
            continue
        today = context.now().date()
        back = -int(number) if kind == "day" else (today.weekday() - int(number) - 1) % 7 + 1
        score *= 0.5 if kind == "weekday" and not has_time else 0.8 if kind == "weekday" else 1
        yield Reading((today - timedelta(back)).isoformat(), start, taken, score, precision=DAY)


def _times_ago(found: list[re.Match[str]], folded: str, context: Context) -> Iterator[Reading]:
    """Each run such as `1 year, 2 months` that has a word for "ago" on one side."""
    units = spellings()["time"]
    runs: list[tuple[float, Unit, int, int]] = []
    for word in found:
        is_half = word[0].startswith(_HALF) and word[0] not in units
        unit = units.get(word[0].removeprefix(_HALF) if is_half else word[0])
        if unit is None:
            continue
        count, start = (0.5, word.start()) if is_half else _count_before(folded, word.start())
        if start == word.start() and len(word[0]) < 3:
            continue
        part, end = part_after(folded, word.end())  # `an hour and a half`
        seconds = (count + part) * unit.size
        if runs and unit.size < runs[-1][1].size and _JOINT.fullmatch(folded, runs[-1][3], start):
            earlier, _, start, _ = runs.pop()
            seconds += earlier
        runs.append((seconds, unit, start, end))
    for seconds, unit, start, end in runs:
        span = _with_ago(folded, start, end)
        if span and seconds < 1000 * 365 * DAY:
            score = 1.0 if span[1] - span[0] > len(folded) / 4 else 0.6
            yield _counted_back(seconds, unit, *span, score, context)


def _count_before(folded: str, position: int) -> tuple[float, int]:
    if part := _parts().before(folded, position):  # `two and a half`
        whole, start = _count_before(folded, part[1])
        if start < part[1]:
            return whole + part[0], start
    if digits := _COUNT.search(folded, max(0, position - 8), position):
        return float(digits[1].replace(",", ".")), digits.start()
    spelt = _counts().before(folded, position)
    return (spelt[0], spelt[1]) if spelt else (1, position)


def _with_ago(folded: str, start: int, end: int) -> tuple[int, int] | None:
    if about := _words("about").before(folded, start):
        start = about[1]
    if after := _words("ago after").after(folded, end + (folded[end : end + 1] in _WORD_ENDS)):
        return start, after[2]
    if before := _words("ago before").before(folded, start):
        return before[1], end
    if (last := _words("last").before(folded, start)) and folded[start:end].isalpha():
        return (last[1], end) if folded[start:end] not in ("minute", "second") else None
    return (start, end) if folded.endswith(_AGO_IN_ONE_WORD, start, end) else None


def _counted_back(
    seconds: float, unit: Unit, start: int, end: int, score: float, context: Context
) -> Reading:
    moment = context.now() - timedelta(seconds=seconds)
    return Reading(_as_precise_as(moment, unit), start, end, score, precision=max(unit.size, 60))


def _as_precise_as(moment: datetime, unit: Unit) -> str:
    iso = moment.isoformat()
    return iso[: {"yr": 4, "mo": 7, "wk": 10, "d": 10}.get(unit.symbol, len("2024-04-03T10:02"))]


@cache
def cue_words() -> frozenset[str]:
    """The words of which every relative date has one, for ruling out most texts at once."""
    cues = [*_days().meanings, *_AGO_IN_ONE_WORD]
    cues += [cue for key in ("ago after", "ago before", "last") for cue in row("date_words", key)]
    return frozenset(max(_WORD.findall(cue), key=len) for cue in cues)


@cache
def _ages(language: str | None) -> list[tuple[re.Pattern[str], str]]:
    forms: dict[str, list[str]] = {}
    for form, place in sorted(date_names(language, "ages").items(), key=lambda f: -len(f[0])):
        spaced = re.escape(form).replace(r"\ ", " ?")
        forms.setdefault(_AGE_UNITS[place], []).append(spaced.replace(r"\#", r" ?(\d{1,3}) ?"))
    return [
        (re.compile(rf"(?<![a-z\d])(?! )(?:{'|'.join(some)})(?![a-zà-ž\d])"), symbol)
        for symbol, some in forms.items()
    ]


@cache
def _days() -> PhraseIndex[str]:
    in_full = {name: key for name, key in _entries("weekday").items() if len(name) > 3}
    return PhraseIndex({**in_full, **_entries("day"), **_entries("now")})


def _entries(kind: str) -> dict[str, str]:
    keys = [key for key in table("date_words") if key.split()[0] == kind]
    return {entry: key for key in keys for entry in row("date_words", key)}


@cache
def _words(key: str) -> PhraseIndex[str]:
    return PhraseIndex(dict.fromkeys(row("date_words", key), key))


@cache
def _counts() -> PhraseIndex[float]:
    spelt = {
        word: float(key) for word, key in keys_by_entry("numbers").items() if key[0] not in "x+"
    }
    return PhraseIndex({**dict.fromkeys(row("date_words", "one"), 1.0), **spelt})


@cache
def _parts() -> PhraseIndex[float]:
    numbers = keys_by_entry("numbers").items()
    return PhraseIndex({word: float(key) for word, key in numbers if key[0] == "+"})
