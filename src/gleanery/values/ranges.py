"""The end of a range that a property's name asks for: `salary_max` of `£30k – £40k`."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from gleanery.ontology.model import Property
from gleanery.values.amounts import is_range
from gleanery.values.reading import Reading

_OPENS_AT = {
    "low": re.compile(r"\b(?:from|от|از|ab) $"),
    "high": re.compile(r"\b(?:up to|until|до|تا|bis) $"),
}
_TWO_DAYS = re.compile(r"(?<![\d:])([0-3]?\d)\.? ?(?:[-–]|to|по|تا) ?([0-3]?\d)(?=\.? [^\W\d]|,)")
_REACH = 8


def at_range_end(prop: Property, readings: list[Reading], folded: str) -> list[Reading]:
    """Without the other ends. `from £30k` has no high end, and `up to £40k` no low one."""
    is_high = prop.range_end == "high"
    pairs = [(a, b) for a, b in pairwise(readings) if is_range(folded, a.end, b.start)]
    if pairs:
        low, high = pairs[0]
        return [replace(high, score=max(low.score, high.score)) if is_high else low]
    other = _OPENS_AT["low" if is_high else "high"]
    kept = [r for r in readings if not other.search(folded, max(0, r.start - _REACH), r.start)]
    if is_high and prop.type == "date":
        return [_last_day(reading, folded) for reading in kept]
    return kept


def _last_day(reading: Reading, folded: str) -> Reading:
    """`3–5 June` is read as one date, its first day."""
    days = _TWO_DAYS.search(folded, reading.start, reading.end)
    if days is None or len(reading.value) < 10 or int(days[2]) <= int(days[1]):
        return reading
    first = date.fromisoformat(reading.value[:10])
    return replace(reading, value=(first + timedelta(int(days[2]) - int(days[1]))).isoformat())
