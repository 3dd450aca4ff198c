"""From chosen cells to the selectors and finds that reach them, and will go on doing so."""

from gleanery.learning.selectors.css import names_of, selectors_for, steps_of
from gleanery.learning.selectors.entries import ScopeMatcher, entry_selectors, selectors_within
from gleanery.learning.selectors.fields import field_for, find_for
from gleanery.learning.selectors.marks import marks_for

__all__ = [
    "ScopeMatcher",
    "entry_selectors",
    "field_for",
    "find_for",
    "marks_for",
    "names_of",
    "selectors_for",
    "selectors_within",
    "steps_of",
]
