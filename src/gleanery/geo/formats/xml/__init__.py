"""XML of any size, read an element at a time."""

from gleanery.geo.formats.xml.elements import (
    Element,
    add_leaves,
    by_tag,
    local,
    release,
    text_of,
    typed,
    walk,
    xml_chunks,
)

__all__ = [
    "Element",
    "add_leaves",
    "by_tag",
    "local",
    "release",
    "text_of",
    "typed",
    "walk",
    "xml_chunks",
]
