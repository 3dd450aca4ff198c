"""A table as a grid: which rows are headers, which are data, and each cell's path of headers."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gleanery.language.folding import phrase
from gleanery.learning.names import knowledge, name_words
from gleanery.learning.page.layout import BOLD, HEADING, LINK, Element, Layout
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import BREAK, label_key

_TOP = 8  # rows among which the headers are sought
_COMPARED = 6  # rows below a header that it is compared with
_LONGEST_HEADER = 80
_WORDY = re.compile(r"[^\W\d]")


@dataclass(frozen=True, slots=True)
class Header:
    """What a table says of one of a record's cells."""

    key: int
    """A number that is equal for the cells that hold one kind of value in each record."""
    find: Find
    """How a wrapper reaches the cell."""
    text: str = ""
    over: tuple[str, ...] = ()
    """The wider headers over it, the nearest first."""


def table_of(layout: Layout, element: Element) -> "Table | None":
    """The table that the element is, or is a row or a cell of."""
    box = next((e for e in element.lineage() if e.tag == "table"), None)
    if box is not None and box not in layout.tables:
        layout.tables[box] = Table(layout, box)
    return None if box is None else layout.tables[box]


class Table:
    def __init__(self, layout: Layout, element: Element) -> None:
        self.layout, self.element = layout, element
        self.rows = [row for group in element.children for row in group.children if row.tag == "tr"]
        self._numbers = {row: number for number, row in enumerate(self.rows)}
        self._cells = {cell.node.mem_id: cell for row in self.rows for cell in row.children}
        grid = layout.page.grid(element.node)
        assert grid is not None
        self._grid = grid

    def cells(self, row: Element) -> dict[int, Element]:
        """The cells that cover the row, by column; one may have started in a row above."""
        number = self._numbers.get(row, len(self.rows))
        places = self._grid.rows[number] if number < len(self._grid.rows) else {}
        return {n: cell for n in sorted(places) if (cell := self._cells.get(places[n].mem_id))}

    def text(self, cell: Element) -> str:
        return self.layout.text(cell.start, cell.end).replace(BREAK, " ") if cell.size else ""

    @cached_property
    def head(self) -> list[Element]:
        """The rows of headers, from the top, without a title that spans the table."""
        rows = [row for row in self.rows[: _TOP + _COMPARED] if row.size and self._width(row) > 1]
        head: list[Element] = []
        for number, row in enumerate(rows[:_TOP]):
            spans = bool(head) and any("colspan" in cell.attributes for cell in head[-1].children)
            if _is_marked(row) or (
                (spans or not head) and self._reads_as_head(row, rows[number + 1 :])
            ):
                head.append(row)
            elif head or number > 1:
                break
        return head if len(head) < max(2, len(rows)) else head[:1]

    @cached_property
    def body(self) -> list[Element]:
        """The rows of data: no headers, repeated headers, section titles or totals."""
        first = self._numbers[self.head[-1]] + 1 if self.head else 0
        heads = {self.text(row) for row in self.head}
        rows = [row for row in self.rows[first:] if row.size]
        widths = [self._width(row) for row in rows]
        usual = sorted(widths)[2 * len(widths) // 3] if widths else 0
        sizes = {row.size for row in self.head}
        return [
            row
            for row, width in zip(rows, widths, strict=True)
            if (width > 1 or usual < 2)
            and 3 * width > usual
            and not (
                _is_marked(row) and len(self.head) < len(rows) > sum(map(_is_marked, rows[:3]))
            )
            and not (row.size in sizes and self.text(row) in heads)
            and not self._is_total(row, is_last=row in rows[-2:])
        ]

    @cached_property
    def columns(self) -> dict[int, Header]:
        """The header of each column that has one."""
        head, table = (self.head, self) if self.head else self._head_elsewhere()
        paths: dict[int, list[Element]] = {}
        for row in head:
            for number, cell in table.cells(row).items():
                if cell not in paths.setdefault(number, []):
                    paths[number].append(cell)
        headers, taken = {}, dict[Find, Element]()
        for number, cells in paths.items():
            if not (named := [(c, name) for c in reversed(cells) if (name := table._name(c))]):
                continue
            (cell, name), over = named[0], tuple(name for _, name in named[1:])
            find = Find(column=table.text(cell), section=table.text(named[1][0]) if over else None)
            is_first = number == min(n for n, others in paths.items() if cell in others)
            if table is not self or not cell.size or not is_first or find in taken:
                find = Find(cell=number + 1)
            taken[find] = cell
            headers[number] = Header(number, find, name, over)
        return headers

    def headers_in(self, row: Element) -> dict[Element, Header]:
        """The header of each cell of a record that is this row."""
        headers: dict[Element, Header] = {}
        for number, cell in self.cells(row).items():
            if cell not in headers:
                headers[cell] = self.columns.get(number) or Header(number, Find(cell=number + 1))
        return headers

    def header_over(self, cell: Element, key: int) -> Header | None:
        """The header above the cell, for a record that is only some of a row's cells."""
        header = self.columns.get(self._grid.places[cell.node.mem_id][1])
        if header is None or not self.head:
            return None
        name = self.text(self.cells(self.head[-1]).get(header.key, cell))
        return Header(key, Find(column=name), header.text, header.over) if name else None

    def header_beside(self, cell: Element) -> Header | None:
        """The header at the start of the cell's row, for a record that is a column."""
        number = self._grid.places[cell.node.mem_id][0]
        first = self.cells(self.rows[number]).get(0)
        if first is None or first is cell:
            return None
        if not first.size:  # an empty corner: the top row names the things
            return None if number else Header(number, Find(cell=1))
        return Header(number, Find(row=self.text(first)), self.text(first))

    @cached_property
    def period(self) -> int | None:
        """After how many columns the headers start again, if they are repeated side by side."""
        names = [label_key(self.text(cell)) for cell in self.head[-1].children] if self.head else []
        periods = range(2, len(names) // 2 + 2)
        for period in (p for p in periods if len(names) + 1 >= 2 * p and any(names[:p])):
            if all(name == names[at % period] for at, name in enumerate(names)):
                return period if sum(map(bool, names[:period])) > 1 else None
        return None

    def _width(self, row: Element) -> int:
        """How many of its cells show something."""
        cells = row.children if len(row.children) > 2 else set(self.cells(row).values())
        return sum(bool(cell.size or cell.children) for cell in cells)

    def _name(self, cell: Element) -> str:
        """A header's text; or what its abbreviation or its picture stands for."""
        text = self.text(cell)
        if len(text) <= 4:
            for inner in self.layout.descendants(cell)[:4]:
                for name in ("title", "aria-label", "alt"):
                    spelt = (inner.attributes.get(name) or "").strip()
                    if 0 < len(spelt) < 40 and not self.layout.is_label(text):
                        return spelt
        return text if len(text) <= _LONGEST_HEADER else ""

    def _reads_as_head(self, row: Element, below: list[Element]) -> bool:
        """Whether a row of plain cells differs from those below as headers do."""
        cells, below = [cell for cell in row.children if cell.size], below[:_COMPARED]
        texts = [self.text(cell) for cell in cells]
        if not below or len(cells) < 2 or max(map(len, texts)) > _LONGEST_HEADER:
            return False
        if any(map(all, pairwise(map(self.layout.is_label, texts)))):
            return True
        if any("head" in word for name in row.classes for word in name_words(name)):
            return not any(other.classes == row.classes for other in below[1:])
        tests = (self._is_bold, self._is_wordy)
        return any(test(row) and 3 * sum(map(test, below)) < len(below) for test in tests)

    def _is_bold(self, row: Element) -> bool:
        return all(
            t.parent.flags & (BOLD | HEADING) for t in self.layout.texts[row.start : row.end]
        )

    def _is_wordy(self, row: Element) -> bool:
        """Whether it has neither a number nor a link."""
        texts = self.layout.texts[row.start : row.end]
        return not any(t.parent.flags & LINK or any(map(str.isdigit, t.text)) for t in texts)

    def _is_total(self, row: Element, *, is_last: bool) -> bool:
        if row.parent is not None and row.parent.tag == "tfoot":
            return True
        first = self.layout.texts[row.start].text
        if len(first) > 30 or not _WORDY.match(first):
            return False
        said = phrase(first)
        return said in knowledge().totals or (
            is_last and said.partition(" ")[0] in knowledge().totals
        )

    def _head_elsewhere(self) -> tuple[list[Element], "Table"]:
        """The header rows of the table right before, with that table; else none, with this.

        A table that scrolls under its headers often keeps them in a table of their own.
        """
        texts, start = self.layout.texts, self.element.start
        other = table_of(self.layout, texts[start - 1].parent) if start and self.rows else None
        if other and other.element.end == start and len(other.rows) <= 3:
            if len(other.cells(other.rows[-1])) == len(self.cells(self.rows[0])) > 1:
                return other.head or other.rows[-1:] * (len(other.rows) == 1), other
        return [], self


def _is_marked(row: Element) -> bool:
    """Whether the markup says that it is a row of headers."""
    if row.parent is not None and row.parent.tag == "thead":
        return True
    return all(cell.tag == "th" for cell in row.children if cell.size)
