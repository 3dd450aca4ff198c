"""The cells for texts that stand above the entries of a list, such as a section's heading."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.cells.members import keyed_cell
from gleanery.learning.names import is_state, lasting_part
from gleanery.learning.page import CONTROL, HEADING, LINK, Element, Scope, label_before
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import css_string
from gleanery.wrappers.page import HEADINGS

_LEVELS = 8
_SIBLINGS = 80  # before an entry or its box, among which a heading is sought
_SMALL = 6  # text nodes
_PLACES = 7
_MEMBERS = 20


def cells_above(entries: Sequence[Scope]) -> Iterator[Cell]:
    """For each kind of text that stands above the entries, a cell for the nearest above each."""
    if not entries or entries[0].is_page or entries[0].by == "column":
        return
    is_data = entries[0].layout.document.is_data
    probes = dict.fromkeys([entries[0], entries[len(entries) // 2], entries[-1]])
    offers = (_members_around if is_data else _texts_over)(list(probes))
    outside = (css for css in dict.fromkeys(offers) if not _is_within(css, entries))
    for css in islice(outside, _MEMBERS if is_data else _PLACES):
        cells = [cell for entry in entries if (cell := _cell_over(entry, css))]
        # A text that each entry has to itself is a part of the entry, which is then too narrow.
        if len({cell.element for cell in cells}) < len(cells) or any(map(_has_a_twin, entries)):
            yield from cells


def _cell_over(entry: Scope, css: str) -> Cell | None:
    layout, find = entry.layout, Find(select=css, take="above")
    node = layout.page.above(css, entry.nodes[0])
    if node is None or (box := layout.element_of(node)) is None or not 0 < box.size <= _SMALL:
        return None
    if layout.document.is_data:
        return keyed_cell(entry, box, box.start, find, list(box.lineage()))
    cell = Cell(entry, Kind.TEXT, [layout.text(box.start, box.end)], find, box, box.start, box.end)
    cell.label = label_before(Scope.page(layout), box.start)
    return cell


def _has_a_twin(entry: Scope) -> bool:
    """Whether the entry is directly followed by an element like its own first one."""
    first, elements, after = entry.roots[0], entry.layout.elements, entry.roots[-1].last + 1
    return (
        after < len(elements)
        and elements[after].parent is first.parent
        and _is_alike(elements[after], first)
    )


def _is_within(css: str, entries: Sequence[Scope]) -> bool:
    inside = sum(any(root.node.css_first(css) for root in e.roots) for e in entries[:6])
    return 2 * inside > len(entries[:6]) or bool(inside and entries[0].layout.document.is_data)


def _texts_over(entries: Sequence[Scope]) -> Iterator[str]:
    """Selectors for the short texts above the entries, nearest first. Far off, only headings."""
    for level in range(_LEVELS):
        for entry in entries:
            box = next(islice(entry.roots[0].lineage(), level, None), None)
            if box is None or box.parent is None:
                continue
            at = box.parent.children.index(box)
            earlier = box.parent.children[max(0, at - _SIBLINGS) : at][::-1]
            small = (e for e in earlier if 0 < e.size <= _SMALL and not _is_alike(e, box))
            for sibling in islice(small, 3):
                for text in entry.layout.texts[sibling.start : sibling.end][:3]:
                    flags = text.parent.flags
                    is_menu = text.parent.aside > box.aside or (flags & LINK and sibling.size > 3)
                    if flags & HEADING or not (flags & CONTROL or is_menu or level > 3):
                        yield _selector(text.parent, sibling)
    yield "h1"


def _is_alike(one: Element, other: Element) -> bool:
    return one.role == other.role and len(one.children) == len(other.children)


def _selector(element: Element, sibling: Element) -> str:
    """A selector for the heading, or else the named box, that the element is in."""
    boxes = [box for box in element.lineage() if box.depth >= sibling.depth]
    box = next((e for e in boxes if e.tag in (*HEADINGS, "caption", "legend", "summary")), None)
    box = box or next((e for e in boxes if e.size == element.size and _class_of(e)), None)
    if box is None and (wide := next((e for e in boxes if "colspan" in e.attributes), None)):
        return f"{wide.tag}[colspan]"
    if box is not None:
        return _step(box)
    return " > ".join(map(_step, reversed([*boxes, *filter(None, [sibling.parent])][:4])))


def _class_of(element: Element) -> str:
    names = (n for n in element.classes if not is_state(n) and lasting_part(n) == n)
    return next((f".{name}" for name in names), "")


def _step(element: Element) -> str:
    return (element.tag if element.tag.isalnum() else "*") + _class_of(element)


def _members_around(entries: Sequence[Scope]) -> Iterator[str]:
    """Selectors for the plain members of the objects around the entry, and of small ones there."""
    for box in islice(entries[0].roots[0].lineage(), 1, _LEVELS):
        members = [e for e in box.parent.children if e is not box] if box.parent else []
        for member in members if "data-key" in box.attributes else ():
            for leaf in [member, *member.children[:_SMALL]]:
                if leaf.size == 1 and not leaf.children and leaf.attributes.get("data-key"):
                    yield " > ".join(_keyed(e) for e in (leaf.parent, leaf) if e)


def _keyed(element: Element) -> str:
    if key := element.attributes.get("data-key"):
        return f"[data-key={css_string(key)}]"
    return "[data-item]" if "data-item" in element.attributes else element.tag
