"""A table for people to read, fitted to the terminal's width."""

import shutil
from collections.abc import Iterator
from itertools import islice

from rich.cells import cell_len, set_cell_size

from gleanery.export.columns import cell_text, plain_text
from gleanery.export.job import Job, Row
from gleanery.export.sheets import Sheet, gathered
from gleanery.export.terminal import printable
from gleanery.records import Value

_GAP = "  "
_WIDEST = 80
# A column narrower than this shows too little to be read; the record is then listed downwards.
_NARROWEST = 10
_ROWS_MEASURED = 1000
# The class stands above the table, and the source says where the record is from.
_IMPLIED = ("@type", "@url")


def write(job: Job) -> None:
    stream = job.open()
    room = shutil.get_terminal_size().columns if job.medium == "terminal" else None
    with gathered(map(_shown, job.rows), None) as sheets:
        for place, sheet in enumerate(sheets):
            if len(sheets) > 1:
                stream.write(("\n" * (place > 0) + printable(sheet.name) + "\n").encode())
            for line in _lines(sheet, room) if sheet.length else ():
                stream.write(line.rstrip().encode() + b"\n")


def _shown(row: Row) -> Row:
    """Each value in one cell, as a person would write it; numbers stay numbers, to align right."""
    return {
        name: value if value is None or type(value) in (int, float) else plain_text(value)
        for name, value in row.items()
    }


def _lines(sheet: Sheet, room: int | None) -> Iterator[str]:
    implied = _IMPLIED if "@source" in sheet.columns else ()
    sheet.columns = {name: kind for name, kind in sheet.columns.items() if name not in implied}
    names = [printable(name) for name in sheet.columns]
    numeric = [kind in ("integer", "number") for kind in sheet.columns.values()]
    widths = [cell_len(name) for name in names]
    for cells in islice(sheet, _ROWS_MEASURED):
        widths = [max(w, cell_len(cell_text(cell))) for w, cell in zip(widths, cells, strict=True)]
    fitted = _fitted(widths, numeric, room)
    if fitted is None:
        yield from _downwards(sheet, names)
        return
    yield _GAP.join(map(_padded, names, fitted, numeric))
    yield _GAP.join("─" * width for width in fitted)
    for cells in sheet:
        yield _GAP.join(map(_padded, cells, fitted, numeric))


def _fitted(widths: list[int], numeric: list[bool], room: int | None) -> list[int] | None:
    """The widths with the widest text columns cut until all fit; None if that leaves too little."""
    for limit in range(_WIDEST, _NARROWEST - 1, -1):
        cut = [w if whole else min(w, limit) for w, whole in zip(widths, numeric, strict=True)]
        if room is None or sum(cut) + len(_GAP) * (len(cut) - 1) <= room:
            return cut
    return None


def _padded(value: Value, width: int, right: bool) -> str:
    text = cell_text(value)
    spare = width - cell_len(text)
    if spare < 0 and isinstance(value, str):  # a number is never cut
        return set_cell_size(text, width - 1) + "…"
    return " " * spare + text if right else text + " " * spare


def _downwards(sheet: Sheet, names: list[str]) -> Iterator[str]:
    width = max(map(cell_len, names))
    for place, cells in enumerate(sheet):
        if place:
            yield ""
        for name, cell in zip(names, cells, strict=True):
            if cell not in (None, ""):
                yield set_cell_size(name, width) + _GAP + cell_text(cell)
