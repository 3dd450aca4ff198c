"""Dates that name their month: `Jan 5, 2009`, `5 января 2009 г.`, `اول آذر ۱۴۰۳`, `Jan '20`."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from gleanery.language.lexicons import joints
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import any_of, row
from gleanery.values.dates.calendars import JALALI_YEARS, common_era, day_of, full_year
from gleanery.values.dates.months import Month, month_number
from gleanery.values.dates.yearless import yearless_date
from gleanery.values.reading import Context, Reading

_DAY = r"([0-3]?\d)(?:st|nd|rd|th|er|º|°|-?го|-?е|:e| ?ام)?"
_YEAR = (
    r"(?:(1[2-9]\d\d|2[0145]\d\d)|'(\d\d))(?![\d:])"
    r"(?: ?(?:года?|року|г\.?|р\.|r\.|ه(?:\.? ?[قش])?|ah)(?!\w))?"
)
_ERA = r"(?:[พค]\. ?ศ\. ?)"
TO = "(?:[-–]|to|по|تا|bis|au|al|a)"
"""What joins the days of `5-7 May`."""
_FIRST_DAY = re.compile(rf"(?<![\d:])([0-3]?\d)\.? ?{TO} ?$")
_SHORT_YEAR_AFTER = re.compile(r"\.?,?[ /-]?(\d\d)(?![\w:]|[.,]\d| ?[ap]m| [^\W\d]{4})")
# C's `ctime`, and the feeds that copy it, put the time between the day and the year.
_YEAR_AFTER_TIME = re.compile(r" \d\d:\d\d:\d\d(?: [a-z]{3,4}| [-+]\d{4})? ((?:19|20)\d\d)\b")
_RANGE_END = re.compile(
    r"\.? ?(?:[-–—]|to|по|تا) ?(?:\d\d?\w{0,2}\.? )?([^\W\d_]+)\.?(?: \d\d?\w{0,2})?,? (\d{4})\b"
)
_REACH = 20


class _Patterns(NamedTuple):
    day_before: re.Pattern[str]
    day_after: re.Pattern[str]
    year_before: re.Pattern[str]
    year_after: re.Pattern[str]


@dataclass(slots=True)
class _Parts:
    month: Month
    start: int
    end: int
    day: int | None = None
    year: str | None = None
    needs_year: bool = False


def named_date(month: Month, folded: str, context: Context) -> Reading | None:
    """The date around the name of a month."""
    parts = _Parts(month, month.start, month.end)
    _take_day(parts, folded)
    _take_year(parts, folded)
    if parts.year:
        return _with_year(parts, parts.year, folded, context.conventions.language)
    if parts.day is None or parts.needs_year:
        return None
    span, score = (parts.start, parts.end), 0.4 if month.is_doubtful else 0.7
    return yearless_date(month.number, parts.day, span, score, folded, context, month.calendar)


def _take_day(parts: _Parts, folded: str) -> None:
    patterns = _patterns()
    start, end = parts.start, parts.end
    if month_number(folded[start:end]) is None:  # in English, `Room 5, May 2024` has no day
        start -= 2 * folded.endswith(", ", 0, start)
        end += folded.startswith(", ", end)
    before = patterns.day_before.search(folded, max(0, start - _REACH), start)
    after = patterns.day_after.match(folded, end)
    if after and (not before or patterns.year_after.match(folded, after.end())):
        parts.day, parts.end = int(after[1]), after.end()
        is_joined = any(map(str.isalpha, folded[end : after.start(1)]))
        parts.needs_year = is_joined and parts.month.is_doubtful  # `4 out of 5`
    elif before:
        parts.day, parts.start = int(before[1]), before.start()
        first = _FIRST_DAY.search(folded, max(0, parts.start - _REACH), parts.start)
        if first and 0 < int(first[1]) < parts.day:  # `5-7 May` starts on the fifth
            parts.day, parts.start = int(first[1]), first.start()
    else:
        _take_spelt_day(parts, folded)


def _take_spelt_day(parts: _Parts, folded: str) -> None:
    """Take a day that is written in words into the date: `the first of May`, `بیست و یکم اردیبهشت`.

    `The first may be` has none.
    """
    has_of = folded.endswith(" of ", 0, parts.start)
    if found := _spelt_days().before(folded, parts.start - len(" of") * has_of):
        parts.day, parts.start, end = found
        parts.needs_year = folded[parts.start : end].isascii() and not has_of
    elif found := _spelt_days().after(folded, parts.end):
        parts.day, parts.end, parts.needs_year = found[0], found[2], True


def _take_year(parts: _Parts, folded: str) -> None:
    patterns = _patterns()
    if found := patterns.year_after.match(folded, parts.end):
        parts.year, parts.end = found[1] or found[2], found.end()
    elif parts.day and (found := _SHORT_YEAR_AFTER.match(folded, parts.end)):
        parts.year, parts.end = found[1], found.end()
    elif parts.day and (found := _YEAR_AFTER_TIME.match(folded, parts.end)):
        parts.year = found[1]
    elif parts.day and (year := _year_of_range(parts, folded)):
        parts.year = year
    elif found := patterns.year_before.search(folded, max(0, parts.start - _REACH), parts.start):
        parts.year, parts.start = found[1], found.start()


def _year_of_range(parts: _Parts, folded: str) -> str | None:
    """The year of a range's first day, where only its last day has one.

    It is 2024 in `30 March – 2 April 2024` and in `30 Dec – 2 Jan 2025`.
    """
    found = _RANGE_END.match(folded, parts.end)
    last = month_number(found[1]) if found else None
    return str(int(found[2]) - (last < parts.month.number)) if found and last else None


def _with_year(parts: _Parts, written: str, folded: str, language: str | None) -> Reading | None:
    number, calendar, _, _, is_doubtful = parts.month
    is_gregorian = calendar == "gregorian"
    year = common_era(written, folded, language) if is_gregorian else full_year(written, calendar)
    # The middle of another calendar's month falls in the Gregorian one that shares most days.
    date = day_of(year, number, 16 if parts.day is None else parts.day, calendar)
    if date is None or year >= 2200 or not (is_gregorian or year in JALALI_YEARS):
        return None
    span = parts.start, parts.end
    if parts.day:
        return Reading(date.isoformat(), *span, 0.6 if is_doubtful and len(written) < 4 else 1.0)
    warning = None if is_gregorian else f"a {calendar.title()} month spans two Gregorian ones"
    return Reading(date.isoformat()[:7], *span, 0.6 if is_doubtful else 0.8, warning)


@cache
def _patterns() -> _Patterns:
    joint = rf"[ .('-]{{0,2}}(?:{any_of((*joints(), 'of', 'năm', 'سال'))}[ .,)']{{0,3}}){{1,2}}"
    return _Patterns(
        re.compile(rf"(?<![\d:$€£])(?<!\d[.,]){_DAY}(?:\.?[ /-]?|{joint})$"),
        re.compile(
            rf"\.?(?: the |[ /-]?|{joint}){_DAY}(?:[a日号ж]|-[^\W\d]{{1,3}})?"
            r"(?!\w|[:.]\d\d(?!\d))(?: ?[-–] ?[0-3]?\d(?=,))?"
        ),
        re.compile(rf"(?<!\d)((?:19|20)\d\d)(?:\. ?|,? |[/-]|{joint})$"),
        re.compile(rf"(?: ?ماه)?\.? ?,?(?:[ /-]?{_ERA}?|{joint}){_YEAR}"),
    )


@cache
def _spelt_days() -> PhraseIndex[int]:
    days = {word: n for n in (*range(1, 21), 30) for word in row("date_words", f"ordinal {n}")}
    units = [(word, number) for word, number in days.items() if number < 10]
    for tens in (20, 30):
        for first in row("date_words", f"ordinal {tens} and"):
            for word, number in units:
                days[f"{first} {word}"] = days[f"{first}-{word}"] = tens + number
    return PhraseIndex(days)
