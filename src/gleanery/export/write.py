"""From a stream of records to standard output, a file or a stream."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from gleanery.errors import OutputError, UsageError
from gleanery.export.formats import FORMATS, ROW_FORMATS, choose_format
from gleanery.export.job import Job, Medium, Row
from gleanery.export.terminal import Screen
from gleanery.ontology import Ontology
from gleanery.records import Record, Value

_DATABASE_URL = re.compile(r"[a-z][a-z\d+]+://")


def write_records(
    records: Iterable[Record],
    ontology: Ontology | None,
    *,
    output: str | Path | None = None,
    format: str | None = None,
    evidence: bool = False,
    schema: Path | None = None,
    table: str | None = None,
) -> int:
    """Write the records to `output`, or else to standard output, and return their number.

    A wrong format or place is a `UsageError` before any record is pulled. If writing fails, or
    `records` raises, what was at `output` stays as it was. A pipe that closes ends the writing
    quietly. `output` can be a database's URL, and `table` then names one table for all the
    classes. `schema` says where XML's XSD goes.
    """
    rows = _Rows(record.to_dict(evidence=evidence) for record in records)
    if not (isinstance(output, str) and _DATABASE_URL.match(output)):
        _deliver(rows, ontology, output, format, FORMATS, schema)
    elif format:
        raise UsageError("a database gets tables, not a format; leave out --format")
    else:
        from gleanery.export.sql import write_tables

        with _blamed_on("the temporary folder", rows):
            write_tables(rows, ontology, output, table)
    return rows.count


def write_rows(
    rows: Iterable[Mapping[str, Value]],
    *,
    output: str | Path | None = None,
    format: str | None = None,
) -> int:
    """Like `write_records`, for the lines of a report: in one of `ROW_FORMATS`."""
    counted = _Rows(map(dict, rows))
    _deliver(counted, None, output, format, ROW_FORMATS)
    return counted.count


def write_stream(
    records: Iterable[Record],
    ontology: Ontology | None,
    stream: BinaryIO,
    *,
    format: str,
    evidence: bool = False,
) -> int:
    """Write the records as one file's content, for a download. The stream is left open."""
    write = choose_format(format, None).load()
    rows = _Rows(record.to_dict(evidence=evidence) for record in records)
    with Job(iter(rows), ontology, stream) as job:
        write(job)
    return rows.count


class _Rows:
    """Counts the rows, and remembers a failure of their source, which is not the output's fault."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = rows
        self.count = 0
        self.failure: OSError | None = None

    def __iter__(self) -> Iterator[Row]:
        try:
            for row in self._rows:
                self.count += 1
                yield row
        except OSError as error:
            self.failure = error
            raise


def _deliver(
    rows: _Rows,
    ontology: Ontology | None,
    output: str | Path | None,
    name: str | None,
    among: Iterable[str],
    schema: Path | None = None,
) -> None:
    path = None if output in (None, "-") else Path(str(output))
    medium: Medium = "file" if path else "terminal" if sys.stdout.isatty() else "pipe"
    format = choose_format(name or ("table" if medium == "terminal" else None), path, among)
    if format.binary and medium == "terminal":
        raise UsageError(f"{format.name} cannot be shown; add -o records{format.extensions[0]}")
    write = format.load()
    with (
        _blamed_on(str(path or "standard output"), rows),
        _target(path) as target,
        Job(iter(rows), ontology, target, medium, schema) as job,
    ):
        write(job)


@contextmanager
def _blamed_on(place: str, rows: _Rows) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error is rows.failure:
            raise
        if not isinstance(error, BrokenPipeError):
            raise OutputError(f"{place}: cannot be written: {error.strerror or error}") from error


@contextmanager
def _target(path: Path | None) -> Iterator[Path | BinaryIO]:
    if path is None:
        with _standard_output() as stream:
            yield stream
    elif path.is_dir():
        raise UsageError(f"{path} is a folder; name a file, such as {path / 'records.csv'}")
    elif path.exists() and not path.is_file():
        with closing(path.open("wb")) as device:  # /dev/null or a named pipe must not be replaced
            yield device
    elif not path.parent.is_dir():
        raise UsageError(f"{path}: the folder {path.parent} does not exist; create it first")
    elif not os.access(path.resolve().parent, os.W_OK):
        raise OutputError(f"{path}: its folder is not writable; choose another")
    else:
        yield path


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    sys.stdout.flush()
    stream = sys.stdout.buffer
    try:
        yield cast(BinaryIO, Screen(stream)) if sys.stdout.isatty() else stream
        stream.flush()
    except OSError:
        try:
            stream.flush()
        except OSError:
            # Python flushes once more as it exits, and would complain of the same thing again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
