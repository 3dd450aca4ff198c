"""How far each property holds when its reading is in question too, and what that says of it."""

from collections.abc import Sequence

import numpy as np

from gleanery.learning.assign import CONTEST_FEATURES
from gleanery.learning.compare.features import COMPARED_FEATURES
from gleanery.learning.compare.trial import Trial
from gleanery.learning.features import FEATURES
from gleanery.learning.model import Floats, log_odds

VALUE_FEATURES = (*FEATURES, *CONTEST_FEATURES, *COMPARED_FEATURES, "slot")
CHOICE_FEATURES = (
    *COMPARED_FEATURES,
    "values hold",
    "telling values hold",
    "best value holds",
    "values hold better than others",
)


def value_rows(trial: Trial, row: Floats) -> Floats:
    """A row of `VALUE_FEATURES` for each property that has a slot, given the reading's own row.

    A slot's chance takes its reading for granted, so even a menu has a likely title. These rows
    ask how far the property holds when that is in question too.
    """
    placed = [placing for placing in trial.placings if placing.chosen]
    odds = log_odds(np.array([placing.chance for placing in placed], dtype=np.float32))
    own = trial.contest.rows[[placing.chosen[0] for placing in placed]]
    return np.hstack([own, np.tile(row, (len(placed), 1)), odds[:, None]])


def by_property(trial: Trial, chances: Floats) -> Floats:
    """The chances of `value_rows`, with 0 for each property that has no slot."""
    spread = np.zeros(len(trial.placings), dtype=np.float32)
    spread[[at for at, placing in enumerate(trial.placings) if placing.chosen]] = chances
    return spread


def choice_rows(trials: Sequence[Trial], rows: Floats, holding: Sequence[Floats]) -> Floats:
    """A row of `CHOICE_FEATURES` for each reading, given how far each of its properties holds."""
    means = [float(own.sum()) / (len(own) or 1) for own in holding]
    added = []
    for at, (trial, own) in enumerate(zip(trials, holding, strict=True)):
        rival = max((mean for other, mean in enumerate(means) if other != at), default=0.0)
        odds = log_odds(np.array([means[at], own.max(initial=0), rival], dtype=np.float32))
        added.append([odds[0], own[trial.telling > 0].sum(), odds[1], odds[0] - odds[2]])
    return np.hstack([rows, np.array(added, dtype=np.float32).reshape(len(rows), 4)])
