"""The features of candidates, as one row of numbers for each."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps

import numpy as np
from numpy.typing import NDArray

from gleanery.learning.cells import Cell, Slot
from gleanery.learning.features import cues, lists, looks, places, properties, spread, styles, texts
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Hit, Target

_OF_HITS = (*cues.FEATURES, *looks.FEATURES, *lists.FEATURES)
_OF_CELLS = (*places.FEATURES, *styles.FEATURES)
_ALL = (
    *properties.FEATURES,
    *texts.FEATURES,
    *_OF_CELLS,
    *spread.OF_SLOTS,
    *spread.OF_CANDIDATES,
    *_OF_HITS,
)
FEATURES = tuple(feature.__name__.replace("_", " ") for feature in _ALL)
_LONGEST = 600  # characters of a text that are looked at


def rows_for(study: Study, candidates: Sequence[Candidate]) -> NDArray[np.float32]:
    """A row for each candidate, with a column for each of `FEATURES`."""
    of_targets: dict[Target, list[float]] = {}
    of_cells: dict[Cell, list[float]] = {}
    of_slots: dict[Slot, list[float]] = {}
    probed: list[list[float]] = []
    starts = []
    for candidate in candidates:
        target, slot, probes = candidate.target, candidate.slot, candidate.probes
        if target not in of_targets:
            of_targets[target] = [feature(target, study) for feature in properties.FEATURES]
        if slot not in of_slots:
            of_slots[slot] = [feature(slot, study) for feature in spread.OF_SLOTS]
        shared = [*of_slots[slot], *(feature(candidate) for feature in spread.OF_CANDIDATES)]
        for cell in (hit.cell for hit in probes if hit.cell not in of_cells):
            placed = (feature(cell, study) for feature in _OF_CELLS)
            of_cells[cell] = [*_of_text(cell.texts[0][:_LONGEST] or " "), *placed]
        starts.append(len(probed))
        probed += [
            [
                *of_targets[target],
                *of_cells[hit.cell],
                *shared,
                *[f(hit, candidate) for f in _OF_HITS],
            ]
            for hit in probes
        ]
    if not candidates:
        return np.empty((0, len(FEATURES)), dtype=np.float32)
    sums = np.add.reduceat(np.array(probed, dtype=np.float64), starts)
    return np.asarray(sums / np.diff([*starts, len(probed)])[:, None], dtype=np.float32)


def each(feature: Callable[[Hit, Candidate], float]) -> Callable[[Candidate], float]:
    """A feature of one cell, averaged over the slot."""

    @wraps(feature)
    def mean(candidate: Candidate) -> float:
        return sum([feature(hit, candidate) for hit in candidate.hits]) / len(candidate.hits)

    return mean


@lru_cache(maxsize=20_000)
def _of_text(text: str) -> list[float]:
    return [feature(text) for feature in texts.FEATURES]
