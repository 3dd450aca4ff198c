"""All that is known of one thing or one thread, for showing it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from gleanery.records import Evidence, Record, Value, properties_of
from gleanery.store.changes import Change, changes_before, last_change_id
from gleanery.store.db import CHUNK, Database, load, thing_of, timestamp
from gleanery.store.records import catalogue_of, evidence_of, records_of, select_records
from gleanery.store.search import Query, search
from gleanery.store.tables import changes, pages, records, sightings

_MOST_SOURCES = 200
_MOST_POSTS = 100_000


@dataclass(frozen=True)
class PageValues:
    """What one page says of a record."""

    source: str
    site: str
    url: str | None
    listed: bool
    """Whether the record is an entry of a list there, and not the page's subject."""
    read_at: str
    wrapper: str | None
    archive: tuple[str, int] | None
    """The WARC file and the offset of the copy that was read."""
    values: dict[str, Value]
    evidence: dict[str, list[Evidence]]


@dataclass(frozen=True)
class RecordDetails:
    """A thing on one site, with the pages that show it and its history."""

    record: Record
    removed_at: str | None
    sources: list[PageValues]
    """The pages that show it. The one that the record follows comes first."""
    history: list[Change]
    """Its changes and corrections, oldest first."""


def details_of(connection: Connection, id: str) -> list[RecordDetails]:
    """The details from each site that has, or had, the thing with this `@id`."""
    if (thing := thing_of(id)) is None:
        return []
    query = select_records().add_columns(records.c.removed_at).where(records.c.thing == thing)
    rows = connection.execute(query.where(records.c.pending.is_(None)).order_by(records.c.id)).all()
    found = records_of(connection, rows, catalogue_of(connection), evidence=True)
    return [
        RecordDetails(
            record,
            row.removed_at and timestamp(row.removed_at),
            _sources(connection, row.id, row.data),
            _history(connection, row.id),
        )
        for row, record in zip(rows, found, strict=True)
    ]


def posts_of(database: Database, thread: str) -> list[Record]:
    """A thread's posts in their order, whichever forum class they are of."""
    with database.reading() as connection:
        classes = catalogue_of(connection).ontology.classes.values()
    if not any({"thread", "position"} <= cls.properties.keys() for cls in classes):
        return []
    query = Query(where=(f'thread="{thread}"',), sort="position", limit=_MOST_POSTS)
    return [post for post in search(database, query).results if post["thread"] == thread]


def _history(connection: Connection, record: int) -> list[Change]:
    end, own = last_change_id(connection) + 1, changes.c.record == record
    return [change for _, change in changes_before(connection, end, CHUNK, own, corrections=True)][
        ::-1
    ]


def _sources(connection: Connection, record: int, data: str) -> list[PageValues]:
    query = (
        select(pages, *sightings.c["listed", "data", "evidence"])
        .join_from(sightings, pages)
        .where(sightings.c.record == record)
        .order_by(sightings.c.listed, sightings.c.run.desc(), sightings.c.page)
    )
    return [
        PageValues(
            row.source,
            row.site,
            row.url,
            row.listed,
            timestamp(row.read_at or row.checked_at),
            row.wrapper,
            (row.archive, row.archive_offset) if row.archive else None,
            properties_of(load(row.data or data)),
            {name: evidence_of(said, row.source) for name, said in load(row.evidence).items()},
        )
        for row in connection.execute(query.limit(_MOST_SOURCES))
    ]
