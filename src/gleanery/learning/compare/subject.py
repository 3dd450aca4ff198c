"""Whether a page is about the class at all, which is asked apart from how to read it.

A page with two of six properties and the class's name in its title is about the class, though
every reading of it is weak. A page about something else may have a list that reads well.
"""

import numpy as np

from gleanery.learning.compare.holding import CHOICE_FEATURES
from gleanery.learning.model import Floats, chances_of

_OF_ANY_READING = (
    "properties called so",
    "telling properties found",
    "class is over it",
    "class is in its names",
    "best value holds",
    "telling values hold",
)
_COLUMNS = [CHOICE_FEATURES.index(name) for name in _OF_ANY_READING]
SUBJECT_FEATURES = (*CHOICE_FEATURES, "reading", *(f"at best, {n}" for n in _OF_ANY_READING))
# In log-odds. The fit has as many pages about other things as about the class; a user has fewer.
_PRIOR = 1.8


def subject_row(rows: Floats, odds: Floats) -> Floats:
    """The `SUBJECT_FEATURES` of a template, as one row, from its readings' rows and odds."""
    best = int(odds.argmax())
    return np.hstack([rows[best], odds[best], rows[:, _COLUMNS].max(axis=0)])[None]


def reading_chances(odds: Floats, subject: Floats) -> Floats:
    """The chance of each reading. They add up to the chance that the page is about the class."""
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum() * chances_of(subject + _PRIOR), dtype=np.float32)


def shows_anything(chances: Floats) -> bool:
    """Whether the page is likelier about the class than not."""
    return bool(chances.sum() >= 0.5)
