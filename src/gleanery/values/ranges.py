"""The end of a range that a property's name asks for: `salary_max` of `£30k – £40k`."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from gleanery.language.tables import row
from gleanery.ontology.model import Property
from gleanery.values.dates import TO
from gleanery.values.numbers import is_range
from gleanery.values.reading import Reading

_TWO_DAYS = re.compile(rf"(?<![\d:])([0-3]?\d)\.? ?{TO} ?([0-3]?\d)(?=\.? [^\W\d]|,)")


def at_range_end(prop: Property, readings: list[Reading], folded: str) -> list[Reading]:
    """The end of a range that the property asks for, if the best reading is in a range.

    `from £30k` has no high end.
    """
    if not readings:
        return readings
    best = max(readings, key=lambda reading: reading.score)
    pairs = (pair for pair in pairwise(readings) if _are_ends(*pair, folded))
    low, high = next((p for p in pairs if p[0] is best or p[1] is best), (best, None))
    if prop.range_end == "low":
        is_open = prop.is_price and _follows("high before", low, folded)
        return [] if is_open else [replace(low, score=best.score)] if high else readings
    if high is not None:
        if prop.is_year and high.value < 100:  # `2019-21`
            high = replace(high, value=low.value + (high.value - low.value) % 100)
        return [replace(high, score=best.score)]
    if _follows("low before", best, folded):
        return []
    return _last_day(best, folded) if prop.type == "date" else readings


def _are_ends(low: Reading, high: Reading, folded: str) -> bool:
    if is_range(folded, low.end, high.start):
        return True
    return _follows("opening", low, folded) and folded[low.end : high.start].strip() in row(
        "date_words", "and"
    )


def _follows(kind: str, reading: Reading, folded: str) -> bool:
    before = f" {folded[: reading.start].rstrip()} "
    return before.endswith(tuple(f" {word} " for word in row("ranges", kind)))


def _last_day(reading: Reading, folded: str) -> list[Reading]:
    """The last day of a range such as `3–5 June`, which was read as its first day."""
    days = _TWO_DAYS.search(folded, reading.start, reading.end)
    if days is None or len(reading.value) < 10 or int(days[2]) <= int(days[1]):
        return [reading]
    first = date.fromisoformat(reading.value[:10])
    last = first + timedelta(int(days[2]) - int(days[1]))
    is_jalali = first.day != int(days[1])
    return (
        [replace(reading, value=last.isoformat())] if is_jalali or last.month == first.month else []
    )
