"""Giving each property its slot, or none, with no two properties in the same place.

candidates ─► sheet ─► each alone ─► the best ones against each other ─► joint assignment
"""

from gleanery.learning.assign.choices import Assessment, assess, own_hits
from gleanery.learning.assign.contest import CONTEST_FEATURES, Contest
from gleanery.learning.assign.joint import Placing, assign, worth_of
from gleanery.learning.assign.sheet import Sheet, sheet_of

__all__ = [
    "CONTEST_FEATURES",
    "Assessment",
    "Contest",
    "Placing",
    "Sheet",
    "assess",
    "assign",
    "own_hits",
    "sheet_of",
    "worth_of",
]
