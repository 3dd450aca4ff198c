"""Tables as grids, so that a cell stays under its header whatever the spans."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.wrappers.page.inline import label_key
from gleanery.wrappers.page.text import text_of

_MAX_SPANS = {"colspan": 100, "rowspan": 2000}  # browsers allow more, which no table needs
_HEADER_DEPTH = 4
_CELLS = ("td", "th")


class _Header(NamedTuple):
    row: int
    column: int
    cell: int
    """Its `mem_id`."""


class Grid:
    """A table's cells by row and column. A spanning cell is in each place that it covers."""

    def __init__(self, table: LexborNode) -> None:
        self._rows = [row for group in table.iter() for row in group.iter() if row.tag == "tr"]
        self._headers: dict[tuple[str, str | None], _Header | None] = {}
        self._by_row: dict[int, dict[int, LexborNode]] = {}
        self._has_spans = table.css_first("[colspan], [rowspan]") is not None
        if self._has_spans and table.css_first("[rowspan]") is not None:
            self._lay_out(self._rows)

    @cached_property
    def rows(self) -> list[dict[int, LexborNode]]:
        return list(map(self._cells, self._rows))

    @cached_property
    def places(self) -> dict[int, tuple[int, int]]:
        """The first row and column of each cell, by its `mem_id`."""
        places: dict[int, tuple[int, int]] = {}
        for number, cells in enumerate(self.rows):
            for column in sorted(cells):
                places.setdefault(cells[column].mem_id, (number, column))
        return places

    def _cells(self, row: LexborNode) -> dict[int, LexborNode]:
        """A row's cells by column. Unless cells span rows, a row is laid out when it is needed."""
        if (key := row.mem_id) not in self._by_row:
            if self._has_spans:
                self._lay_out([row])
            else:
                self._by_row[key] = dict(enumerate([c for c in row.iter() if c.tag in _CELLS]))
        return self._by_row[key]

    def _lay_out(self, rows: Sequence[LexborNode]) -> None:
        laid = [self._by_row.setdefault(row.mem_id, {}) for row in rows]
        for number, row in enumerate(rows):
            column = 0
            for cell in (cell for cell in row.iter() if cell.tag in _CELLS):
                while column in laid[number]:
                    column += 1
                columns = range(column, column + _span(cell, "colspan"))
                for covered in laid[number : number + _span(cell, "rowspan")]:
                    covered.update(dict.fromkeys(columns, cell))

    def under(
        self, header: str, row: LexborNode | None = None, section: str | None = None
    ) -> LexborNode | None:
        """The cell in `row` under the header; with no row, the cell right under it.

        With a `section`, the header is one that stands under that wider header.
        """
        if (place := self._header(header, section)) is None:
            return None
        top, column, head = place
        for below in self._rows[top + 1 :] if row is None else (row,):
            if (cell := self._cells(below).get(column)) is not None and cell.mem_id != head:
                return cell
        return None

    def has_rows(self, nodes: Sequence[LexborNode]) -> bool:
        return self._row_ids.issuperset([node.mem_id for node in nodes])

    @cached_property
    def _row_ids(self) -> set[int]:
        return {row.mem_id for row in self._rows}

    def down(
        self, header: str, rows: Sequence[LexborNode], section: str | None
    ) -> Iterator[LexborNode | None]:
        """For each of the rows, its cell under the header. A plain table is not laid out."""
        if (place := self._header(header, section)) is None:
            return repeat(None, len(rows))
        _, column, head = place
        if not self._has_spans:
            return _cells_down(rows, column, head)
        cells = (self._cells(row).get(column) for row in rows)
        return (None if cell is None or cell.mem_id == head else cell for cell in cells)

    def all_under(self, header: str, row: LexborNode, section: str | None) -> list[LexborNode]:
        """The cells in `row` under a header that spans several."""
        if (place := self._header(header, section)) is None:
            return []
        top, cells, wide = self._cells(self._rows[place.row]), self._cells(row), place.cell
        below = (cells.get(column) for column in sorted(top) if top[column].mem_id == wide)
        return list({c.mem_id: c for c in below if c is not None and c.mem_id != wide}.values())

    def cell(self, row: LexborNode, number: int) -> LexborNode | None:
        """The cell that covers this column of the row, from 1."""
        return self._cells(row).get(number - 1)

    def column(self, cell: LexborNode) -> list[LexborNode]:
        """The cells of the column that this one starts in, from the top."""
        if (place := self.places.get(cell.mem_id)) is None:
            return []
        cells = (row.get(place[1]) for row in self.rows)
        return list({found.mem_id: found for found in cells if found is not None}.values())

    def headed(
        self, cells: Sequence[LexborNode], header: str, *, by_row: bool
    ) -> LexborNode | None:
        """The first of the cells that has this header over its column, or before it in its row."""
        key = label_key(header)
        for cell in cells:
            if (place := self.places.get(cell.mem_id)) is not None:
                top, left = place
                if by_row:
                    heads = [self.rows[top].get(n) for n in range(min(left, _HEADER_DEPTH))]
                else:
                    heads = [row.get(left) for row in self.rows[: min(top, _HEADER_DEPTH)]]
                if any(head is not None and label_key(text_of(head)) == key for head in heads):
                    return cell
        return None

    def _header(self, header: str, section: str | None) -> _Header | None:
        if (key := (header, section)) not in self._headers:
            self._headers[key] = self._place_of(label_key(header), section)
        return self._headers[key]

    def headers(self, rows: Sequence[LexborNode]) -> list[tuple[str, str | None]]:
        """Each header in the last of these rows, with the wider one over it if there is one."""
        number = next(n for n, row in enumerate(self._rows) if row.mem_id == rows[-1].mem_id)
        found = (
            (text_of(cell), self._over(number, column) if len(rows) > 1 else None)
            for column, cell in sorted(self._cells(rows[-1]).items())
        )
        return [pair for pair in dict.fromkeys(found) if pair[0]]

    def _over(self, number: int, column: int) -> str | None:
        cell = self._cells(self._rows[number - 1]).get(column) if number else None
        own = self._cells(self._rows[number])[column]
        return text_of(cell) or None if cell is not None and cell.mem_id != own.mem_id else None

    def _place_of(self, key: str, section: str | None) -> _Header | None:
        for number, row in enumerate(map(self._cells, self._rows)):
            for column in sorted(row):
                if label_key(text_of(row[column])) == key and (
                    not section or label_key(self._over(number, column) or "") == label_key(section)
                ):
                    return _Header(number, column, row[column].mem_id)
        return None


def _cells_down(rows: Sequence[LexborNode], column: int, head: int) -> Iterator[LexborNode | None]:
    for row in rows:
        cell, before = row.first_child, column
        while cell is not None and (cell.tag not in _CELLS or (before := before - 1) >= 0):
            cell = cell.next
        yield None if cell is None or cell.mem_id == head else cell


def _span(cell: LexborNode, name: str) -> int:
    span = (cell.attrs.get(name) or "").strip()
    return min(max(int(span[:6]), 1), _MAX_SPANS[name]) if span.isdecimal() else 1
