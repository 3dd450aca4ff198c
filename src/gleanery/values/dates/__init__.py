"""Dates and times of day, in any language and calendar."""

from gleanery.values.dates.days import WHOLE_DAY, read_dates
from gleanery.values.dates.durations import read_durations
from gleanery.values.dates.named import TO
from gleanery.values.dates.numeric import day_order
from gleanery.values.dates.relative import is_ago, relative_dates
from gleanery.values.dates.times import half_of_day, read_times

__all__ = [
    "TO",
    "WHOLE_DAY",
    "day_order",
    "half_of_day",
    "is_ago",
    "read_dates",
    "read_durations",
    "read_times",
    "relative_dates",
]
