"""What the markup around an element says against taking it for a lost field."""

from selectolax.lexbor import LexborNode

from gleanery.wrappers.locate import kind_of
from gleanery.wrappers.page import text_of

_DEPTH = 5
_LONGEST = 300  # characters; a box with more is a section of the page


def caption_of(element: LexborNode | None) -> str:
    """The label that the element's text opens with, or else the text of the element before it."""
    if element is None:
        return ""
    label, colon, _ = text_of(element).partition(":")
    if colon:
        return label
    before = element.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return "" if before is None else text_of(before).rstrip(" :")


def is_in_a_teaser(element: LexborNode | None) -> bool:
    """Whether the element is in one of several like boxes with their own links: related items."""
    if element is None or element.id or element.css_first("a[href]") is not None:
        return False
    box = element
    for _ in range(_DEPTH):
        if (parent := box.parent) is None or box.css_first("h1") is not None:
            break
        if _link(box, element) and len(text_of(box)) <= _LONGEST:
            alike = (other for other in parent.iter() if kind_of(other) == kind_of(box))
            if len({_link(other, element) for other in alike} - {None}) > 1:
                return True
        box = parent
    return False


def _link(box: LexborNode, like: LexborNode) -> str | None:
    """The address of the box's first link, if the box has one or two elements such as `like`."""
    link = box.css_first("a[href]")
    if link is None or not 0 < sum(kind_of(e) == kind_of(like) for e in box.traverse()) <= 2:
        return None
    return link.attrs.get("href")
