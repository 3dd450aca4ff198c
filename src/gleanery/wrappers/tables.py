"""Tables as grids, so that a cell stays under its header whatever the spans."""

from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from gleanery.wrappers.inline import label_key
from gleanery.wrappers.text import text_of

_MAX_SPAN = 100  # browsers allow more, but no header is that wide


class Grid:
    """A table's cells by row and column. A spanning cell is in each place that it covers."""

    def __init__(self, table: LexborNode) -> None:
        rows = list(_rows(table))
        self.rows: list[dict[int, LexborNode]] = [{} for _ in rows]
        self._row_numbers = {row: number for number, row in enumerate(rows)}
        self._headers: dict[tuple[str, str | None], tuple[int, int] | None] = {}
        for number, row in enumerate(rows):
            column = 0
            for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
                while column in self.rows[number]:
                    column += 1
                columns = range(column, column + _span(cell, "colspan"))
                for covered in self.rows[number : number + _span(cell, "rowspan")]:
                    covered.update(dict.fromkeys(columns, cell))

    def under(
        self, header: str, row: LexborNode | None = None, section: str | None = None
    ) -> LexborNode | None:
        """The cell in `row` under the header; with no row, the cell right under it.

        With a `section`, the header is one that stands under that wider header.
        """
        if (header, section) not in self._headers:
            self._headers[header, section] = self._place_of(label_key(header), section)
        if (place := self._headers[header, section]) is None:
            return None
        top, column = place
        rows = self.rows[top + 1 :] if row is None else [self.rows[self._row_numbers[row]]]
        below = (cell for cells in rows if (cell := cells.get(column)) is not None)
        return next((cell for cell in below if cell.mem_id != self.rows[top][column].mem_id), None)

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
    return min(max(int(span[:6]), 1), _MAX_SPAN) if span.isdecimal() else 1
