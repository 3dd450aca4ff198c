"""Every piece of a scope that could be a value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise

from gleanery.learning.labelling import (
    Label,
    common_box,
    is_short,
    is_sub_label,
    label_after,
    label_before,
    section_of,
)
from gleanery.learning.layout import CONTROL, LINK, Element
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.microdata import microdata_of
from gleanery.learning.scopes import Scope
from gleanery.wrappers.anchors import value_after
from gleanery.wrappers.finds import Find
from gleanery.wrappers.inline import COLONS, SEPARATORS, has_content, inline_pairs
from gleanery.wrappers.text import BREAK

_MAX_TEXTS = 16  # an element with more text nodes can only be a long text or a list
_WHOLE = Find()
_WEAKEST_LABEL = 0.3


class Kind(Enum):
    TEXT = "text"
    LONG_TEXT = "long text"
    LINK = "link"
    IMAGE = "image"
    DATA = "data"
    """Meant for programs: embedded JSON, a meta tag, an attribute."""


@dataclass(slots=True, eq=False)
class Cell:
    scope: Scope
    kind: Kind
    texts: Sequence[str]
    find: Find
    """How to take it, once a selector leads to `element`."""
    element: Element | None = None
    start: int = 0
    """It covers `layout.texts[start:end]`."""
    end: int = 0
    label: Label | None = None
    caption: Label | None = None
    keys: tuple[str, ...] = ()
    """What the data calls it, outermost first: a JSON path, a meta name, an `itemprop`."""
    owner: str | None = None
    """The schema.org type of the node that the keys start from."""
    members: Sequence["Cell"] = ()
    """For a list that the page shows one item to an element, those items."""
    names: list[tuple[str, float]] | None = None
    """Kept by `names_around`."""

    @property
    def holder(self) -> Element | None:
        """The element that the value is in. For a labelled cell `element` is the label's."""
        if not self.find.label:
            return self.element
        return common_box(self.scope.layout.texts[self.start].parent, self.end - 1)

    @property
    def is_aside(self) -> bool:
        return self.element is not None and self.element.aside > 0

    @property
    def flags(self) -> int:
        if self.element is None or self.find.attribute or self.start == self.end:
            return self.element.flags if self.element else 0
        texts = self.scope.layout.texts
        return texts[self.start].parent.flags & texts[self.end - 1].parent.flags


def visible_cells(scope: Scope, lexicons: Sequence[Lexicon], *, long: bool) -> list[Cell]:
    """Text nodes, small elements, and what follows a label; with `long`, large elements too."""
    cells = [*_element_cells(scope, long), *_own_cells(scope)]
    has_microdata = scope.layout.page.root.css_first("[itemprop]") is not None
    for cell in cells:
        cell.label = label_before(scope, cell.start)
        cell.caption = label_after(scope, cell.start, cell.end)
        if has_microdata and cell.element is not None:
            cell.keys, cell.owner = microdata_of(cell.element)
        if cell.kind is Kind.TEXT and (pairs := inline_pairs(scope.layout.texts[cell.start].text)):
            cell.label = Label(pairs[0][0], 0.0)  # its value is one of the labelled cells
    return [*cells, *_labelled_cells(scope, lexicons), *_column_cells(scope, lexicons)]


def _element_cells(scope: Scope, long: bool) -> Iterator[Cell]:
    layout = scope.layout
    for element in scope.studied:
        size = element.size
        if not size or any(child.size == size for child in element.children):
            continue
        if size <= _MAX_TEXTS or (long and element.depth > 1):
            text = layout.text(element.start, element.end)
            kind = Kind.TEXT if size <= _MAX_TEXTS and len(text) < 500 else Kind.LONG_TEXT
            if has_content(text) and (long or kind is Kind.TEXT):
                yield Cell(scope, kind, [text], _WHOLE, element, element.start, element.end)


def _own_cells(scope: Scope) -> Iterator[Cell]:
    depth = scope.roots[0].depth
    for at in scope.studied_texts:
        text = scope.layout.texts[at]
        if text.parent.size > 1 and text.parent.depth >= depth and has_content(text.text):
            find = Find(take="own", index=text.index if text.index > 1 else None)
            yield Cell(scope, Kind.TEXT, [text.text], find, text.parent, at, at + 1)


