"""Telling which of a site's pages come from one template."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from gleanery.learning.layout import Element, Layout, align

# Pages of one template share well over this; a list page and a detail page well under it.
_ALIKE = 0.35
_SITE_WIDE = 0.9


def templates(layouts: Sequence[Layout]) -> list[list[Layout]]:
    """Group the pages, largest group first.

    Menus and footers make all of a site's pages look alike, so a page is described only by the
    places where it has text of its own.
    """
    align(layouts)
    pages_with = Counter(text for layout in layouts for text in {t.text for t in layout.texts})
    common = max(2, _SITE_WIDE * len(layouts))
    groups: list[list[tuple[Layout, set[str]]]] = []
    for layout in layouts:
        own = (text for text in layout.texts if pages_with[text.text] < common)
        places = {place for text in own if not text.parent.aside for place in _places(text.parent)}
        likeness = [sum(_overlap(places, other) for _, other in g) / len(g) for g in groups]
        if likeness and max(likeness) >= _ALIKE:
            groups[likeness.index(max(likeness))].append((layout, places))
        else:
            groups.append([(layout, places)])
    return [[layout for layout, _ in group] for group in sorted(groups, key=len, reverse=True)]


def _places(element: Element) -> list[str]:
    """The steps that lead to the element, each with its parent."""
    roles = [ancestor.role for ancestor in element.lineage()][:5]
    return [f"{outer}>{inner}" for inner, outer in pairwise(roles)]


def _overlap(a: set[str], b: set[str]) -> float:
    return len(a & b) / sqrt(len(a) * len(b)) if a and b else float(a == b)
