"""The one comparison of readings.

How well the properties fit is the main evidence. The page may also have nothing.
"""

from gleanery.learning.compare.features import COMPARED_FEATURES, rows_of
from gleanery.learning.compare.holding import (
    CHOICE_FEATURES,
    VALUE_FEATURES,
    by_property,
    choice_rows,
    value_rows,
)
from gleanery.learning.compare.standing import CONFIDENCE_FEATURES, SURE, Standing, capped
from gleanery.learning.compare.subject import (
    SUBJECT_FEATURES,
    reading_chances,
    shows_anything,
    subject_row,
)
from gleanery.learning.compare.trial import Trial

__all__ = [
    "CHOICE_FEATURES",
    "COMPARED_FEATURES",
    "CONFIDENCE_FEATURES",
    "SUBJECT_FEATURES",
    "SURE",
    "VALUE_FEATURES",
    "Standing",
    "Trial",
    "by_property",
    "capped",
    "choice_rows",
    "reading_chances",
    "rows_of",
    "shows_anything",
    "subject_row",
    "value_rows",
]
