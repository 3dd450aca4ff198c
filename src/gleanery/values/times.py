"""The time of day that stands beside a date."""

import re
from functools import cache
from typing import NamedTuple

from gleanery.language.phrasebook import Phrasebook
from gleanery.language.tables import any_of, row, table

_CLOCK = r"(?<![\d:])([012]?\d)(?:([:h.])([0-5]\d)(?:[:.]([0-5]\d)(?:[.,]\d{1,9})?)?)?(?![\d:])"
_OFFSET = re.compile(r" ?([-+])([01]\d):?([0-5]\d)(?!\d)")
_OFFSET_FROM_UTC = re.compile(r" ?([-+]) ?([01]?\d)(?::?([0-5]\d))?(?!\d)")
_BETWEEN = r"[ ,|·•/(\-–—]{0,4}"
# `10:02:33 p.m. +03:30, on ` is the most that stands between a time's start and its date.
_REACH = 32


class Time(NamedTuple):
    iso: str
    """`15:14`, `15:14:02` or either with an offset."""
    start: int
    end: int


def time_after(folded: str, position: int) -> Time | None:
    """The time that follows a date which ends at `position`."""
    match = _patterns()[0].match(folded, position)
    return _time(match, folded) if match else None


def time_before(folded: str, position: int) -> Time | None:
    """The time that precedes a date which starts at `position`."""
    _, clock, between = _patterns()
    for match in clock.finditer(folded, max(0, position - _REACH), position):
        found = _time(match, folded) if match[3] else None
        if found and between.fullmatch(folded, found.end, position):
            return found
    return None


def half_of_day(folded: str, position: int) -> tuple[str, int, int] | None:
    """`am` or `pm` in any language, with its span."""
    return _halves().after(folded, position)


def _time(match: re.Match[str], folded: str) -> Time | None:
    written, separator, minute, second = match.groups()
    hour, end = int(written), match.end()
    half = half_of_day(folded, end) if end < len(folded) else None
    if half and hour <= 12:
        hour = hour % 12 + (12 if half[0] == "pm" else 0)
    suffix = half or _oclock().after(folded, end)
    is_announced = any(map(str.isalpha, folded[match.start() : match.start(1)]))
    if hour > 23 or not (half or minute) or (separator == "." and not (suffix or is_announced)):
        return None
    offset, end = _offset(folded, suffix[2] if suffix else end, bool(second))
    iso = f"{hour:02}:{minute or '00'}{f':{second}' if second else ''}{offset}"
    return Time(iso, match.start(1), end)


def _offset(folded: str, position: int, has_seconds: bool) -> tuple[str, int]:
    if position == len(folded):
        return "", position
    if zone := _zones().after(folded, position + (folded[position] == ",")):
        match = _OFFSET_FROM_UTC.match(folded, zone[2]) if zone[0] == "+00:00" else None
        if not match:
            return zone[0], zone[2]
    else:
        match = _OFFSET.match(folded, position)
        # `10:00-12:00` is a span of the day, unless it is part of a machine's timestamp.
        is_machine = has_seconds or folded[position - 6 : position - 5] == "t"
        if not match or (match[1] == "-" and ":" in match[0] and not is_machine):
            return "", position
    if int(match[2]) > 14:
        return "", position
    return f"{match[1]}{int(match[2]):02}:{match[3] or '00'}", match.end()


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    between = rf"\.?{_BETWEEN}(?:{any_of(row('date_words', 'at'))}:? ?)?"
    return re.compile(between + _CLOCK), re.compile(_CLOCK), re.compile(between)


@cache
def _halves() -> Phrasebook[str]:
    return Phrasebook({word: half for half in ("am", "pm") for word in row("date_words", half)})


@cache
def _oclock() -> Phrasebook[str]:
    return Phrasebook(dict.fromkeys(row("date_words", "o'clock"), ""))


@cache
def _zones() -> Phrasebook[str]:
    keys = [key for key in table("date_words") if key.startswith("zone")]
    return Phrasebook({name: key.split()[1] for key in keys for name in row("date_words", key)})
