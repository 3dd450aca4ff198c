"""Features of how a slot differs from record to record."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from math import log1p

from gleanery.learning.cells import Slot
from gleanery.learning.study import Candidate, Study
from gleanery.wrappers.page import shared_start
from gleanery.wrappers.profiles import number_in, shape_of


def records_studied(slot: Slot, study: Study) -> float:
    return min(len(study.scopes), 4)


def presence(slot: Slot, study: Study) -> float:
    return len(slot) / len(study.scopes)


def variety(slot: Slot, study: Study) -> float:
    return _variety(cell.texts[0] for cell in slot)


def variety_of_labels(slot: Slot, study: Study) -> float:
    """How much the cells' labels vary. A true label is constant; a preceding value is not."""
    return _variety(cell.label.text for cell in slot if cell.label)


def variety_of_shapes(slot: Slot, study: Study) -> float:
    return _variety(shape_of(cell.texts[0]) for cell in slot[:8])


def variety_of_lengths(slot: Slot, study: Study) -> float:
    lengths = [len(cell.texts[0]) for cell in slot]
    return 1 - min(lengths) / (max(lengths) or 1) if slot[1:] else -1.0


def fixed_start(slot: Slot, study: Study) -> float:
    """The share of the text that every record's starts with, as with a label in it."""
    texts = [cell.texts[0][:80] for cell in slot]
    return len(shared_start(texts)) / (len(texts[0]) or 1) if slot[1:] else -1.0


def fixed_end(slot: Slot, study: Study) -> float:
    texts = [cell.texts[0][-80:][::-1] for cell in slot]
    return len(shared_start(texts)) / (len(texts[0]) or 1) if slot[1:] else -1.0


def in_every_record(slot: Slot, study: Study) -> float:
    """The share of the other records that have the cell's text too, as with template text."""
    others = len(study.scopes) - 1
    counts = [max(0, study.scopes_with[cell.texts[0]] - 1) for cell in slot]
    return sum(counts) / len(slot) / others if others else -1.0


def readable(candidate: Candidate) -> float:
    return len(candidate.hits) / len(candidate.slot)


def filled(candidate: Candidate) -> float:
    return len(candidate.hits) / len(candidate.study.scopes)


def variety_of_values(candidate: Candidate) -> float:
    return _variety(hit.reads[0].span for hit in candidate.hits)


def in_order(candidate: Candidate) -> float:
    """How nearly the values only rise, or only fall, down the list."""
    values = [hit.reads[0].reading.value for hit in candidate.hits]
    keys = [value if isinstance(value, str) else number_in(value) or 0.0 for value in values]
    steps = [a < b for a, b in pairwise(keys) if a != b and type(a) is type(b)]  # type: ignore[operator]
    return abs(2 * sum(steps) / len(steps) - 1) if len(steps) > 1 else -1.0


def counts_up(candidate: Candidate) -> float:
    """The share of steps by which it goes 1, 2, 3."""
    spans = [hit.reads[0].span.strip(".#") for hit in candidate.hits[:4]]
    if len(spans) < 2 or not all(span.isdecimal() and len(span) < 5 for span in spans):
        return 0.0
    return sum(int(b) == int(a) + 1 for a, b in pairwise(spans)) / (len(spans) - 1)


def best_looks(candidate: Candidate) -> float:
    """The best score of any value. A vocabulary is incomplete, so one known word is evidence."""
    return max(hit.reads[0].reading.score for hit in candidate.hits)


def mean_looks(candidate: Candidate) -> float:
    return sum(hit.reads[0].reading.score for hit in candidate.hits) / len(candidate.slot)


def most_values(candidate: Candidate) -> float:
    return log1p(max(len(hit.reads) for hit in candidate.hits))


def _variety(things: Iterable[Hashable]) -> float:
    """From 0 if all are the same to 1 if all differ; -1 if there are too few to tell."""
    counts = Counter(things)
    return (len(counts) - 1) / (counts.total() - 1) if counts.total() > 1 else -1.0


OF_SLOTS = (
    records_studied,
    presence,
    variety,
    variety_of_labels,
    variety_of_shapes,
    variety_of_lengths,
    fixed_start,
    fixed_end,
    in_every_record,
)
OF_CANDIDATES = (
    readable,
    filled,
    variety_of_values,
    in_order,
    counts_up,
    best_looks,
    mean_looks,
    most_values,
)
