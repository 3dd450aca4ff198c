"""Dates that name their month: `Jan 5, 2009`, `5 января 2009 г.`, `۱۵ فروردین ۱۴۰۳`, `Jan '20`."""

import re
from dataclasses import dataclass
from functools import cache

from gleanery.language.tables import keys_by_entry, row
from gleanery.values.calendars import JALALI_YEARS, day_of, full_year, latest_day
from gleanery.values.reading import Context, Reading

_DAY = r"([0-3]?\d)(?:st|nd|rd|th|er|º|°|-?го|-?е| ?ام)?"
_YEAR = r"(?:(1[2-9]\d\d|2[01]\d\d)|'(\d\d))(?![\d:])(?: ?(?:года?|г\.?|р\.|r\.)(?!\w))?"
_DAY_BEFORE = re.compile(rf"(?<![\d:$€£])(?<!\d[.,]){_DAY}\.?(?: of | de |[ /-]?)$")
_FIRST_DAY = re.compile(r"(?<![\d:])([0-3]?\d)\.? ?(?:[-–]|to|по|تا) ?$")
_YEAR_BEFORE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:\. ?|[ /-])$")
_DAY_AFTER = re.compile(
    rf"\.?(?: the |[ /-]?){_DAY}(?!\w|[:.]\d\d(?!\d))(?: ?[-–] ?[0-3]?\d(?=,))?"
)
_YEAR_AFTER = re.compile(rf"(?: ?ماه)?\.? ?,?(?: del? | of | سال |[ /-]?){_YEAR}")
_SHORT_YEAR_AFTER = re.compile(r"\.?,?[ /-]?(\d\d)(?![\w:]|[.,]\d| ?[ap]m| [^\W\d]{4})")
# C's `ctime`, and the feeds that copy it, put the time between the day and the year.
_YEAR_AFTER_TIME = re.compile(r" \d\d:\d\d:\d\d(?: [a-z]{3,4}| [-+]\d{4})? ((?:19|20)\d\d)\b")
_RANGE_END = re.compile(
    r"\.? ?(?:[-–—]|to|по|تا) ?(?:\d\d?\w{0,2}\.? )?([^\W\d_]+)\.?(?: \d\d?\w{0,2})?,? (\d{4})\b"
)
_REACH = 12


@dataclass(slots=True)
class _Parts:
    month: int
    jalali: bool
    start: int
    end: int
    day: int | None = None
    year: str | None = None


def named_date(word: re.Match[str], folded: str, context: Context) -> Reading | None:
    """The date around a word that is among `months()`."""
    parts = _Parts(*months()[word[0]], *word.span())
    _take_day(parts, folded)
    _take_year(parts, folded)
    is_doubtful = word[0] in row("date_words", "everyday words")
    if parts.year:
        return _with_year(parts, parts.year, is_doubtful)
    return None if parts.day is None else _without_year(parts, parts.day, is_doubtful, context)


def _take_day(parts: _Parts, folded: str) -> None:
    before = _DAY_BEFORE.search(folded, max(0, parts.start - _REACH), parts.start)
    after = _DAY_AFTER.match(folded, parts.end)
    if after and (not before or _YEAR_AFTER.match(folded, after.end())):
        parts.day, parts.end = int(after[1]), after.end()
    elif before:
        parts.day, parts.start = int(before[1]), before.start()
        first = _FIRST_DAY.search(folded, max(0, parts.start - _REACH), parts.start)
        if first and 0 < int(first[1]) < parts.day:  # `5-7 May` starts on the fifth
            parts.day, parts.start = int(first[1]), first.start()


def _take_year(parts: _Parts, folded: str) -> None:
    if found := _YEAR_AFTER.match(folded, parts.end):
        parts.year, parts.end = found[1] or found[2], found.end()
    elif parts.day and (found := _SHORT_YEAR_AFTER.match(folded, parts.end)):
        parts.year, parts.end = found[1], found.end()
    elif parts.day and (found := _YEAR_AFTER_TIME.match(folded, parts.end)):
        parts.year = found[1]
    elif parts.day and (year := _year_of_range(parts, folded)):
        parts.year = year
    elif found := _YEAR_BEFORE.search(folded, max(0, parts.start - _REACH), parts.start):
        parts.year, parts.start = found[1], found.start()


def _year_of_range(parts: _Parts, folded: str) -> str | None:
    """`30 March – 2 April 2024` gives its year once, and `30 Dec – 2 Jan 2025` starts before it."""
    found = _RANGE_END.match(folded, parts.end)
    if not found or found[1] not in months():
        return None
    return str(int(found[2]) - (months()[found[1]][0] < parts.month))


def _with_year(parts: _Parts, written: str, is_doubtful: bool) -> Reading | None:
    year = full_year(written, jalali=parts.jalali)
    # The middle of a Jalali month falls in the Gregorian month that shares most of its days.
    date = day_of(year, parts.month, 16 if parts.day is None else parts.day, jalali=parts.jalali)
    if date is None or (parts.jalali and year not in JALALI_YEARS):
        return None
    span = parts.start, parts.end
    if parts.day:
        return Reading(date.isoformat(), *span, 0.6 if is_doubtful and len(written) < 4 else 1.0)
    warning = "a Jalali month spans two Gregorian ones" if parts.jalali else None
    return Reading(date.isoformat()[:7], *span, 0.6 if is_doubtful else 0.8, warning)


def _without_year(parts: _Parts, day: int, is_doubtful: bool, context: Context) -> Reading | None:
    today = context.now().date()
    date = latest_day(parts.month, day, today, jalali=parts.jalali)
    if date is None:
        return None
    warning = None if date.year == today.year else f"no year is given; read as {date.year}"
    return Reading(date.isoformat(), parts.start, parts.end, 0.4 if is_doubtful else 0.7, warning)


@cache
def months() -> dict[str, tuple[int, bool]]:
    """Each month's names with its number, and whether it is of the Jalali calendar."""
    named = keys_by_entry("months").items()
    found = {name: (int(key.split()[-1]), key.startswith("jalali")) for name, key in named}
    return found | {f"{name}ماه": month for name, month in found.items() if month[1]}
