"""Features of a date as that of the post."""

from itertools import pairwise

from gleanery.forums.candidates import names_of
from gleanery.forums.features.common import (
    FLAWS,
    Features,
    around,
    looks_right,
    named_in_markup,
    values_of,
    varies,
)
from gleanery.forums.knowledge import says
from gleanery.learning.features import each
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit


@each
def has_a_time(hit: Hit, candidate: Candidate) -> float:
    """Whether the date has a time of day, as a post's does and a day of joining does not."""
    return "T" in hit.reads[0].reading.value


@each
def is_an_age(hit: Hit, candidate: Candidate) -> float:
    reading = hit.reads[0].reading
    return bool(reading.precision) and "T" not in reading.value


@each
def has_a_day(hit: Hit, candidate: Candidate) -> float:
    return len(hit.reads[0].reading.value) > len("2020-01")


def in_order(candidate: Candidate) -> float:
    values = values_of(candidate)
    steps = list(pairwise(values))
    rising, falling = sum(a <= b for a, b in steps), sum(a >= b for a, b in steps)
    return max(0.0, 2 * max(rising, falling) / len(steps) - 1) if steps else 0.5


@each
def called_another_date(hit: Hit, candidate: Candidate) -> float:
    """Whether it is called the day of joining, of an edit or of the last visit."""
    cell, read = hit.cell, hit.reads[0]
    label = cell.label.text if cell.label and cell.label.firmness >= 0.6 else ""
    words = f"{label} {read.text[: read.reading.start][-25:]} {' '.join(cell.keys[-1:])}"
    return says("other_date", words)


@each
def named_another_date(hit: Hit, candidate: Candidate) -> float:
    return says("other_date", " ".join(names_of(element) for element in around(hit.cell)[:2]))


DATE = Features(
    rising=(looks_right, has_a_time, is_an_age, has_a_day, in_order, varies, named_in_markup),
    falling=(called_another_date, named_another_date, *FLAWS),
)
