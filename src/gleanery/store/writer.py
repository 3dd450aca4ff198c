"""Storing what one ontology finds."""

import os
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, select, text

from gleanery.ontology import Ontology
from gleanery.pipeline.outcome import Outcome, Status
from gleanery.store.batch import Batch
from gleanery.store.bulk import CHUNK
from gleanery.store.database import Database
from gleanery.store.encoding import storable
from gleanery.store.hashing import digest
from gleanery.store.health import note_health
from gleanery.store.identity import ANY_SITE, Naming
from gleanery.store.intake import Intake
from gleanery.store.locks import lock_records
from gleanery.store.ontologies import remember
from gleanery.store.pages import drop_sightings, load_pages, page_id, save_pages, touch_pages
from gleanery.store.pseudonymity import post_types, refuse_names
from gleanery.store.shelf import DatabaseShelf
from gleanery.store.tables import among, records

_PAGES = 200
"""In one of `keep`'s transactions: enough to hide its cost, and little to lose to a kill."""


class Writer:
    """The methods that take a connection work within the caller's `Database.transaction`.

    All can be repeated after a failed transaction. `at` is the time of the visit, and `run` the
    time at which its round began. `add` and `settle` count the changes of each kind.
    """

    def __init__(
        self, database: Database, ontology: Ontology, *, has_aliases: bool = False
    ) -> None:
        self._database = database
        self._stores_names = bool(post_types(ontology)) and not has_aliases
        self._fingerprint = ontology.fingerprint
        self._namings = {name: Naming(cls) for name, cls in ontology.classes.items()}
        self._nonce = os.urandom(8).hex()
        self.shelf = DatabaseShelf(database, ontology)
        database.write(partial(remember, ontology=ontology))

    def keep(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """Store the outcomes as one round, passing each on once it is committed."""
        run = time.time()
        sites: set[str] = set()
        doubtful: set[str] = set()
        for group in _groups(outcomes):
            self._database.write(partial(self.add, outcomes=group, at=time.time(), run=run))
            sites.update(outcome.site for outcome in group)
            doubtful.update(outcome.site for outcome in group if _may_hide_records(outcome))
            yield from group
        self._database.write(partial(self.settle, sites=sites - doubtful, at=time.time(), run=run))

    def add(
        self,
        connection: Connection,
        outcomes: Iterable[Outcome],
        *,
        at: float,
        run: float,
        archived: Mapping[str, tuple[str, int]] | None = None,
    ) -> Counter[str]:
        """Store pages and their records. `archived` has each source's WARC file and offset.

        Only a complete reading replaces what a page showed before.
        """
        lock_records(connection)
        if self._stores_names:  # another process may have asked for aliases since this one began
            refuse_names(connection, self._database.name)
        reader = digest(f"{self._nonce} {run}")
        intake = Intake(
            connection, self._namings, self._fingerprint, at, run, reader, archived or {}
        )
        for group in _groups(part for whole in outcomes for part in _parts(whole)):
            intake.take(group)
            note_health(connection, group, at, run)
            for again in _groups(old for outcome in group for old in outcome.revised):
                intake.take(again, revised=True)
        return intake.changes

    def touch(self, connection: Connection, sources: Iterable[str], *, at: float) -> None:
        """The pages have not changed since they were stored."""
        lock_records(connection)
        touch_pages(connection, sources, at)

    def withdraw(self, connection: Connection, sources: Iterable[str]) -> None:
        """The pages no longer exist. `settle` removes the records that no other page shows."""
        ids = [page_id(source) for source in sources]
        for start in range(0, len(ids), CHUNK):
            lock_records(connection)
            pages = load_pages(connection, ids[start : start + CHUNK]).values()
            for page in pages:
                page.reading += 1
                page.digest = page.extent = None
                page.status = Status.GONE.value if page.status == Status.READ else page.status
            drop_sightings(connection, pages, self._namings)
            save_pages(connection, pages)

    def settle(
        self, connection: Connection, sites: Collection[str], *, at: float, run: float
    ) -> Counter[str]:
        """End a round for the sites that it read in full: what no page shows now is removed."""
        lock_records(connection)
        changes: Counter[str] = Counter()
        names = [*sorted(map(storable, sites)), ANY_SITE] if sites else []
        for start in range(0, len(names), CHUNK):
            # `unsettled` is spelled as in the partial index, or SQLite would not use that.
            query = select(records.c.id).where(
                text("unsettled"),
                among(records.c.site, names[start : start + CHUNK]),
                among(records.c.type, self._namings),
            )
            while ids := connection.scalars(query.limit(CHUNK)).all():
                changes += Batch(connection, self._namings, at, run).settle(ids)
        return changes


def _may_hide_records(outcome: Outcome) -> bool:
    """A thing that left one page may have moved to this one."""
    if outcome.status == Status.READ:
        return outcome.reason is not None
    return outcome.status not in (Status.REJECTED, Status.GONE)


def _parts(outcome: Outcome) -> Iterator[Outcome]:
    count = len(outcome.records)
    if count <= CHUNK:
        yield outcome
        return
    for start in range(0, count, CHUNK):
        more = outcome.more or start + CHUNK < count
        yield replace(outcome, records=outcome.records[start : start + CHUNK], more=more)


def _groups(outcomes: Iterable[Outcome]) -> Iterator[list[Outcome]]:
    """Runs of outcomes in which no page comes twice."""
    group: dict[str, Outcome] = {}
    count = 0
    for outcome in outcomes:
        count += len(outcome.records)
        if group and (outcome.source in group or len(group) >= _PAGES or count > CHUNK):
            yield list(group.values())
            group, count = {}, len(outcome.records)
        group[outcome.source] = outcome
    if group:
        yield list(group.values())
