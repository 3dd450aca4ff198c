"""Scoring a slot for a property, as a sum of named clues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gleanery.learning.slots import Slot
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target

_SHORTLIST = 32
_PROBES = 2


@dataclass(eq=False)
class Candidate:
    """A slot as a place for one property."""

    study: Study
    target: Target
    hits: list[Hit]
    """The slot's cells that read as the property."""
    size: int
    """How many cells the slot has, readable or not."""
    findings: dict[str, float] = field(default_factory=dict)
    """What each clue that applies adds to the score."""

    @property
    def score(self) -> float:
        return sum(self.findings.values())

    @property
    def is_counted(self) -> bool:
        """Whether the property's word stands right beside the figure: `3 beds`."""
        return self.findings.get("label inside", 0.0) > 1.6


@dataclass(frozen=True)
class Clue:
    name: str
    weight: float
    measure: Callable[[Candidate], float]
    """From 0 to 1."""


@dataclass(frozen=True)
class Rubric:
    """The clues for one kind of scope."""

    leads: Sequence[Clue]
    """Cheap reasons to think of a slot at all. Only the best slots by these are studied further."""
    checks: Sequence[Clue]
    floor: float
    """The least score at which a slot is better than none."""
    is_worth_reading: Callable[[Slot, Target, Study], bool] = lambda slot, target, study: True


def each(measure: Callable[[Hit, Candidate], float]) -> Callable[[Candidate], float]:
    """A measure of one cell, averaged over the slot."""

    def mean(candidate: Candidate) -> float:
        return sum([measure(hit, candidate) for hit in candidate.hits]) / len(candidate.hits)

    mean.__doc__ = measure.__doc__
    return mean


def rank(study: Study, target: Target, rubric: Rubric) -> list[Candidate]:
    """The slots that could hold the property, best first.

    Every slot is tried on a few of its cells, and the promising ones on all.
    """
    leads: dict[Candidate, Slot] = {}
    for slot in study.slots_for(target):
        if target.accepts(slot[0].kind) and rubric.is_worth_reading(slot, target, study):
            probes = _probes(slot, study, target)
            if candidate := _weighed(probes, rubric.leads, study, target):
                candidate.size = len(slot) * len(candidate.hits) // len(probes)
                leads[candidate] = slot
    clues = [*rubric.leads, *rubric.checks]
    weighed = (_weighed(leads[lead], clues, study, target) for lead in _shortlist([*leads], study))
    return sorted(filter(None, weighed), key=lambda candidate: -candidate.score)


def _probes(slot: Slot, study: Study, target: Target) -> Slot:
    count = 2 * _PROBES if target.prop.vocabulary else _PROBES  # known words are sparse
    spread = slot[:: max(1, len(slot) // count)][:count]
    known = (
        [cell for cell in slot if cell.scope.layout.document in study.known] if study.known else []
    )
    return tuple(dict.fromkeys([*known[:_PROBES], *spread]))


def _weighed(slot: Slot, clues: Sequence[Clue], study: Study, target: Target) -> Candidate | None:
    if not (hits := [hit for cell in slot if (hit := target.hit(cell))]):
        return None
    candidate = Candidate(study, target, hits, len(slot))
    for clue in clues:
        if measure := clue.measure(candidate):
            candidate.findings[clue.name] = clue.weight * measure
    return candidate


def _shortlist(leads: list[Candidate], study: Study) -> list[Candidate]:
    """The best overall, and the best of those that only some scopes have."""
    leads = [lead for lead in leads if any(gain > 0 for gain in lead.findings.values())]
    count = len(study.scopes)
    overall = sorted(leads, key=lambda c: -c.score * (1 + c.size / count))
    rare = sorted(overall[_SHORTLIST:], key=lambda candidate: -candidate.score)
    return overall[:_SHORTLIST] + rare[: _SHORTLIST // 2]
