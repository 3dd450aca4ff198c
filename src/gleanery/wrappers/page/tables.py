"""Tables as grids, so that a cell stays under its header whatever the spans."""

from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from gleanery.wrappers.page.inline import label_key
from gleanery.wrappers.page.text import text_of

_MAX_SPANS = {"colspan": 100, "rowspan": 2000}  # browsers allow more, which no table needs
_HEADER_DEPTH = 4


class Grid:
    """A table's cells by row and column. A spanning cell is in each place that it covers."""

    def __init__(self, table: LexborNode) -> None:
        rows = list(_rows(table))
        self.rows: list[dict[int, LexborNode]] = [{} for _ in rows]
        self._row_numbers = {row: number for number, row in enumerate(rows)}
        self.places: dict[int, tuple[int, int]] = {}
        """The first row and column of each cell, by its `mem_id`."""
        self._headers: dict[tuple[str, str | None], tuple[int, int] | None] = {}
        for number, row in enumerate(rows):
            column = 0
            for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
                while column in self.rows[number]:
                    column += 1
                self.places[cell.mem_id] = number, column
                columns = range(column, column + _span(cell, "colspan"))
                for covered in self.rows[number : number + _span(cell, "rowspan")]:
                    covered.update(dict.fromkeys(columns, cell))

    def under(
        self, header: str, row: LexborNode | None = None, section: str | None = None
    ) -> LexborNode | None:
        """The cell in `row` under the header; with no row, the cell right under it.

        With a `section`, the header is one that stands under that wider header.
        """
        if (place := self._header(header, section)) is None:
            return None
        top, column = place
        rows = self.rows[top + 1 :] if row is None else [self.rows[self._row_numbers[row]]]
        below = (cell for cells in rows if (cell := cells.get(column)) is not None)
        return next((cell for cell in below if cell.mem_id != self.rows[top][column].mem_id), None)

    def all_under(self, header: str, row: LexborNode, section: str | None) -> list[LexborNode]:
        """The cells in `row` under a header that spans several."""
        if (place := self._header(header, section)) is None:
            return []
        top, cells = self.rows[place[0]], self.rows[self._row_numbers[row]]
        wide = top[place[1]].mem_id
        below = (cells.get(column) for column in sorted(top) if top[column].mem_id == wide)
        return list({c.mem_id: c for c in below if c is not None and c.mem_id != wide}.values())

    def cell(self, row: LexborNode, number: int) -> LexborNode | None:
        """The cell that covers this column of the row, from 1."""
        return self.rows[self._row_numbers[row]].get(number - 1)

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

    def _header(self, header: str, section: str | None) -> tuple[int, int] | None:
        if (header, section) not in self._headers:
            self._headers[header, section] = self._place_of(label_key(header), section)
        return self._headers[header, section]

    def headers(self, rows: Sequence[LexborNode]) -> list[tuple[str, str | None]]:
        """Each header in the last of these rows, with the wider one over it if there is one."""
        number = self._row_numbers[rows[-1]]
        found = (
            (text_of(cell), self._over(number, column) if len(rows) > 1 else None)
            for column, cell in sorted(self.rows[number].items())
        )
        return [pair for pair in dict.fromkeys(found) if pair[0]]

    def _over(self, number: int, column: int) -> str | None:
        cell = self.rows[number - 1].get(column) if number else None
        is_other = cell is not None and cell.mem_id != self.rows[number][column].mem_id
        return text_of(cell) or None if cell is not None and is_other else None

    def _place_of(self, key: str, section: str | None) -> tuple[int, int] | None:
        for number, row in enumerate(self.rows):
            for column in sorted(row):
                if label_key(text_of(row[column])) == key and (
                    not section or label_key(self._over(number, column) or "") == label_key(section)
                ):
                    return number, column
        return None


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    for group in table.iter():
        yield from (row for row in group.iter() if row.tag == "tr")


def _span(cell: LexborNode, name: str) -> int:
    span = (cell.attrs.get(name) or "").strip()
    return min(max(int(span[:6]), 1), _MAX_SPANS[name]) if span.isdecimal() else 1