def _labelled_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    texts = scope.layout.texts
    for at in scope.studied_texts:
        text, host = texts[at].text, texts[at].parent
        pairs = inline_pairs(text)
        for name, rest in pairs:
            label = Label(name, 1.0)
            if _is_known(name, lexicons):
                yield from _after(scope, at, label, rest)
            else:
                yield Cell(scope, Kind.TEXT, [rest], Find(label=name), host, at, at + 1, label)
        if not pairs and is_short(text) and _is_known(_with_row_heading(scope, at), lexicons):
            value = next((i for i in range(at + 1, scope.end) if has_content(texts[i].text)), None)
            if value is not None and (before := label_before(scope, value)):
                yield from _after(scope, at, before, "")
        if len(text) < 200 and (count := max(x.leading(text.lstrip(SEPARATORS)) for x in lexicons)):
            *first, rest = text.lstrip(SEPARATORS).split(None, count)
            if not first[-1].endswith(COLONS) and has_content(rest):
                is_menu_item = host.flags & (LINK | CONTROL)
                label = Label(" ".join(first), 0.3 if is_menu_item else 0.75)
                yield from _after(scope, at, label, rest, takes=("next",))


def _with_row_heading(scope: Scope, at: int) -> str:
    texts = scope.layout.texts
    return f"{texts[at - 1].text} {texts[at].text}" if is_sub_label(scope, at) else texts[at].text


def _is_known(label: str, lexicons: Sequence[Lexicon]) -> bool:
    return any(lexicon.label(label) >= _WEAKEST_LABEL for lexicon in lexicons)


def _after(
    scope: Scope,
    at: int,
    label: Label,
    rest: str,
    takes: Sequence[str | None] = (None, "line", "block", "links"),
) -> Iterator[Cell]:
    """The value after the label in text node `at`, in each extent that a find can take."""
    texts = scope.layout.texts
    start = at if rest else next(i for i in range(at + 1, scope.end) if has_content(texts[i].text))
    host = texts[at].parent
    reach = host.depth - common_box(host, start).depth
    section = None if rest else section_of(scope, at)
    for take in takes:
        find = Find(label=label.text, take=take, reach=reach + 1)
        if found := value_after(texts[at].node, rest, find)[0]:
            end = _end_of(scope, start, found)
            kind = Kind.TEXT if sum(map(len, found)) < 500 else Kind.LONG_TEXT
            yield Cell(scope, kind, found, find, host, start, end, replace(label, section=section))


def _end_of(scope: Scope, start: int, found: Sequence[str]) -> int:
    """The text node at which as many characters as `found` has are used up."""
    left = sum(len(text.replace(" ", "").replace(BREAK, "")) for text in found)
    end = start
    while left > 0 and end < scope.end:
        left, end = left - len(scope.layout.texts[end].text.replace(" ", "")), end + 1
    return end


def _column_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    """Values under column headers: in the scope's own row, or in the first row under them."""
    layout, row = scope.layout, scope.roots[0] if scope.roots[0].tag == "tr" else None
    tables = [e for e in (row.lineage() if row else scope.studied) if e.tag == "table"]
    for table in tables[:1] if row else tables:
        rows = [r for group in table.children for r in group.children if r.tag == "tr" and r.size]
        headers = next((r.children for r in rows[:2] if _is_header(scope, r, lexicons)), [])
        grid = layout.page.grid(table.node) if headers else None
        elements = {e.node: e for r in ([row] if row else rows[:4]) for e in r.children}
        for header in (layout.text(h.start, h.end) for h in headers if h.size):
            node = grid.under(header, row.node if row else None) if grid else None
            if node is not None and (cell := elements.get(node)) and cell.size:
                text, label = layout.text(cell.start, cell.end), Label(header, 1.0)
                find = Find(column=header.replace(BREAK, " "))
                yield Cell(scope, Kind.TEXT, [text], find, cell, cell.start, cell.end, label)


def _is_header(scope: Scope, row: Element, lexicons: Sequence[Lexicon]) -> bool:
    cells = [cell for cell in row.children if cell.size]
    if len(cells) < 2 or row is scope.roots[0] or any(cell.size > 3 for cell in cells):
        return False
    texts = [scope.layout.text(cell.start, cell.end) for cell in cells]
    known = [_is_known(text, lexicons) for text in texts]
    if all(cell.tag == "th" for cell in cells) or (row.parent and row.parent.tag == "thead"):
        return True
    return any(map(all, pairwise(known))) and all(map(is_short, texts))
