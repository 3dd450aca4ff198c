"""Deleting a source: a crawl, and all that only it has brought into the database."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, select, update

from gleanery.store.changes import last_change_id
from gleanery.store.crawl_tables import crawls, frontier, url_patterns, webhooks
from gleanery.store.db import CHUNK, execute_many, lock_records, next_id
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.records import catalogue_of, page_id
from gleanery.store.search import update_index
from gleanery.store.tables import among, pages, records, sightings, tallies

_BY_RECORD = ("sightings", "aliases", "record_keys", "changes")


@dataclass(frozen=True)
class Deletion:
    """What would go with a source. Wrappers, their examples and the archive's files all stay."""

    crawls: list[int]
    types: set[str]
    sites: set[str]
    pages: set[int]
    """Those that no other crawl visits."""
    sightings: list[tuple[int, int]]
    """Each as its page and its record."""
    records: set[int]
    """Those that no other page shows."""

    @classmethod
    def of(cls, connection: Connection, ontology: str, start: str) -> "Deletion | None":
        """None if nothing is crawled from this address with this ontology."""
        classes = catalogue_of(connection).by_ontology
        every = connection.execute(select(*crawls.c["id", "ontology", "site", "start"])).all()
        if not (own := [c for c in every if (c.ontology, c.start) == (ontology, start)]):
            return None
        types, ids = set(classes.get(ontology, ())), [crawl.id for crawl in own]
        queued = select(frontier.c.host).where(among(frontier.c.crawl, ids)).distinct()
        sites = {*connection.scalars(queued), own[0].site}
        # A page that has gone has left the frontier, so each fetched page is its unless claimed.
        fetched = select(pages.c.id).where(
            among(pages.c.site, sites), pages.c.source.contains("://")
        )
        visited = _pages_of(connection, ids, sites)
        claims = [
            (claimed, set(classes.get(crawl.ontology, ())))
            for crawl in every
            if crawl not in own and (claimed := _pages_of(connection, [crawl.id], sites))
        ]
        if all(types.isdisjoint(theirs) for _, theirs in claims):
            visited.update(connection.scalars(fetched.where(pages.c.archive.is_not(None))))

        def is_ours(page: int, type: str) -> bool:
            return type in types and not any(page in p and type in t for p, t in claims)

        shown = select(sightings.c.page, records.c.type, records.c.id).join(records)
        seen = _rows(connection, shown, sightings.c.page, visited)
        lost = [(page, id) for page, type, id in seen if is_ours(page, type)]
        led = select(*records.c["page", "type", "id"]).where(among(records.c.type, types))
        touched = {id for _, id in lost} | {
            id
            for page, type, id in connection.execute(led)
            if page in visited and is_ours(page, type)
        }
        others = _rows(
            connection, select(*sightings.c["page", "record"]), sightings.c.record, touched
        )
        staying = {id for _, id in {(page, id) for page, id in others}.difference(lost)}
        alone = visited.difference(*(claimed for claimed, _ in claims))
        return cls(ids, types, sites, alone, lost, touched - staying)

    def carry_out(self, connection: Connection) -> None:
        """Within the transaction in which it was made."""
        lock_records(connection)
        execute_many(
            connection, "DELETE FROM sightings WHERE page = ? AND record = ?", self.sightings
        )
        self._delete_records(connection)
        kept, now = sorted({id for _, id in self.sightings} - self.records), time.time()
        for some in _chunks(kept):
            batch = RecordBatch(connection, catalogue_of(connection).identity_rules, now, now)
            batch.load(some)
            for thing in batch.things.values():
                batch.merge(thing)
            batch.write()
        self._delete_pages(connection)
        for table in (frontier, url_patterns):
            connection.execute(delete(table).where(among(table.c.crawl, self.crawls)))
        connection.execute(delete(crawls).where(among(crawls.c.id, self.crawls)))
        left = select(records.c.id).where(
            records.c.site == tallies.c.site, records.c.type == tallies.c.type
        )
        ours = among(tallies.c.site, self.sites), among(tallies.c.type, self.types)
        connection.execute(delete(tallies).where(*ours, ~left.exists()))

    def _delete_records(self, connection: Connection) -> None:
        for some in _chunks(self.records):
            update_index(connection, dict.fromkeys(some), next_id(connection, records))
            rows = [(id,) for id in some]
            for table in _BY_RECORD:
                execute_many(connection, f"DELETE FROM {table} WHERE record = ?", rows)
            connection.execute(
                update(records).where(among(records.c.rival, some)).values(rival=None)
            )
            execute_many(connection, "DELETE FROM records WHERE id = ?", rows)
        # The ids of deleted changes are given again, and a receiver must not take those for old.
        last = last_change_id(connection)
        connection.execute(
            update(webhooks).where(webhooks.c.delivered > last).values(delivered=last)
        )

    def _delete_pages(self, connection: Connection) -> None:
        """A page that stays forgets its last reading, or the same reading would add nothing."""
        shown = _rows(connection, select(sightings.c.page), sightings.c.page, self.pages)
        needed = {page for (page,) in shown} | set(
            connection.scalars(select(records.c.page).distinct())
        )
        execute_many(
            connection, "DELETE FROM pages WHERE id = ?", [(id,) for id in self.pages - needed]
        )
        forgetting = "UPDATE pages SET digest = NULL, content = NULL WHERE id = ?"
        execute_many(connection, forgetting, [(id,) for id in {page for page, _ in self.sightings}])


def _pages_of(connection: Connection, ids: Collection[int], sites: Collection[str]) -> set[int]:
    query = select(frontier.c.url).where(
        among(frontier.c.crawl, ids), among(frontier.c.host, sites)
    )
    return set(map(page_id, connection.scalars(query)))


def _rows(
    connection: Connection, query: Select[Any], column: ColumnElement[Any], ids: Collection[int]
) -> Iterator[Any]:
    for some in _chunks(ids):
        yield from connection.execute(query.where(among(column, some)))


def _chunks(ids: Collection[int]) -> Iterator[list[int]]:
    ordered = sorted(ids)
    return (ordered[start : start + CHUNK] for start in range(0, len(ordered), CHUNK))
