"""Storing what one ontology finds."""

import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from sqlalchemy import Connection, exists, func, select, text

from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.ontology import Ontology
from gleanery.store.db import CHUNK, Database, digest, execute_many, lock_records, storable
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.ingest.copies import Copies, Copy, Recall
from gleanery.store.ingest.health import note_health
from gleanery.store.ingest.keys import apply_keys
from gleanery.store.ingest.outcomes import OutcomeWriter, merge_again
from gleanery.store.ingest.pending import resolve_pending
from gleanery.store.ingest.removals import Proof, review, unlisted
from gleanery.store.records import (
    ANY_SITE,
    IdentityRules,
    Loss,
    doubt_pages,
    drop_sightings,
    load_pages,
    page_id,
    post_types,
    records_on,
    refuse_names,
    remember,
    save_pages,
    touch_pages,
)
from gleanery.store.tables import among, records, sightings, wrappers
from gleanery.store.wrappers import DatabaseRepository

_PAGES = 200
"""The pages in one of `keep`'s transactions: enough to hide its cost, and few to lose to a kill."""


class Writer:
    """Stores the pages and records of one ontology.

    The methods that take a connection work within the caller's `Database.transaction`, and can be
    repeated if that fails. `at` is the time of the visit, and `run` the time at which its round
    began. Those that change records return how many changes of each kind they made.
    """

    def __init__(
        self, database: Database, ontology: Ontology, *, has_aliases: bool = False
    ) -> None:
        self._database = database
        self._stores_names = bool(post_types(ontology)) and not has_aliases
        self._fingerprint = ontology.fingerprint
        self._identity_rules = {name: IdentityRules(cls) for name, cls in ontology.classes.items()}
        self._nonce = os.urandom(8).hex()
        self.repository = DatabaseRepository(database, ontology)
        self._ontology = ontology
        database.write(self._remember)

    def keep(self, outcomes: Iterable[Outcome], copies: Copies | None = None) -> Iterator[Outcome]:
        """Store the outcomes as one round, passing each on once it is committed.

        `copies` has noted the documents that they come from.
        """
        run, copies = time.time(), copies or Copies()
        sites: set[str] = set()
        doubtful: set[str] = set()
        for group in _groups(outcomes):
            adding = partial(self.add, outcomes=group, run=run, copies=copies.take(group))
            self._database.write(partial(adding, at=time.time()))
            sites.update(outcome.site for outcome in group)
            doubtful.update(outcome.site for outcome in group if _may_hide_records(outcome))
            yield from group
        proof = Proof(sites - doubtful, lists_of=copies.lists_of)
        self._database.write(
            partial(self.settle, sites=sites, at=time.time(), run=run, proof=proof)
        )

    def add(
        self,
        connection: Connection,
        outcomes: Iterable[Outcome],
        *,
        at: float,
        run: float,
        archived: Mapping[str, tuple[str, int]] | None = None,
        copies: Mapping[str, Copy] | None = None,
        recall: Recall | None = None,
        reread: bool = False,
    ) -> Counter[str]:
        """Store pages and their records. Only a complete reading replaces what a page showed.

        `archived` has each source's WARC file and offset. `copies` and `recall` give the pages as
        they are and as they were, by which a correction is told from a change. With `reread`, the
        pages are the stored copies, read again, so whatever differs is a correction.
        """
        lock_records(connection)
        if self._stores_names:  # another process may have asked for aliases since this one began
            refuse_names(connection, self._database.name)
        head = (
            connection,
            self._identity_rules,
            self._fingerprint,
            at,
            run,
            digest(f"{self._nonce} {run}"),
        )
        editions = self._editions(connection)
        outcome_writer = OutcomeWriter(
            *head, editions, archived or {}, copies or {}, recall, reread
        )
        for group in _groups(part for whole in outcomes for part in _parts(whole)):
            outcome_writer.take(group)
            note_health(connection, group, at, run)
            for again in _groups(old for outcome in group for old in outcome.revised):
                outcome_writer.take(again, revised=True)
        return outcome_writer.changes

    def touch(self, connection: Connection, sources: Iterable[str], *, at: float) -> Counter[str]:
        """Note that the pages have not changed since they were stored."""
        lock_records(connection)
        return merge_again(
            connection, self._identity_rules, touch_pages(connection, sources, at), at, at
        )

    def doubt(self, connection: Connection, sources: Iterable[str], *, at: float) -> Counter[str]:
        """Note that the pages could not be asked for, so that values only they give are stale."""
        lock_records(connection)
        return merge_again(
            connection, self._identity_rules, doubt_pages(connection, sources), at, at
        )

    def withdraw(
        self, connection: Connection, sources: Iterable[str], *, is_proof: bool = True
    ) -> None:
        """Note that the pages show nothing now. `settle` removes the records that no other shows.

        Without `is_proof` the records are only missing, as from a list that has lost its last page.
        """
        ids = [page_id(source) for source in sources]
        for start in range(0, len(ids), CHUNK):
            lock_records(connection)
            pages = load_pages(connection, ids[start : start + CHUNK]).values()
            if is_proof:
                self._mark(connection, [page.id for page in pages], f"loss = '{Loss.GONE}'")
            for page in pages:
                page.reading += 1
                page.digest = page.extent = page.content = None
                page.status = Status.GONE.value
            drop_sightings(connection, pages, self._identity_rules)
            save_pages(connection, pages)

    def withdraw_lists(self, connection: Connection, sources: Collection[str]) -> None:
        """Withdraw lists that were empty for two rounds. Their entries need no further look."""
        lock_records(connection)
        self._mark(connection, [page_id(source) for source in sources], "missed = 0")
        self.withdraw(connection, sources, is_proof=False)

    def move(self, connection: Connection, moves: Mapping[str, str]) -> None:
        """Note that the pages redirect for good to others, where their records are expected."""
        lock_records(connection)
        rows = [(page_id(target), page_id(source)) for source, target in moves.items()]
        execute_many(connection, "UPDATE pages SET moved_to = ? WHERE id = ?", rows)

    def title_of(self, type: str) -> str | None:
        """The property that names the class's records."""
        return self._identity_rules[type].title

    def count_missing(self, connection: Connection, site: str, *, before: float) -> int:
        """How many of the site's records no page shows, and sound lists lacked before that time."""
        unseen = ~exists().where(sightings.c.record == records.c.id)
        query = select(func.count()).where(*self._unsettled([site]), records.c.missed < before)
        return connection.scalar(query.where(unseen)) or 0

    def settle(
        self,
        connection: Connection,
        sites: Collection[str],
        *,
        at: float,
        run: float,
        proof: Proof | None = None,
    ) -> Counter[str]:
        """End a round: decide on the sites' pending records, and remove what is proved gone.

        With no `proof`, the sites count as read in full.
        """
        lock_records(connection)
        proof = proof or Proof(sites)
        sound = {*map(storable, proof.sound), ANY_SITE} if proof.sound else set()
        proof, changes = replace(proof, sound=sound), Counter[str]()
        names = sorted({*map(storable, sites), *sound})
        batches = partial(RecordBatch, connection, self._identity_rules, at, run)
        for start in range(0, len(names), CHUNK):
            query = select(records.c.id).where(*self._unsettled(names[start : start + CHUNK]))
            if connection.scalar(query.where(records.c.pending.is_not(None)).limit(1)):
                batch = batches()
                batch.load(connection.scalars(query).all())
                resolve_pending(batch, sound)
                changes += batch.write()
            ids = connection.scalars(query.where(records.c.pending.is_(None))).all()
            for first in range(0, len(ids), CHUNK):
                batch = batches()
                batch.load(ids[first : first + CHUNK])
                for thing in unlisted(batch, review(batch, batch.things.values(), proof), proof):
                    batch.remove(thing)
                changes += batch.write()
        return changes

    def _remember(self, connection: Connection) -> None:
        remember(connection, self._ontology)
        apply_keys(connection, self._identity_rules)

    def _unsettled(self, sites: Iterable[str]) -> list[Any]:
        # `unsettled` is spelled as in the partial index, or SQLite would not use that.
        return [
            text("unsettled"),
            among(records.c.site, sites),
            among(records.c.type, self._identity_rules),
        ]

    def _mark(self, connection: Connection, pages: Collection[int], setting: str) -> None:
        rows = [(id, type) for id in records_on(connection, pages) for type in self._identity_rules]
        execute_many(connection, f"UPDATE records SET {setting} WHERE id = ? AND type = ?", rows)

    def _editions(self, connection: Connection) -> Callable[[Outcome], int]:
        """A function that gives a hash of the release, ontology and wrapper behind an outcome."""
        name = storable(self._ontology.name)

        @cache
        def of(site: str, wrapper: str | None) -> int:
            ours = wrappers.c.site == storable(site), wrappers.c.ontology == name
            query = select(func.max(wrappers.c.at)).where(*ours, wrappers.c.id == wrapper)
            revised_at = connection.scalar(query) if wrapper else None
            return digest(f"{_release()} {self._fingerprint} {wrapper} {revised_at}")

        return lambda outcome: of(outcome.site, outcome.wrapper and storable(outcome.wrapper))


@cache
def _release() -> str:
    with suppress(PackageNotFoundError):  # run from a checkout
        return version("gleanery")
    return ""


def _may_hide_records(outcome: Outcome) -> bool:
    """Whether the page was not read in full, so that a missing thing may have moved to it."""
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
    """The outcomes in groups that are small enough to write at once, with no page twice in one."""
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
