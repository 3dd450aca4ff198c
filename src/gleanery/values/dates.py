"""The type `date`: ISO 8601, only as precise as the text is."""

import re
from functools import cache

from gleanery.ontology.model import Property
from gleanery.values.amounts import HAS_NUMBER
from gleanery.values.named_dates import months, named_date
from gleanery.values.numeric_dates import numeric_dates, partial_dates, unix_time
from gleanery.values.reading import Context, Reading
from gleanery.values.relative_dates import cue_words, relative_dates, terse_date, weekdays
from gleanery.values.times import time_after, time_before

_WORD = re.compile(r"[^\W\d_]{2,}")
WHOLE_DAY = len("2024-04-03")


def read_dates(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Dates in digits, with a month's name or counted from now; failing those, a bare year."""
    if context.in_data and (moment := unix_time(folded)):
        return [moment]
    has_digits = HAS_NUMBER(folded)
    readings = numeric_dates(text, folded, context.conventions) if has_digits else []
    if readings and readings[0].end - readings[0].start == len(folded):
        return readings
    words = _WORD.findall(folded)
    if has_digits and not _month_names().isdisjoint(words):
        named = (named_date(w, folded, context) for w in _WORD.finditer(folded) if w[0] in months())
        readings += filter(None, named)
    is_covered = any(len(folded) - (r.end - r.start) < 3 for r in readings)
    if is_covered and len(readings) == 1:
        return readings
    if not cue_words().isdisjoint(words):
        readings += relative_dates(folded, context)
    if not readings and has_digits:
        return terse_date(folded, context) or partial_dates(text, folded, context.conventions)
    for reading in readings:
        if len(reading.value) == WHOLE_DAY:
            _add_weekday_and_time(reading, folded)
    return _without_overlaps(readings) if len(readings) > 1 else readings


def _add_weekday_and_time(reading: Reading, folded: str) -> None:
    if reading.start:
        position = reading.start
        while position > max(0, reading.start - 3) and folded[position - 1] in " ,.":
            position -= 1
        if weekday := weekdays().before(folded, position):
            reading.start = weekday[1]
    time = time_after(folded, reading.end) if reading.end < len(folded) else None
    if time is None and reading.start:
        time = time_before(folded, reading.start)
    if time:
        reading.value = f"{reading.value}T{time.iso}"
        reading.start, reading.end = min(reading.start, time.start), max(reading.end, time.end)
        reading.score = max(reading.score, 0.9) if reading.precision is None else reading.score


def _without_overlaps(readings: list[Reading]) -> list[Reading]:
    """Keep the surer of two that overlap: in `mar. 5 janv. 2021`, `mar.` is Tuesday."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.start):
        if not kept or reading.start >= kept[-1].end:
            kept.append(reading)
        elif (reading.score, reading.end) > (kept[-1].score, kept[-1].end):
            kept[-1] = reading
    return kept


@cache
def _month_names() -> frozenset[str]:
    return frozenset(months())
