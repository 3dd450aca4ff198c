"""Times of day: the type `time`, and the time that stands beside a date."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from gleanery.language.lexicons import date_names
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import any_of, row, table
from gleanery.ontology.model import Property
from gleanery.values.numbers import is_range
from gleanery.values.reading import Context, Reading

_CLOCK = re.compile(
    r"(?<![\d:$€£])(?<!\d[.,])([012]?\d)"
    r"(?:([:hu.]| h | ?[時时点點시] ?)([0-5]\d|半|(?<=[時时点點시 ])\d(?= ?[分분]))"
    r"(?:[:.]([0-5]\d)(?:[.,]\d{1,9})?| ?[分분])?)?(?![\d:]|\.\d)"
)
_OFFSET = re.compile(r" ?([-+])([01]\d):?([0-5]\d)(?!\d)")
_OFFSET_FROM_UTC = re.compile(r" ?([-+]) ?([01]?\d)(?::?([0-5]\d))?(?!\d)")
_BETWEEN = r"\.?(?: ?[(（][^\W\d_]{1,3}[)）])?[ ,|·•/(\-–—]{0,4}"
_LETTER = re.compile(r"(?<![^\W\d_])[^\W\d_]")
# `10:02:33 p.m. +03:30, on ` is the most that stands between a time's start and its date.
_REACH = 32
# `12h` and `3時` with nothing to announce them are as often lengths of time.
_DOUBTFUL = 0.4
_LONGEST_WITH_WORD = 60


class Time(NamedTuple):
    iso: str
    """`15:14`, `15:14:02` or either with an offset."""
    start: int
    end: int


@dataclass(slots=True)
class _Clock:
    """Figures that may be a time; a bare `7` is one only as the start of `7-9 pm`."""

    hour: int
    minute: str
    second: str | None
    start: int
    end: int
    score: float
    half: str | None = None

    @property
    def hours(self) -> int:
        """The hour on the 24-hour clock."""
        if self.half and self.hour <= 12:
            return self.hour % 12 + (12 if self.half == "pm" else 0)
        return self.hour

    @property
    def iso(self) -> str:
        return f"{self.hours % 24:02}:{self.minute}{f':{self.second}' if self.second else ''}"


def read_times(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Times on the 24-hour clock, as the page gives them: `19:30`, with seconds if not zero."""
    language = context.conventions.language
    clocks: list[_Clock] = []
    taken = 0
    for match in _CLOCK.finditer(folded):
        if match.start() >= taken and (clock := _clock(match, folded, language)):
            taken = _offset(folded, clock.end, bool(clock.second))[1] if clock.score else 0
            clocks.append(clock)
    if len(folded) <= _LONGEST_WITH_WORD:
        named = filter(None, (_named(folded, at.start()) for at in _LETTER.finditer(folded)))
        clocks += [n for n in named if not any(c.start <= n.start < c.end for c in clocks)]
        clocks.sort(key=lambda clock: clock.start)
    for first, second in pairwise(clocks):
        if second.score and is_range(folded, first.end, second.start):
            _share_half(first, second)
            first.score = max(first.score, second.score)
            second.score = first.score * 0.7
    return [
        Reading(clock.iso.removesuffix(":00") if clock.second else clock.iso, *span, clock.score)
        for clock in clocks
        if clock.score and (span := (clock.start, clock.end))
    ]


def time_after(folded: str, position: int, language: str | None = None) -> Time | None:
    """The time that follows a date which ends at `position`."""
    between = _between().match(folded, position)
    start = between.end() if between else position
    if half := _halves_before(language).after(folded, start):
        start = half[2] + (folded[half[2] : half[2] + 1] == " ")
    match = _CLOCK.match(folded, start)
    return _time(_clock(match, folded, language) if match else _named(folded, start), folded)


def time_before(folded: str, position: int, language: str | None = None) -> Time | None:
    """The time that precedes a date which starts at `position`."""
    for match in _CLOCK.finditer(folded, max(0, position - _REACH), position):
        found = _time(_clock(match, folded, language), folded) if match[3] else None
        if found and _between().fullmatch(folded, found.end, position):
            return found
    return None


def half_of_day(folded: str, position: int) -> tuple[str, int, int] | None:
    """`am` or `pm` in any common language, with its span."""
    return _halves(None).after(folded, position)


def _time(clock: _Clock | None, folded: str) -> Time | None:
    if clock is None or clock.score <= _DOUBTFUL or clock.hour > 23:
        return None
    offset, end = _offset(folded, clock.end, bool(clock.second))
    return Time(clock.iso + offset, clock.start, end)


