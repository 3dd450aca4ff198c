"""What the markup calls an element: its classes, its icon, the folders that it links to."""

from selectolax.lexbor import LexborNode

from gleanery.learning.names import is_for_tests
from gleanery.learning.page.layout import Element

_NAMING_ATTRIBUTES = ("id", "itemprop", "rel", "property", "data-label", "headers")
_OF_DRAWINGS = ("aria-label", "data-icon", "href", "xlink:href", "class")
_ICON = 1.2  # an icon is put there to be read, and a class is not
_LEVELS = 4  # ancestors whose names can still be about the value


def names_in(holder: Element | None, start: int, end: int, top: int) -> list[tuple[str, float]]:
    """The names that may be about these text nodes, each with how closely, up to depth `top`."""
    names: list[tuple[str, float]] = []
    element, closeness, size = holder, 1.0, max(1, end - start)
    for _ in range(_LEVELS):
        if element is None or element.depth < top or element.size > 3 * size + 3:
            break
        closeness *= 0.8 if element.size > size else 1.0
        if element.attributes or element.tag in ("address", "time"):
            names += [(name, closeness) for name in _own_names(element)]
        if element.start == start:
            names += [(name, _ICON) for name in _icon_names(element)]
        element = element.parent
    return names


def link_folders(element: Element) -> tuple[str, ...]:
    """The folders of a link's target that are plain words: `/genre/drama` says what it links to."""
    if not (target := element.attributes.get("href")):
        return ()
    path = target.partition("?")[0].rstrip("/")
    folders = path.split("/")[3 if "//" in path else 0 : -1]
    return tuple(name for name in folders if name.isalpha())[:2]


def picture_before(element: Element) -> str | None:
    """The `alt` of a picture that is alone in the cell before the element, as its label is."""
    cells = element.parent.children if element.parent and element.tag in ("td", "dd") else ()
    before = cells[at - 1] if 1 < len(cells) < 7 and (at := cells.index(element)) else None
    if before is None or before.size or len(before.children) != 1:
        return None
    return before.children[0].attributes.get("alt")


def _own_names(element: Element) -> list[str]:
    attributes = element.attributes
    named = [
        value
        for name, value in attributes.items()
        if value and (name in _NAMING_ATTRIBUTES or _names_a_field(name, value))
    ]
    if element.tag == "a" and (target := attributes.get("href")):
        named += link_folders(element)
        named += [target.partition(":")[0]] if target.startswith(("tel:", "mailto:")) else []
    return [*element.classes, *named] + [element.tag] * (element.tag in ("address", "time"))


def _names_a_field(name: str, value: str) -> bool:
    """Whether the attribute may name a value: `data-testid="price"`, `data-field="price"`."""
    return name.startswith("data-") and (is_for_tests(name) or value.replace("_", "").isalpha())


def _icon_names(element: Element) -> list[str]:
    """The names of an icon right before the value, which stands in for a label."""
    first = next(element.node.iter(), None)
    if first is not None and (drawing := _drawing_in(first, element)) is not None:
        named = (
            e.attrs.get(name) for e in (drawing, *drawing.css("use")[:1]) for name in _OF_DRAWINGS
        )
        names = [name.rpartition("#")[2] for value in named for name in (value or "").split()]
        return [*names, *(title.text() for title in drawing.css("title")[:1])][:6]
    icon = element.children[0] if element.children else None
    if icon is None or icon.size or icon.start != element.start:
        return []
    return [*icon.classes, *filter(None, map(icon.attributes.get, ("alt", "title")))][:6]


def _drawing_in(first: LexborNode, element: Element) -> LexborNode | None:
    """An inline `svg`, which is no part of the layout, that comes before the element's text."""
    before = first.prev
    if before is not None and (before.text_content or "").strip():
        return None
    is_empty = bool(element.children) and not element.children[0].size
    return first if first.tag == "svg" else first.css_first("svg") if is_empty else None
