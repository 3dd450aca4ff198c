"""The rows of an examples file that a spreadsheet has saved, as CSV or XLSX."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gleanery.ontology.files import Location
from gleanery.records import Value

Line = tuple[Location, dict[str, Value]]
"""A row's place, and its filled cells by the names of their columns."""

_HEADS = ("@source", "@url")
_LONGEST_CELL = 1 << 26
_NO_HEADER = "no column is headed @source; keep the header that gleanery wrote"


def csv_lines(text: str, file: Location) -> Iterator[Line]:
    """The rows under the header, split by the delimiter that makes `@source` a cell of it."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    for delimiter in ",;\t|":
        if any(_is_header(cells) for _, cells in _csv_rows(text, delimiter, file, strict=False)):
            break
    else:
        file.fail(_NO_HEADER)
    return _under_header(_csv_rows(text, delimiter, file, strict=True))


def xlsx_lines(content: bytes, file: Location) -> list[Line]:
    """The rows of each sheet that has the header. A formula gives the value that it last had."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book}
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        file.fail(f"this is no sound XLSX workbook ({error}); save it again, or as CSV")
    if not any(_is_header(cells) for rows in sheets.values() for cells in rows):
        file.fail(_NO_HEADER)
    lines: list[Line] = []
    for title, rows in sheets.items():
        if rows and "@parent" in rows[0]:
            continue  # the members of a nested list, as gleanery exports them
        name = f"{file.file}[{title}]" if len(sheets) > 1 else file.file
        places = (replace(file, file=name, line=number) for number in range(1, len(rows) + 1))
        lines += _under_header(zip(places, rows, strict=True))
    return lines


def _csv_rows(
    text: str, delimiter: str, file: Location, *, strict: bool
) -> Iterator[tuple[Location, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=delimiter != "\t",
        strict=strict,
    )
    place = replace(file, line=1)
    try:
        for cells in reader:
            yield place, cells
            place = replace(file, line=reader.line_num + 1)
    except csv.Error as error:
        place.fail(f"this row is not CSV ({error}); check its quotes")


def _is_header(cells: Sequence[Value]) -> bool:
    return any(_name(cell).lower() in _HEADS for cell in cells)


def _name(cell: Value) -> str:
    return "" if cell is None else str(cell).strip().lstrip("'")


def _under_header(rows: Iterable[tuple[Location, Sequence[Value]]]) -> Iterator[Line]:
    """The filled rows below the header. Those above it, a title or Excel's `sep=;`, are skipped."""
    names: list[str] = []
    for place, cells in rows:
        filled = {at: cell for at, cell in enumerate(cells) if _name(cell)}
        if _is_header(cells):
            names = list(map(_name, cells))
            if twice := next((name for name in names if name and names.count(name) > 1), None):
                place.fail(f"two columns are headed {twice!r}; keep one")
        elif names and filled:
            if any(at >= len(names) or not names[at] for at in filled):
                place.fail("a cell stands under no name; quote a value that holds the delimiter")
            yield place, {names[at]: cell for at, cell in filled.items()}
