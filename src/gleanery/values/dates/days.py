"""The type `date`: ISO 8601, only as precise as the text is."""

import re

from gleanery.ontology.model import Property
from gleanery.values.dates.marked import marked_dates
from gleanery.values.dates.months import foreign_months, has_month, named_months
from gleanery.values.dates.named import named_date
from gleanery.values.dates.numeric import numeric_dates, partial_dates, roman_dates, unix_time
from gleanery.values.dates.relative import cue_words, foreign_ages, relative_dates, terse_date
from gleanery.values.dates.times import time_after, time_before
from gleanery.values.dates.yearless import days_in_digits, weekday_before
from gleanery.values.numbers import HAS_NUMBER
from gleanery.values.reading import Context, Reading

_WORD = re.compile(r"[^\W\d_]{2,}")
WHOLE_DAY = len("2024-04-03")
_LONGEST_WITHOUT_YEAR = 40


def read_dates(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Dates in digits, with a month's name or counted from now; failing those, a bare year."""
    if context.in_data and (moment := unix_time(folded)):
        return [moment]
    has_digits = HAS_NUMBER(folded) is not None
    readings = numeric_dates(text, folded, context.conventions) if has_digits else []
    if readings and readings[0].end - readings[0].start == len(folded):
        return readings
    words = _WORD.findall(folded)
    if not has_digits and not has_month(words) and cue_words().isdisjoint(words):
        return []
    readings += _named(folded, words, has_digits, context, is_needed=not readings)
    is_covered = any(len(folded) - (r.end - r.start) < 3 for r in readings)
    if is_covered and len(readings) == 1:
        return readings
    if not cue_words().isdisjoint(words):
        readings += relative_dates(folded, context)
    if has_digits and all(reading.score < 0.5 for reading in readings):
        readings += foreign_ages(folded, context)
        if len(folded) <= _LONGEST_WITHOUT_YEAR:
            readings += days_in_digits(folded, context)
    if not readings and has_digits and not (readings := roman_dates(text)):
        return terse_date(folded, context) or partial_dates(text, folded, context.conventions)
    for reading in readings:
        if len(reading.value) == WHOLE_DAY:
            _add_weekday_and_time(reading, folded, context.conventions.language)
    return _without_overlaps(readings) if len(readings) > 1 else readings


def _named(
    folded: str, words: list[str], has_digits: bool, context: Context, *, is_needed: bool
) -> list[Reading]:
    """The dates with words in them. Any language's months are tried last, for a whole date."""
    readings = marked_dates(folded, context) if has_digits else []
    months = named_months(folded, words, context.conventions.language if has_digits else None)
    readings += filter(None, (named_date(month, folded, context) for month in months))
    if is_needed and has_digits and (words or not folded.isascii()):
        if not any(reading.score == 1 for reading in readings):
            foreign = (named_date(month, folded, context) for month in foreign_months(folded))
            readings += (reading for reading in foreign if reading and reading.score == 1)
    return readings


def _add_weekday_and_time(reading: Reading, folded: str, language: str | None) -> None:
    if weekday := weekday_before(folded, reading.start, language):
        reading.start = weekday[1]
    time = time_after(folded, reading.end, language) if reading.end < len(folded) else None
    if time is None and reading.start:
        time = time_before(folded, reading.start, language)
    if time:
        reading.value = f"{reading.value}T{time.iso}"
        reading.start, reading.end = min(reading.start, time.start), max(reading.end, time.end)
        reading.score = max(reading.score, 0.9) if reading.precision is None else reading.score


def _without_overlaps(readings: list[Reading]) -> list[Reading]:
    """The readings with only the surer of any two that overlap.

    In `mar. 5 janv. 2021`, `mar.` is Tuesday and not March.
    """
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.start):
        if not kept or reading.start >= kept[-1].end:
            kept.append(reading)
        elif (reading.score, reading.end) > (kept[-1].score, kept[-1].end):
            kept[-1] = reading
    return kept
