"""All the records, or all the changes, from one view of the database and in flat memory."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import func, select

from gleanery.records import Record
from gleanery.store.changes import Change, ChangeFilter, changes_after, moment_of
from gleanery.store.db import CHUNK, Database
from gleanery.store.records import catalogue_of, records_of, select_records
from gleanery.store.tables import among, changes, records


def stored_records(database: Database, type: str | None, *, evidence: bool) -> Iterator[Record]:
    """The records that are not removed. An unknown `type` is refused at once."""
    with database.reading() as connection:
        types = catalogue_of(connection).types(type)
    return _records(database, types, evidence)


def stored_changes(
    database: Database,
    since: str | datetime | None,
    where: Sequence[str] = (),
    *,
    corrections: bool = False,
) -> Iterator[Change]:
    """The changes that meet all the conditions. A wrong time or condition is refused at once."""
    found = _changes(database, None if since is None else moment_of(since), corrections)
    if not where:
        return found
    with database.reading() as connection:
        catalogue = catalogue_of(connection)
        classes = catalogue.with_namesakes(catalogue.ontology.classes.values())
        return filter(ChangeFilter.read(where, classes).bound(connection).holds, found)


def _records(database: Database, types: list[str] | None, evidence: bool) -> Iterator[Record]:
    query = select_records().where(records.c.removed_at.is_(None)).order_by(records.c.id)
    if types is not None:
        query = query.where(among(records.c.type, types))
    with database.reading() as connection:
        catalogue, last = catalogue_of(connection), 0
        while rows := connection.execute(query.where(records.c.id > last).limit(CHUNK)).all():
            yield from records_of(connection, rows, catalogue, evidence=evidence)
            last = rows[-1].id


def _changes(database: Database, since: float | None, corrections: bool) -> Iterator[Change]:
    with database.reading() as connection:
        last, recent = 0, []
        if since is not None:
            # Times are printed to the millisecond, and a printed one must take in its own change.
            recent = [changes.c.at >= since - 0.0005]
            # Without the sum, the engines walk the ids from the start and leave the index unused.
            first = connection.scalar(select(func.min(changes.c.id + 0)).where(*recent))
            if first is None:
                return
            last, recent = first - 1, [changes.c.at + 0 >= since - 0.0005]
        while found := changes_after(connection, last, CHUNK, *recent, corrections=corrections):
            yield from (change for _, change in found)
            last = found[-1][0]
