"""What one wrapper has met lately, and whether its faults add up to drift."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, log

from gleanery.documents import Document
from gleanery.lifecycle.routing.router import Visit
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import Fault, Key

SAMPLE = 12
"""How many pages are studied together."""
_CHANCE = 0.001  # a run of faults that chance would give this seldom is drift
SHORTEST_RUN = 3
_RUN_AFTER_HEALTH = 5  # shops list the things that they have sold out of together
_BACK_OFF = 4


@dataclass
class Health:
    pages: int = 0
    runs: dict[Key, int] = field(default_factory=dict)
    """For each field, how many of the latest pages in a row had a fault in it."""
    troubled: int = 0
    """How many pages have had a grave fault since the last study."""
    patience: int = 1
    """How many troubled pages start the next study. It grows after one that mends nothing."""
    broken: dict[Key, str] = field(default_factory=dict)
    """Fields that drifted and could not be repaired, with what is wrong."""
    excused: set[Key] = field(default_factory=set)
    """Fields whose present run of faults was studied, and is due to the pages, not the wrapper."""
    redated: set[Key] = field(default_factory=set)
    """Dates whose order of day and month was changed in this run."""
    misdated: set[Key] = field(default_factory=set)
    """Dates whose order should have been changed, but whose wrapper is pinned."""
    healthy: dict[str, Document] = field(default_factory=dict)
    ailing: dict[str, Document] = field(default_factory=dict)
    """The latest pages with a grave fault, by address. `healthy` has the latest without."""
    studied: int = 0
    """The most pages from which a thinly learned wrapper was learned again."""
    missed: int = 0
    """How many pages in a row matched the wrapper's URL patterns and could not be read."""
    next_scouting: int = 0
    """The count of pages at which to look again for the properties that it has no field for."""

    def runs_after(self, visits: Sequence[Visit]) -> dict[Key, int]:
        if not visits:
            return self.runs
        runs = {}
        for key in visits[-1].faults:
            sound = (n for n, visit in enumerate(reversed(visits)) if key not in visit.faults)
            runs[key] = next(sound, len(visits) + self.runs.get(key, 0))
        return runs

    def drifted(self, wrapper: Wrapper, visits: Sequence[Visit]) -> dict[Key, int]:
        """The fields that have had a fault for too long to be chance, each with its run."""
        seen = self.pages + len(visits)
        return {
            key: run
            for key, run in self.runs_after(visits).items()
            if run >= (SHORTEST_RUN if run == seen else _RUN_AFTER_HEALTH)
            and run >= _longest_by_chance(wrapper, key, visits[-1].faults[key])
        }

    def needs_study(self, wrapper: Wrapper, visits: Sequence[Visit]) -> bool:
        if not any(visit.faults for visit in visits):
            return False
        if self.troubled + sum(visit.is_troubled for visit in visits) >= self.patience:
            return True
        return bool(self.drifted(wrapper, visits).keys() - self.broken.keys() - self.excused)

    def after_study(self, visits: Sequence[Visit], *, mended: bool) -> None:
        self.patience = 1 if mended else self.patience * _BACK_OFF
        self.troubled = -sum(visit.is_troubled for visit in visits)  # `note` will count them

    def note(self, visits: Sequence[Visit]) -> None:
        self.runs = self.runs_after(visits)
        self.pages += len(visits)
        self.missed = 0
        self.broken = {key: why for key, why in self.broken.items() if key in self.runs}
        self.excused &= self.runs.keys()
        troubled = [visit for visit in visits if visit.is_troubled]
        self.troubled += len(troubled)
        hold(self.ailing, troubled)
        hold(self.healthy, [visit for visit in visits if not visit.is_troubled])


def hold(held: dict[str, Document], visits: Sequence[Visit]) -> None:
    """Add the visits' pages to `held`, and drop all but the latest `SAMPLE`."""
    for visit in visits[-SAMPLE:]:
        held.pop(visit.page, None)
        held[visit.page] = visit.document
    for page in list(held)[:-SAMPLE]:
        del held[page]


def spread(items: Sequence[Visit], count: int = SAMPLE) -> list[Visit]:
    """At most `count` of the visits, evenly spaced from first to last."""
    if len(items) <= count:
        return list(items)
    return [items[n * (len(items) - 1) // (count - 1)] for n in range(count)]


def fresh(documents: Iterable[Document]) -> list[Document]:
    """Copies to work on, so that the pages that are held never keep a tree."""
    return [replace(document) for document in documents]


def _longest_by_chance(wrapper: Wrapper, key: Key, fault: Fault) -> int:
    if fault is not Fault.ABSENT:
        return 0
    rules = (rule for rule in wrapper.records if rule.name == key[0])
    filled = next((f.filled for rule in rules for f in rule.fields if f.name == key[1]), None)
    return ceil(log(_CHANCE) / log(1 - min(0.9, filled))) if filled else 1 << 62
