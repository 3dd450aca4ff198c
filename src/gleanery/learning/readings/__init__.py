"""A reading is a set of record scopes: the page itself, a repeat, a table's rows or columns..."""

from gleanery.learning.readings.arrays import array_at, arrays_in
from gleanery.learning.readings.features import READING_FEATURES, Setting, facts_of
from gleanery.learning.readings.nesting import NestedProminence, boxes_for, seen_from_outside
from gleanery.learning.readings.prominence import Prominence
from gleanery.learning.readings.reading import Reading, sample_of
from gleanery.learning.readings.regions import Region, find_regions, region_at, region_of
from gleanery.learning.readings.repeats import Repeat
from gleanery.learning.readings.search import lists_on
from gleanery.learning.readings.surroundings import setting_of

__all__ = [
    "READING_FEATURES",
    "NestedProminence",
    "Prominence",
    "Reading",
    "Region",
    "Repeat",
    "Setting",
    "array_at",
    "arrays_in",
    "boxes_for",
    "facts_of",
    "find_regions",
    "lists_on",
    "region_at",
    "region_of",
    "sample_of",
    "seen_from_outside",
    "setting_of",
]