def _clock(match: re.Match[str], folded: str, language: str | None) -> _Clock | None:
    hour, separator, minute, second = match.groups()
    minute = "30" if minute == "半" else (minute or "").zfill(2)
    clock = _Clock(int(hour), minute, second, *match.span(), 0)
    if clock.hour > 24 or (clock.hour == 24 and minute != "00"):
        return None
    suffix = _oclock().after(folded, clock.end)
    clock.end = suffix[2] if suffix else clock.end
    if half := _halves(language).after(folded, clock.end):
        if match[3] or clock.hour <= 12:
            clock.half, clock.end = half[0], half[2]
    elif (match[3] or suffix) and (half := _halves_before(language).before(folded, clock.start)):
        clock.half, clock.start = half[0], half[1]
    if clock.half == "night":  # `11 ночи` and `2 ночи`
        clock.half = "pm" if 6 <= clock.hour < 12 else "am"
    clock.score = _score(clock, separator, suffix[0] if suffix else None, folded)
    return clock


def _score(clock: _Clock, separator: str | None, suffix: bool | None, folded: str) -> float:
    """How surely the figures are a time of day.

    `suffix` says whether the word after the figures, if any, is for times alone.
    """
    if clock.half or suffix:
        return 1.0
    if separator and separator != ".":
        return 0.9 if folded[clock.start + 1].isdecimal() or suffix is not None else 0.7
    is_announced = bool(_announcers().before(folded, clock.start))
    if not separator:
        if suffix is None:
            return 0.8 if _hour_words().before(folded, clock.start) else 0
        return 0.9 if is_announced else _DOUBTFUL
    if is_announced or suffix is not None:
        return 0.9
    is_price = folded[clock.end : clock.end + 2].strip()[:1] in (*"%€$£",)
    return 0 if is_price or clock.second else 0.3 if len(folded) <= len("Sun 9.30 - 12.30") else 0


def _named(folded: str, position: int) -> _Clock | None:
    found = _named_hours().after(folded, position)
    return _Clock(found[0], "00", None, found[1], found[2], 0.8) if found else None


def _share_half(first: _Clock, second: _Clock) -> None:
    """Give one end of a range the other's half of the day.

    `6-8 pm` starts in the evening, `11-1 pm` in the morning, and `9 am - 5:00` ends at 17:00.
    """
    if second.half and not first.half:
        first.half = second.half
        if first.hours > second.hours:
            first.half = "am" if second.half == "pm" else "pm"
    elif first.half and not second.half and second.hours < first.hours:
        second.half = "pm"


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
def _between() -> re.Pattern[str]:
    return re.compile(rf"{_BETWEEN}(?:{any_of(row('date_words', 'at'))}(?![a-z]):? ?)?")


@cache
def _announcers() -> PhraseIndex[str]:
    return PhraseIndex(dict.fromkeys(row("date_words", "at"), ""))


@cache
def _hour_words() -> PhraseIndex[str]:
    return PhraseIndex(dict.fromkeys(row("date_words", "before an hour"), ""))


@cache
def _halves(language: str | None) -> PhraseIndex[str]:
    common = {word: half for half in ("am", "pm", "night") for word in row("date_words", half)}
    return PhraseIndex(_own_halves(language) | common)


@cache
def _halves_before(language: str | None) -> PhraseIndex[str]:
    halves = ("am", "pm", "night")
    common = {word: half for half in halves for word in row("date_words", f"{half} before")}
    return PhraseIndex(_own_halves(language) | common)


def _own_halves(language: str | None) -> dict[str, str]:
    """The language's own words for `am` and `pm`.

    Short ones such as `de.` and `m.` are left out, since they are also words of their own.
    """
    names = date_names(language, "halves").items()
    return {
        form: ("am", "pm")[place]
        for name, place in names
        for form in (name, f"{name}.")
        if len(name) > 2 or language == "vi" or not name.isascii()
    }


@cache
def _named_hours() -> PhraseIndex[int]:
    hours = {"noon": 12, "midnight": 0}.items()
    return PhraseIndex({word: hour for key, hour in hours for word in row("date_words", key)})


@cache
def _oclock() -> PhraseIndex[bool]:
    sure = dict.fromkeys(row("date_words", "o'clock"), True)
    return PhraseIndex(sure | dict.fromkeys(row("date_words", "hours"), False))


@cache
def _zones() -> PhraseIndex[str]:
    keys = [key for key in table("date_words") if key.startswith("zone")]
    return PhraseIndex({name: key.split()[1] for key in keys for name in row("date_words", key)})
