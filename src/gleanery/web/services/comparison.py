"""One property on several sites, as `gleanery export --compare` gives it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from starlette.responses import Response

from gleanery.export import ROW_FORMATS, choose_format
from gleanery.records import Record, is_filled
from gleanery.store.db import Database
from gleanery.store.reports import compared
from gleanery.web.parameters import MAX_OFFSET, Comparison
from gleanery.web.services.downloads import download
from gleanery.web.services.reports import PAGE, known_sites


def comparison_of(database: Database, asked: Comparison) -> tuple[list[Record], int | None]:
    """A page of rows, and the offset of the next page if there is one."""
    with _rows(database, asked) as rows:
        found = list(islice(rows, asked.offset, asked.offset + PAGE + 1))
    following = asked.offset + PAGE
    return found[:PAGE], following if found[PAGE:] and following <= MAX_OFFSET else None


def comparison_file(database: Database, asked: Comparison, format_name: str) -> Response:
    """All the rows as a download."""
    format = choose_format(format_name, None, ROW_FORMATS)
    with _rows(database, asked) as rows:
        return download(rows, None, format, "comparison")


@contextmanager
def _rows(database: Database, asked: Comparison) -> Iterator[Iterator[Record]]:
    sites = known_sites(database)

    def is_shared(row: Record) -> bool:
        return sum(is_filled(row.get(f"{site}/", row.get(site))) for site in sites) > 1

    with database.reading() as connection:
        rows = compared(connection, asked.property, asked.type)
        yield filter(is_shared, rows) if asked.shared else rows
