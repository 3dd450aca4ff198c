"""An Excel workbook, with a sheet for each class and each nested list."""

import re
import shutil
from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_rowcol_to_cell

from gleanery.errors import OutputError
from gleanery.export.columns import cell_text, kind_of, looks_like_formula
from gleanery.export.job import Job
from gleanery.export.sheets import Sheet, gathered, unique_names
from gleanery.records import Value
from gleanery.safexml import xml_text

# Excel's own limits.
MAX_ROWS = 1_048_575
_MAX_COLUMNS = 16_384
_MAX_CELL = 32_767
_MAX_TITLE = 31

_COLUMN_WIDTH = 20
# A fixed date, so that the same records give the same bytes.
_CREATED = datetime(2000, 1, 1)

_OVERFLOW = "Long values"
"""The sheet that has, in parts, each value that is too long for a cell."""
_PREVIEW = 200  # characters of such a value that stay in its cell


def write(job: Job) -> None:
    with gathered(job.rows, job.ontology, nested=True) as sheets, TemporaryDirectory() as folder:
        scratch = Path(folder, "book.xlsx")
        book = _Book(scratch)
        book.add(sheets)
        book.close()
        with scratch.open("rb") as written:
            shutil.copyfileobj(written, job.open())


class _Book:
    def __init__(self, path: Path) -> None:
        self._overflow: Any = None
        self._overflown = 0
        options = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
        self._book = Workbook(path, options)
        self._book.set_properties({"created": _CREATED})
        self._bold = self._book.add_format({"bold": True})
        # Such a cell stays text even after the user has edited it.
        self._quoted = self._book.add_format({"quote_prefix": True})

    def add(self, sheets: list[Sheet]) -> None:
        """Add a class's sheet. Rows beyond what a sheet holds go on in `Name_2`."""
        parts = [(sheet, max(1, -(-sheet.length // MAX_ROWS))) for sheet in sheets]
        names = (re.sub(r"[^\w -]", "_", sheet.name) for sheet, n in parts for _ in range(n))
        # Excel keeps the name History for itself.
        every = unique_names(["History", _OVERFLOW, *names], lambda name: len(name) <= _MAX_TITLE)
        titles = iter(every[2:])
        for sheet, count in parts:
            if len(sheet.columns) > _MAX_COLUMNS:
                raise OutputError(f"{sheet.name} has more columns than Excel allows; write jsonl")
            rows = iter(sheet)
            for _ in range(count):
                self._fill(next(titles), list(sheet.columns), islice(rows, MAX_ROWS))

    def close(self) -> None:
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from error

    def _fill(self, title: str, header: list[str], rows: Iterable[list[Value]]) -> None:
        page = self._book.add_worksheet(title)
        page.freeze_panes(1, 0)
        page.set_column(0, max(0, len(header) - 1), _COLUMN_WIDTH)
        for column, name in enumerate(header):
            self._write_text(page, (0, column), name, self._bold)
        for row, cells in enumerate(rows, 1):
            for column, value in enumerate(cells):
                if isinstance(value, bool):
                    page.write_boolean(row, column, value)
                elif kind_of(value) in ("integer", "number"):
                    page.write_number(row, column, value)
                elif text := cell_text(value):
                    style = self._quoted if looks_like_formula(text) else None
                    self._write_text(page, (row, column), text, style)

    def _moved(self, text: str, title: str, cell: str) -> str:
        """Put a long value into the sheet for those, and return what its own cell then says."""
        if self._overflow is None:
            self._overflow = self._book.add_worksheet(_OVERFLOW)
            self._overflow.write_row(0, 0, ["sheet", "cell", "value, in parts"], self._bold)
        self._overflown += 1
        step = _MAX_CELL // 2  # Excel counts an emoji as two characters
        parts = (text[start : start + step] for start in range(0, len(text), step))
        for column, part in enumerate([title, cell, *parts]):
            self._write_text(self._overflow, (self._overflown, column), part, self._quoted)
        where = f"row {self._overflown + 1} of the sheet {_OVERFLOW}"
        return f"Too long for a cell; all of it is in {where}. It begins: {text[:_PREVIEW]}…"

    def _write_text(self, page: Any, place: tuple[int, int], text: str, style: Any) -> None:
        text = xml_text(text).replace("\r\n", "\n").replace("\r", "\n")
        if len(text) > _MAX_CELL // 2 and len(text.encode("utf-16-le")) > 2 * _MAX_CELL:
            text = self._moved(text, page.name, xl_rowcol_to_cell(*place))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such text for its own markup of rich text, and writes it unescaped.
            page.write_rich_string(*place, "<", "r", text[2:])
        else:
            page.write_string(*place, text, style)
