"""The cells that stand under a column's header, in a table or in boxes laid out as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gleanery.language.labels import is_known_label
from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.names import Lexicon, is_known
from gleanery.learning.page import Element, Header, Label, Layout, Scope, heads_a_column
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import BREAK, is_short

_FORM_ROWS = 40  # searched for further rows of headers
_BY_POSITION = 0.9  # how firmly a header labels a box that only its place ties to it


def label_by_headers(scope: Scope, cells: Sequence[Cell]) -> None:
    """Give the cells of a record in a table their headers, unless they have labels of their own."""
    for cell in cells if scope.headers else ():
        if cell.element is None or (box := scope.cell_around(cell.element)) is None:
            continue
        header = cell.header = scope.headers[box]
        is_labelled = cell.label and cell.label.firmness in (0.0, 1.0) and cell.start > box.start
        if header.text and not (is_labelled or cell.find.label):
            cell.label = Label(header.text, 1.0, next(iter(header.over), None))
        if cell.end >= box.end and cell.kind is Kind.TEXT:
            cell.caption = None


def _joined_cells(scope: Scope) -> Iterator[Cell]:
    """A cell for each figure whose sign or brackets are in other table cells under its header."""
    for header in scope.headers.values():
        boxes = [box for box, other in scope.headers.items() if _is_same(other, header)]
        shown = [box for box in boxes if box.size] if header.find.column and boxes[1:] else []
        parts = [scope.layout.text(box.start, box.end) for box in shown]
        if sum(any(map(str.isalnum, part)) for part in parts) == 1:
            text = "".join(parts)
            find, label = replace(header.find, take="cells"), Label(header.text, 1.0)
            start, end = shown[0].start, max(box.end for box in shown)
            yield Cell(scope, Kind.TEXT, [text], find, shown[0], start, end, label, header=header)


def _is_same(one: Header, other: Header) -> bool:
    return (one.text, one.over) == (other.text, other.over)


def column_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    """The cells that are found by a column's header.

    They are in the first row under each row of headers, or in the scope's own row under a wide one.
    """
    if scope.roots[0].tag == "tr":
        yield from _joined_cells(scope)
    layout, tables = scope.layout, [e for e in scope.studied if e.tag == "table"]
    for table in tables:
        rows = [r for group in table.children for r in group.children if r.tag == "tr" and r.size]
        heads = [r for r in rows[:3] if _is_header(layout, r, lexicons)][:2]
        if heads and not any("colspan" in cell.attributes for cell in heads[0].children):
            del heads[1:]
        if heads:
            yield from _under(heads, scope, rows[:5])
        for head, below in pairwise(rows[:_FORM_ROWS]):
            if head not in heads and heads_a_column(layout.texts[head.start]):
                yield from _under([head], scope, [below])


def _under(heads: Sequence[Element], scope: Scope, rows: Sequence[Element]) -> Iterator[Cell]:
    layout = scope.layout
    if (grid := layout.page.grid(heads[0].node)) is None:
        return
    elements = {cell.node: cell for row in rows for cell in row.children}
    spelt_out = _abbreviations(layout, heads[-1])
    for header, section in grid.headers([head.node for head in heads]):
        node = grid.under(header, None, section)
        if node is not None and (cell := elements.get(node)) and cell.size:
            text = layout.text(cell.start, cell.end)
            label = Label(spelt_out.get(header, header), 1.0, section)
            find = Find(column=header.replace(BREAK, " "), section=section)
            yield Cell(scope, Kind.TEXT, [text], find, cell, cell.start, cell.end, label)


def _abbreviations(layout: Layout, head: Element) -> dict[str, str]:
    """What the shortest headers stand for, by their `title`s."""
    titled = (e for e in layout.descendants(head) if e.size == 1 and e.attributes.get("title"))
    found = {layout.texts[e.start].text: e.attributes["title"] or "" for e in titled}
    return {short: long for short, long in found.items() if len(short) <= 4 and is_short(long)}


def label_by_position(scope: Scope, cells: Sequence[Cell]) -> None:
    """Give an entry's boxes the headers of a row of as many boxes that stands over its list."""
    entry, layout = scope.roots[0], scope.layout
    while len(entry.children) == 1 and not scope.is_page:
        entry = entry.children[0]
    if scope.is_page or len(scope.roots) > 1 or scope.headers or len(entry.children) < 2:
        return
    head = next((r for r in _rows_over(scope.roots[0]) if _heads(layout, r, entry)), None)
    for header, box in zip(head.children if head else (), entry.children, strict=False):
        for cell in cells:
            if box.start <= cell.start and cell.end <= box.end and box.size and header.size:
                if not (cell.find.label or cell.find.attribute):
                    cell.label = Label(layout.text(header.start, header.end), _BY_POSITION)


def _rows_over(entry: Element) -> Iterator[Element]:
    """The first of its siblings, and the box before their parent."""
    if (parent := entry.parent) is None:
        return
    rows = parent.children[:2]
    if parent.parent is not None:
        rows += [box for box in parent.parent.children if box.end <= parent.start][-1:]
    for row in rows:
        while len(row.children) == 1:
            row = row.children[0]
        yield row


def _heads(layout: Layout, row: Element, entry: Element) -> bool:
    if row.end > entry.start or len(row.children) != len(entry.children):
        return False
    texts = [layout.text(box.start, box.end) for box in row.children if box.size]
    if not all(map(is_short, texts)) or any(map(str.isdigit, "".join(texts))):
        return False
    return (
        sum(map(layout.is_label, texts)) > 1 or 2 * sum(map(is_known_label, texts)) > len(texts) > 1
    )


def _is_header(layout: Layout, row: Element, lexicons: Sequence[Lexicon]) -> bool:
    cells = [cell for cell in row.children if cell.size]
    if len(cells) < 2 or any(cell.size > 3 for cell in cells):
        return False
    if all(cell.tag == "th" for cell in cells) or (row.parent and row.parent.tag == "thead"):
        return True
    texts = [layout.text(cell.start, cell.end) for cell in cells]
    known = [is_known(text, lexicons) for text in texts]
    return any(map(all, pairwise(known))) and all(map(is_short, texts))
