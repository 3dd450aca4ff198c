"""CSV that a spreadsheet opens as it is: UTF-8 recognised, and no text run as a formula."""

import codecs
import csv
from collections.abc import Iterable
from io import StringIO

from gleanery.export.columns import cell_text, looks_like_formula
from gleanery.export.job import Job
from gleanery.export.sheets import gathered_in_files
from gleanery.records import Value

# The headers of gleanery's own columns are fixed words, which call no function.
_OWN_HEADER = frozenset("@_abcdefghijklmnopqrstuvwxyz")


def write(job: Job) -> None:
    with gathered_in_files(job) as files:
        for sheet, stream in files:
            if job.medium == "file":
                stream.write(codecs.BOM_UTF8)  # without it, Excel assumes a legacy code page
            if sheet.columns:
                stream.write(_line(map(_header, sheet.columns)))
            for cells in sheet:
                stream.write(_line(map(_cell, cells)))


def _line(cells: Iterable[str]) -> bytes:
    text = StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().encode(errors="replace")


def _header(name: str) -> str:
    return name if _OWN_HEADER.issuperset(name) else _cell(name)


def _cell(value: Value) -> str:
    if not isinstance(value, str):
        return cell_text(value)
    text = value.replace("\0", "\ufffd")  # many readers stop at a NUL
    return f"'{text}" if looks_like_formula(text) else text
