"""Telling which of a site's pages come from one template."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from math import sqrt

from gleanery.learning.names import is_state
from gleanery.learning.page.layout import Element, Layout

# Pages of one template in the corpora mostly share over 0.5, and a few as little as this.
ALIKE = 0.3
CLOSELY_ALIKE = 0.7
_SITE_WIDE = 0.9
_LONG_TEXT = 40
_DIGITS = re.compile(r"\d+")

_Places = dict[Hashable, float]


def templates(layouts: Sequence[Layout], alike: float = ALIKE) -> list[list[Layout]]:
    """Group the pages, largest group first.

    Menus and footers make all of a site's pages look alike, so a page is described by the places
    where it has text of its own. Two pages are alike if each has most of the other's places.
    """
    contents = {frozenset(text.text for text in layout.texts) for layout in layouts}
    pages_with = Counter(text for texts in contents for text in texts)
    common = max(2, _SITE_WIDE * len(contents))
    chrome = {text for text, count in pages_with.items() if count >= common}
    pages = {layout: _places(layout, chrome) for layout in layouts}
    groups: list[list[Layout]] = []
    for layout, places in pages.items():
        kin = [g for g in groups if _kinship([_likeness(places, pages[o]) for o in g]) >= alike]
        groups = [group for group in groups if group not in kin]
        groups.append([*(other for group in kin for other in group), layout])
    order = {layout: number for number, layout in enumerate(layouts)}
    groups = [sorted(group, key=order.__getitem__) for group in groups]
    return sorted(groups, key=lambda group: (-len(group), order[group[0]]))


def _kinship(likenesses: list[float]) -> float:
    """The mean of the higher half of the likenesses, so optional parts do not split a group."""
    nearest = sorted(likenesses)[len(likenesses) // 2 :]
    return sum(nearest) / len(nearest)


def _places(layout: Layout, chrome: set[str]) -> _Places:
    """Each place with text, and its share of the page's own. A square root damps long lists."""
    names: dict[Element | None, tuple[str, str]] = {None: ("", "")}
    for element in layout.elements:
        outer, name = names[element.parent], _name(element)
        names[element] = (outer[1], name) if name else outer
    lengths: Counter[Hashable] = Counter()
    for text in layout.texts:
        parent = text.parent
        is_own = text.text not in chrome and not parent.aside
        lengths[names[parent], parent.tag] += min(len(text.text), _LONG_TEXT) * is_own
    total = sum(map(sqrt, lengths.values())) or 1.0
    return {place: sqrt(length) / total for place, length in lengths.items()}


def _name(element: Element) -> str:
    """The element's first class without digits, or else the tag of a table, list or form.

    Later classes, and all those of `body`, often say which page this is.
    """
    if element.depth < 2:
        return ""
    first = next((name for name in element.classes if not is_state(name)), None)
    if first is None:
        return element.tag if element.tag in ("table", "ul", "ol", "dl", "form") else ""
    return _DIGITS.sub("", first)


def _likeness(a: _Places, b: _Places) -> float:
    shared = a.keys() & b.keys()
    if not any(a.values()) or not any(b.values()):
        return len(shared) / (len(a.keys() | b.keys()) or 1) if a or b else 1.0
    return min(sum(a[place] for place in shared), sum(b[place] for place in shared))
