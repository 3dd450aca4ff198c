"""How a reading came out of the comparison, and the confidence that this leaves a value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gleanery.learning.assign import Placing
from gleanery.learning.compare.trial import ON_ANY_PAGE, Trial, overlap
from gleanery.learning.model import Floats, log_odds

# From where "nothing here" loses: the chance of all the readings together, how far the best one's
# properties hold on average, and how far its best telling one does. Stricter bounds cost more F1
# on `wild`, by folds, than they spare records on the pages of other subjects.
_LEAST_CHANCE, _LEAST_MEAN, _LEAST_TELLING = 0.4, 0.14, 0.15
SURE = 0.8
"""A value with less confidence carries a warning. See the reliability table in the manual."""
_ALIKE = 0.6  # of each other's texts
CONFIDENCE_FEATURES = (
    "value",
    "slot",
    "anything",
    "reading",
    "rival slot",
    "is the page",
    "filled",
)


def shows_anything(trials: Sequence[Trial], chances: Floats, holding: Sequence[Floats]) -> bool:
    """Whether the best reading is likelier than that the page has nothing of the class."""
    if chances.sum() < _LEAST_CHANCE:
        return False
    trial, own = trials[int(chances.argmax())], holding[int(chances.argmax())]
    if trial.fact("only lists are wanted") or not len(own):
        return True  # it may be any list, with few of the properties
    telling = [
        holds
        for holds, kind in zip(own, trial.contest.sheet.types, strict=True)
        if kind not in ON_ANY_PAGE
    ]
    return bool(
        own.mean() >= _LEAST_MEAN * min(1.0, 6 / len(own))
        and (len(telling) < 3 or max(telling) >= _LEAST_TELLING)
    )


@dataclass(frozen=True)
class Standing:
    """How a reading came out of the comparison."""

    anything: float
    """The chance that the page has some of the class's things."""
    own: float
    """The chance that, if so, they are this reading's, give or take their edges."""
    is_page: bool = False

    @classmethod
    def of(cls, at: int, trials: Sequence[Trial], chances: Floats) -> "Standing":
        own = trials[at]
        alike = (t is own or min(overlap(own, t), overlap(t, own)) > _ALIKE for t in trials)
        total = float(chances.sum())
        share = sum(chance for chance, same in zip(chances.tolist(), alike, strict=True) if same)
        return cls(total, share / (total or 1), bool(own.fact("is the page")))

    @property
    def chance(self) -> float:
        return self.anything * self.own

    def row(self, placing: Placing, holds: float) -> list[float]:
        """The `CONFIDENCE_FEATURES` of a property under this reading."""
        chances = np.array([holds, placing.chance, self.anything, self.own], dtype=np.float32)
        odds = log_odds(chances).clip(-4, [4, 5, 3, 3]).tolist()
        return [*odds, placing.rival_chance, self.is_page, placing.filled]
