"""HTML as a browser reads it: the tree of a page, and the tags that are found without one."""

from gleanery.documents.html.dates import stated_date
from gleanery.documents.html.parser import as_html, parse
from gleanery.documents.html.tags import (
    ATTRIBUTES,
    CDATA,
    Tag,
    TagFinder,
    attributes_of,
    without_entities,
)

__all__ = [
    "ATTRIBUTES",
    "CDATA",
    "Tag",
    "TagFinder",
    "as_html",
    "attributes_of",
    "parse",
    "stated_date",
    "without_entities",
]
