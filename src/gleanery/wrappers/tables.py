"""Tables as grids, so that a cell stays under its header whatever the spans."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from gleanery.wrappers.inline import label_key
from gleanery.wrappers.text import text_of

_MAX_SPAN = 100  # browsers allow more, but no header is that wide


def enclosing(node: LexborNode | None, tag: str) -> LexborNode | None:
    """The node itself or its nearest ancestor with this tag."""
    while node is not None and node.tag != tag:
        node = node.parent
    return node


class Grid:
    """A table's cells by row and column. A spanning cell is in each place that it covers."""

    def __init__(self, table: LexborNode) -> None:
        rows = list(_rows(table))
        self.rows: list[dict[int, LexborNode]] = [{} for _ in rows]
        self._row_numbers = {row: number for number, row in enumerate(rows)}
        self._headers: dict[str, tuple[int, int] | None] = {}
        for number, row in enumerate(rows):
            column = 0
            for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
                while column in self.rows[number]:
                    column += 1
                columns = range(column, column + _span(cell, "colspan"))
                for covered in self.rows[number : number + _span(cell, "rowspan")]:
                    covered.update(dict.fromkeys(columns, cell))

    def under(self, header: str, row: LexborNode | None = None) -> LexborNode | None:
        """The cell in `row` under the header; with no row, the cell right under it."""
        if header not in self._headers:
            self._headers[header] = self._place_of(label_key(header))
        if (place := self._headers[header]) is None:
            return None
        top, column = place
        rows = self.rows[top + 1 :] if row is None else [self.rows[self._row_numbers[row]]]
        below = (cell for cells in rows if (cell := cells.get(column)) is not None)
        return next((cell for cell in below if cell.mem_id != self.rows[top][column].mem_id), None)

    def _place_of(self, key: str) -> tuple[int, int] | None:
        for number, row in enumerate(self.rows):
            for column in sorted(row):
                if label_key(text_of(row[column])) == key:
                    return number, column
        return None


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    for group in table.iter():
        yield from (row for row in group.iter() if row.tag == "tr")


def _span(cell: LexborNode, name: str) -> int:
    span = (cell.attrs.get(name) or "").strip()
    return min(max(int(span[:6]), 1), _MAX_SPAN) if span.isdecimal() else 1
