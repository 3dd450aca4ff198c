"""The cells that stand under a column's header, in a table or in boxes laid out as one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.labelling import Label
from gleanery.learning.layout import Element, Layout
from gleanery.learning.lexicon import Lexicon, is_known
from gleanery.learning.scopes import Scope
from gleanery.learning.table_labels import heads_a_column
from gleanery.wrappers.finds import Find
from gleanery.wrappers.inline import is_short
from gleanery.wrappers.text import BREAK

_FORM_ROWS = 40  # searched for further rows of headers
_BY_POSITION = 0.9  # how firmly a header labels a box that only its place ties to it


def column_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    """In the scope's own row of a table, or else in the first row under each row of headers."""
    layout, row = scope.layout, scope.roots[0] if scope.roots[0].tag == "tr" else None
    tables = [e for e in (row.lineage() if row else scope.studied) if e.tag == "table"]
    for table in tables[:1] if row else tables:
        rows = [r for group in table.children for r in group.children if r.tag == "tr" and r.size]
        heads = [r for r in rows[:3] if r is not row and _is_header(layout, r, lexicons)][:2]
        if heads and not any("colspan" in cell.attributes for cell in heads[0].children):
            del heads[1:]
        if heads:
            yield from _under(heads, scope, [row] if row else rows[:5])
        for head, below in pairwise(rows[:_FORM_ROWS] if row is None else ()):
            if head not in heads and heads_a_column(layout.texts[head.start]):
                yield from _under([head], scope, [below])


def _under(heads: Sequence[Element], scope: Scope, rows: Sequence[Element]) -> Iterator[Cell]:
    layout, own = scope.layout, scope.roots[0].node if scope.roots[0].tag == "tr" else None
    if (grid := layout.page.grid(heads[0].node)) is None:
        return
    elements = {cell.node: cell for row in rows for cell in row.children}
    spelt_out = _abbreviations(layout, heads[-1])
    for header, section in grid.headers([head.node for head in heads]):
        node = grid.under(header, own, section)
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


def label_by_position(scope: Scope, cells: Sequence[Cell], lexicons: Sequence[Lexicon]) -> None:
    """Give an entry's boxes the headers of a row of as many boxes that stands over its list."""
    entry, layout = scope.roots[0], scope.layout
    if scope.is_page or len(scope.roots) > 1 or entry.tag == "tr" or len(entry.children) < 2:
        return
    head = next((r for r in _rows_over(entry) if _heads(layout, r, entry, lexicons)), None)
    for header, box in zip(head.children if head else (), entry.children, strict=False):
        for cell in cells:
            if cell.start == box.start and cell.end <= box.end and box.size and header.size:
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


def _heads(layout: Layout, row: Element, entry: Element, lexicons: Sequence[Lexicon]) -> bool:
    if row.end > entry.start or len(row.children) != len(entry.children):
        return False
    texts = [layout.text(box.start, box.end) for box in row.children if box.size]
    if not all(map(is_short, texts)) or any(map(str.isdigit, "".join(texts))):
        return False
    return sum(any(x.label(text) > 0.7 for x in lexicons) for text in texts) > 1


def _is_header(layout: Layout, row: Element, lexicons: Sequence[Lexicon]) -> bool:
    cells = [cell for cell in row.children if cell.size]
    if len(cells) < 2 or any(cell.size > 3 for cell in cells):
        return False
    if all(cell.tag == "th" for cell in cells) or (row.parent and row.parent.tag == "thead"):
        return True
    texts = [layout.text(cell.start, cell.end) for cell in cells]
    known = [is_known(text, lexicons) for text in texts]
    return any(map(all, pairwise(known))) and all(map(is_short, texts))
