"""The pages that were visited, and what became of each."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import attrgetter

from sqlalchemy import Connection, select, update

from gleanery.geo.shapes import Box
from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.store.db import CHUNK, digest, dump, execute_many, marks, put, storable
from gleanery.store.tables import among, pages, sightings

STANDARD_INPUT = "-"
UNFINISHED = "being read"
"""The status of a document whose further parts are to come."""


@dataclass(slots=True)
class PageRow:
    """A row of `pages`."""

    id: int
    source: str
    site: str
    url: str | None = None
    status: str = Status.READ.value
    reason: str | None = None
    checked_at: float = 0
    reading: int = 0
    reader: int | None = None
    read_at: float | None = None
    digest: int | None = None
    wrapper: str | None = None
    archive: str | None = None
    archive_offset: int | None = None
    west: float | None = None
    south: float | None = None
    east: float | None = None
    north: float | None = None
    content: int | None = None
    edition: int | None = None
    stale: bool = False
    moved_to: int | None = None

    @property
    def extent(self) -> Box | None:
        sides = [s for s in (self.west, self.south, self.east, self.north) if s is not None]
        return Box(*sides) if sides else None

    @extent.setter
    def extent(self, box: Box | None) -> None:
        self.west, self.south, self.east, self.north = box or (None, None, None, None)


def page_id(source: str) -> int:
    """The id of a URL's or a file's page. A file counts by its absolute path."""
    return digest(storable(source if "://" in source else os.path.abspath(source)))  # noqa: PTH100


def page_id_of(outcome: Outcome) -> int:
    """The id of the outcome's page. Standard input counts by its URL, or else by its records."""
    if outcome.source != STANDARD_INPUT:
        return page_id(outcome.source)
    return digest(f"{outcome.source} {outcome.url or dump([r.to_dict() for r in outcome.records])}")


def load_pages(connection: Connection, ids: Collection[int]) -> dict[int, PageRow]:
    rows = connection.execute(select(pages).where(among(pages.c.id, ids)))
    return {row[0]: PageRow(*row) for row in rows}


def save_pages(connection: Connection, visited: Iterable[PageRow]) -> None:
    put(connection, pages, list(map(attrgetter(*pages.c.keys()), visited)))


def archive_of(connection: Connection, source: str) -> tuple[str, int] | None:
    """The WARC file and the offset of the copy that the page's records were read from."""
    page = load_pages(connection, [page_id(source)]).get(page_id(source))
    return (page.archive, page.archive_offset or 0) if page and page.archive else None


def archived_sources(
    connection: Connection, site: str, *, wrapper: str | None = None, limit: int | None = None
) -> list[str]:
    """The site's sound pages that have a copy in the archive; those that were read come first."""
    query = (
        select(pages.c.source)
        .where(pages.c.site == site, pages.c.archive.is_not(None))
        .where(among(pages.c.status, (Status.READ.value, Status.REJECTED.value)))
        .order_by(pages.c.status != Status.READ.value, pages.c.id)
    )
    if wrapper is not None:
        query = query.where(pages.c.wrapper == wrapper)
    return list(connection.scalars(query.limit(limit)))


def touch_pages(connection: Connection, sources: Iterable[str], at: float) -> list[int]:
    """Note that the pages are unchanged, and return the ids of those that were stale until now."""
    ids = [page_id(source) for source in sources]
    rows = [(at, id) for id in ids]
    were_stale = _stale_among(connection, ids)
    execute_many(connection, "UPDATE pages SET checked_at = ? WHERE id = ?", rows)
    execute_many(
        connection,
        "UPDATE pages SET read_at = ?, status = 'read', reason = NULL, stale = FALSE "
        "WHERE id = ? AND (status = 'read' AND reason IS NULL "
        "OR status = 'unreadable' AND digest IS NOT NULL)",
        rows,
    )
    return sorted(were_stale - _stale_among(connection, were_stale))


def doubt_pages(connection: Connection, sources: Iterable[str]) -> list[int]:
    """Mark the pages as stale, and return the ids of those that were not so before."""
    ids, doubted = [page_id(source) for source in sources], list[int]()
    for start in range(0, len(ids), CHUNK):
        fresh = among(pages.c.id, ids[start : start + CHUNK]), ~pages.c.stale, pages.c.reading > 0
        doubted += connection.scalars(select(pages.c.id).where(*fresh)).all()
        connection.execute(update(pages).where(*fresh).values(stale=True))
    return doubted


def records_on(connection: Connection, ids: Collection[int]) -> list[int]:
    """The records that these pages have sightings of."""
    wanted, found = list(ids), set[int]()
    for start in range(0, len(wanted), CHUNK):
        on_pages = among(sightings.c.page, wanted[start : start + CHUNK])
        found.update(connection.scalars(select(sightings.c.record).where(on_pages)))
    return sorted(found)


def _stale_among(connection: Connection, ids: Collection[int]) -> set[int]:
    query = select(pages.c.id).where(among(pages.c.id, ids), pages.c.stale)
    return set(connection.scalars(query)) if ids else set()


def drop_sightings(connection: Connection, read: Iterable[PageRow], types: Collection[str]) -> None:
    """Forget what the pages showed before their latest reading. `settle` draws the conclusions.

    Records of other types were found with another ontology, and stay.
    """
    rows = [(page.read_at or 0, page.read_at or 0, page.id, page.reading, *types) for page in read]
    lost = (
        "FROM sightings WHERE page = ? AND reading <> ? AND "
        f"(SELECT type FROM records WHERE id = record) IN ({marks(types)})"
    )
    execute_many(
        connection,
        "UPDATE records SET unsettled = TRUE, "
        "last_seen = CASE WHEN last_seen < ? THEN ? ELSE last_seen END "
        f"WHERE id IN (SELECT record {lost})",
        rows,
    )
    execute_many(connection, f"DELETE {lost}", [row[2:] for row in rows])
