"""How a reading came out of the comparison, and the confidence that this leaves a value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gleanery.learning.assign import Placing
from gleanery.learning.compare.trial import Trial, overlap
from gleanery.learning.model import Floats, log_odds

SURE = 0.8
"""A value with less confidence carries a warning. See the reliability table in the manual."""
_GUESS = 0.4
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


def capped(confidence: float, placing: Placing) -> float:
    """The confidence, unless the slot is a mere guess, which no sure reading makes likely.

    By folds, a third or fewer of the slots under this chance are right, whatever else holds.
    """
    return confidence if placing.chance >= _GUESS else min(confidence, placing.chance)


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
