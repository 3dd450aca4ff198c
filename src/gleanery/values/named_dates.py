"""Dates that name their month: `Jan 5, 2009`, `5 января 2009 г.`, `۱۵ فروردین ۱۴۰۳`, `Jan '20`."""

import re
from functools import cache

from gleanery.language.tables import keys_by_entry, row
from gleanery.values.calendars import JALALI_YEARS, day_of, full_year, latest_day
from gleanery.values.reading import Context, Reading

_DAY = r"([0-3]?\d)(?:st|nd|rd|th|er|º|°|-?го|-?е| ?ام)?"
_YEAR = r"(?:(1[2-9]\d\d|2[01]\d\d)|'(\d\d))(?![\d:])(?: ?(?:года?|г\.?|р\.|r\.)(?!\w))?"
_DAY_BEFORE = re.compile(rf"(?<![\d:$€£])(?<!\d[.,]){_DAY}\.?(?: of | de |[ /-]?)$")
_FIRST_DAY = re.compile(r"(?<![\d:])([0-3]?\d)\.? ?[-–] ?$")
_YEAR_BEFORE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:\. ?|[ /-])$")
_DAY_AFTER = re.compile(
    rf"\.?(?: the |[ /-]?){_DAY}(?!\w|[:.]\d\d(?!\d))(?: ?[-–] ?[0-3]?\d(?=,))?"
)
_YEAR_AFTER = re.compile(rf"(?: ?ماه)?\.? ?,?(?: del? | of | سال |[ /-]?){_YEAR}")
_SHORT_YEAR_AFTER = re.compile(r"\.?,?[ /-]?(\d\d)(?![\w:]|[.,]\d| ?[ap]m| [^\W\d]{4})")
# C's `ctime`, and the feeds that copy it, put the time between the day and the year.
_YEAR_AFTER_TIME = re.compile(r" \d\d:\d\d:\d\d(?: [a-z]{3,4}| [-+]\d{4})? ((?:19|20)\d\d)\b")
_REACH = 12


def named_date(word: re.Match[str], folded: str, context: Context) -> Reading | None:
    """The date around a word that is among `months()`."""
    month, jalali = months()[word[0]]
    start, end = word.span()
    day = year = None
    if before := _DAY_BEFORE.search(folded, max(0, start - _REACH), start):
        day, start = int(before[1]), before.start()
    after = _DAY_AFTER.match(folded, end)
    if after and (not before or _YEAR_AFTER.match(folded, after.end())):
        day, start, end, before = int(after[1]), word.start(), after.end(), None
    if found := _YEAR_AFTER.match(folded, end):
        year, end = found[1] or found[2], found.end()
    elif day and (found := _SHORT_YEAR_AFTER.match(folded, end)):
        year, end = found[1], found.end()
    elif day and (found := _YEAR_AFTER_TIME.match(folded, end)):
        year = found[1]
    elif not before and (found := _YEAR_BEFORE.search(folded, max(0, start - _REACH), start)):
        year, start = found[1], found.start()
    first = _FIRST_DAY.search(folded, max(0, start - _REACH), start) if before else None
    if first and day and 0 < int(first[1]) < day:  # `5-7 May` starts on the fifth
        day, start = int(first[1]), first.start()
    is_doubtful = word[0] in row("date_words", "everyday words")
    if year is None:
        return (
            None if day is None else _yearless(month, day, jalali, is_doubtful, start, end, context)
        )
    number = full_year(year, jalali=jalali)
    if jalali and number not in JALALI_YEARS:
        return None
    # The middle of a Jalali month falls in the Gregorian month that shares most of its days.
    date = day_of(number, month, 16 if day is None else day, jalali=jalali)
    if date is None:
        return None
    if day:
        return Reading(date.isoformat(), start, end, 0.6 if is_doubtful and len(year) < 4 else 1.0)
    warning = "a Jalali month spans two Gregorian ones" if jalali else None
    return Reading(date.isoformat()[:7], start, end, 0.6 if is_doubtful else 0.8, warning)


def _yearless(
    month: int, day: int, jalali: bool, is_doubtful: bool, start: int, end: int, context: Context
) -> Reading | None:
    today = context.now().date()
    date = latest_day(month, day, today, jalali=jalali)
    if date is None:
        return None
    warning = None if date.year == today.year else f"no year is given; read as {date.year}"
    return Reading(date.isoformat(), start, end, 0.4 if is_doubtful else 0.7, warning)


@cache
def months() -> dict[str, tuple[int, bool]]:
    """Each month's names with its number, and whether it is of the Jalali calendar."""
    named = keys_by_entry("months").items()
    found = {name: (int(key.split()[-1]), key.startswith("jalali")) for name, key in named}
    return found | {f"{name}ماه": month for name, month in found.items() if month[1]}
