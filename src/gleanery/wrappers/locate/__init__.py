"""Running a find on a page: from a selector, a label or a header to the texts there."""

from gleanery.wrappers.locate.anchors import css_string, holding
from gleanery.wrappers.locate.entries import lines_in, record_roots
from gleanery.wrappers.locate.extents import heads_a_row, value_after
from gleanery.wrappers.locate.locator import Found, Locator, Page, as_words, attribute_text, cut_out
from gleanery.wrappers.locate.rows import Row, has_shifted, kind_of, row_at, usual_row

__all__ = [
    "Found",
    "Locator",
    "Page",
    "Row",
    "as_words",
    "attribute_text",
    "css_string",
    "cut_out",
    "has_shifted",
    "heads_a_row",
    "holding",
    "kind_of",
    "lines_in",
    "record_roots",
    "row_at",
    "usual_row",
    "value_after",
]
