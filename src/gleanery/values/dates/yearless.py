"""Dates that give no year: `March 3`, `Sat, 21/02`, `5月22日（金）`."""

import re
from functools import cache

from gleanery.language.lexicons import date_names
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import row
from gleanery.values.dates.calendars import Calendar, latest_day
from gleanery.values.dates.numeric import day_and_month
from gleanery.values.dates.times import time_after
from gleanery.values.reading import Context, Reading

_TWO_NUMBERS = re.compile(r"(?<![\d.,/:$€£-])(\d\d?)([./])(\d\d?)(\.?)(?![\d/%]|[.,:-]\d)")
_MARKED_WEEKDAY = re.compile(r"\.? ?[(（]?([月火水木金土日월화수목금토일])(?:[)）]|曜| ?요일|$)")
_MARKS = "月火水木金土日월화수목금토일"
_MONTH_FIRST = ("ja", "ko", "zh", "hu", "lt", "mn")


def yearless_date(
    month: int,
    day: int,
    span: tuple[int, int],
    score: float,
    folded: str,
    context: Context,
    calendar: Calendar = "gregorian",
) -> Reading | None:
    """The nearest such day that falls on the weekday beside it; with none, the latest."""
    today = context.now().date()
    weekday = _weekday_beside(folded, *span, context.conventions.language)
    date = latest_day(month, day, today, calendar, weekday)
    if date is None:
        return None
    warning = None if date.year == today.year else f"no year is given; read as {date.year}"
    return Reading(date.isoformat(), *span, score, warning)


def days_in_digits(folded: str, context: Context) -> list[Reading]:
    """The dates such as `21/02`, if beside a weekday or a time, or alone and padded with zeros.

    Any other such pair is a share or a number.
    """
    language = context.conventions.language
    readings = []
    for match in _TWO_NUMBERS.finditer(folded):
        is_alone = len(match[0]) == len(folded)
        has_weekday = _weekday_beside(folded, *match.span(), language) is not None
        is_closed = match[2] == "/" or match[4]  # `Sun 9.30` is a time
        if has_weekday and (is_closed or language in _MONTH_FIRST):
            score = 0.7
        elif is_closed and time_after(folded, match.end()):
            score = 0.6
        elif is_alone and (match[4] or (match[2] == "/" and len(folded) == len("21/02"))):
            score = 0.3
        else:
            continue
        first, second = int(match[1]), int(match[3])
        if language in _MONTH_FIRST and first <= 12:
            day, month, warning = second, first, None
        else:
            day, month, warning = day_and_month(first, second, match[0], context.conventions)
        if reading := yearless_date(month, day, match.span(), score, folded, context):
            reading.warning = warning or reading.warning
            readings.append(reading)
    return readings


def weekday_before(folded: str, start: int, language: str | None) -> tuple[int, int, int] | None:
    """The weekday, from Monday as 0, that opens a date which starts at `start`, with its span."""
    position = start
    while position > max(0, start - 3) and folded[position - 1] in " ,.":
        position -= 1
    return _weekdays(language).before(folded, position) if position else None


def _weekday_beside(folded: str, start: int, end: int, language: str | None) -> int | None:
    if found := weekday_before(folded, start, language):
        return found[0]
    marked = _MARKED_WEEKDAY.match(folded, end)
    return _MARKS.index(marked[1]) % 7 if marked else None


@cache
def _weekdays(language: str | None) -> PhraseIndex[int]:
    common = {name: day for day in range(7) for name in row("date_words", f"weekday {day}")}
    return PhraseIndex({**common, **date_names(language, "weekdays")})
