"""The feed of changes, under the conditions of `gleanery changes`."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from starlette.responses import Response

from gleanery.export import ROW_FORMATS, choose_format
from gleanery.records import Record, Value
from gleanery.store.changes import (
    Change,
    ChangeFilter,
    changes_before,
    last_change_id,
    lines_of,
    moment_of,
)
from gleanery.store.db import CHUNK, Database
from gleanery.store.records import catalogue_of
from gleanery.store.reports import stored_changes
from gleanery.store.tables import changes, pages
from gleanery.web.parameters import Changes
from gleanery.web.services.downloads import download
from gleanery.web.services.reports import PAGE

LOOKING = 3.0
"""Seconds for which one reply looks for changes that meet its conditions."""


@dataclass(frozen=True)
class Feed:
    changes: list[Change]
    """Newest first."""
    before: int | None
    """What to ask with for the earlier ones, if there may be any."""


def feed_of(database: Database, asked: Changes, limit: int = PAGE) -> Feed:
    """The latest changes that are asked for; fewer if they are too far apart to find in time."""
    only: list[ColumnElement[bool]] = [pages.c.site == asked.site] if asked.site else []
    # Times are printed to the millisecond, and a printed one must take in its own change.
    only += [changes.c.at >= moment_of(asked.since) - 0.0005] if asked.since else []
    size, deadline = CHUNK if asked.where else limit + 1, time.monotonic() + LOOKING
    found: list[tuple[int, Change]] = []
    with database.reading() as connection:
        catalogue = catalogue_of(connection)
        classes = catalogue.with_namesakes(catalogue.ontology.classes.values())
        wanted = ChangeFilter.read(asked.where, classes).bound(connection)
        before: int | None = asked.before or last_change_id(connection) + 1
        while before:
            some = changes_before(connection, before, size, *only, corrections=asked.corrections)
            found += [(id, change) for id, change in some if wanted.holds(change)]
            before = some[-1][0] if len(some) == size else None
            if len(found) > limit or time.monotonic() >= deadline:
                break
    earlier = found[limit - 1][0] if len(found) > limit else before
    return Feed([change for _, change in found[:limit]], earlier)


def changes_file(database: Database, asked: Changes, format_name: str) -> Response:
    """All of them, oldest first, as `gleanery changes -o` writes that format."""
    format = choose_format(format_name, None, ROW_FORMATS)
    every = stored_changes(database, asked.since, asked.where, corrections=asked.corrections)
    rows: Iterator[dict[str, Value]]
    rows = (change for change in every if asked.site in (None, change["record"]["@site"]))
    if format.name in ("table", "xlsx"):
        with database.reading() as connection:
            identity_rules = catalogue_of(connection).identity_rules
        rows = (line for change in rows for line in lines_of(change, identity_rules))
    return download(map(Record, rows), None, format, "changes")
