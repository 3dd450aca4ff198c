"""Features that several of a post's fields have."""

from collections.abc import Callable
from dataclasses import dataclass

from gleanery.forums.candidates import HeadStudy, PostSignals
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.features import cues, each, looks
from gleanery.learning.page import CONTROL, HIDDEN, Element
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit

_NEAR = 3  # ancestors whose names are about a value

Feature = Callable[[Candidate], float]


@dataclass(frozen=True)
class Features:
    """One field's features: those that can only speak for a slot, and those only against it."""

    rising: tuple[Feature, ...]
    falling: tuple[Feature, ...]

    @property
    def names(self) -> list[str]:
        return [feature.__name__.replace("_", " ") for feature in (*self.rising, *self.falling)]

    def row(self, candidate: Candidate) -> list[float]:
        return [feature(candidate) for feature in (*self.rising, *self.falling)]


def signs_of(candidate: Candidate) -> PostSignals:
    assert isinstance(candidate.study, HeadStudy)
    return candidate.study.signs


def around(cell: Cell) -> list[Element]:
    """The cell's element, and its nearest ancestors that hold little else."""
    lineage = cell.scope.lineage(holder)[:_NEAR] if (holder := cell.holder) else []
    return [element for element in lineage if element.size <= 3 * (cell.end - cell.start) + 3]


def values_of(candidate: Candidate) -> list[str]:
    return [str(hit.values[0]) for hit in candidate.hits]


def varies(candidate: Candidate) -> float:
    values = values_of(candidate)
    return (len(set(values)) - 1) / (len(values) - 1) if len(values) > 1 else 0.5


def constant(candidate: Candidate) -> float:
    values = values_of(candidate)
    return min(1.0, (len(values) - 1) / 3) * (len(set(values)) == 1)


def missing(candidate: Candidate) -> float:
    """The share of the posts that lack the slot."""
    return 1 - len(candidate.slot) / len(candidate.study.scopes)


def unreadable(candidate: Candidate) -> float:
    """The share of the slot's texts that cannot be the field."""
    return 1 - len(candidate.hits) / len(candidate.slot)


@each
def out_of_sight(hit: Hit, candidate: Candidate) -> float:
    return hit.cell.kind is not Kind.DATA and bool(hit.cell.flags & (HIDDEN | CONTROL))


labelled = each(cues.labelled)
label_fits = each(cues.label_fits)
captioned = each(cues.captioned)
named_in_markup = each(cues.named_in_markup)
looks_right = each(looks.looks_right)

FLAWS = (missing, unreadable, out_of_sight)
