"""What is measured of a slot as a place for a property.

Each feature is a small named function that knows no subject and reads no other feature. What it
is worth is the model's to say.
"""

from gleanery.learning.features.cues import cue_for, is_counted, label_match, noun_beside
from gleanery.learning.features.places import link_around, nearness
from gleanery.learning.features.rows import FEATURES, each, rows_for
from gleanery.learning.features.shortlist import candidates_for

__all__ = [
    "FEATURES",
    "candidates_for",
    "cue_for",
    "each",
    "is_counted",
    "label_match",
    "link_around",
    "nearness",
    "noun_beside",
    "rows_for",
]
