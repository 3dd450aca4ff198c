"""One host's visits as transactions: archive, links, records and frontier commit together."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from gleanery.crawler.archive import WarcOffset, document_of, offset_of, read_reply
from gleanery.crawler.frontier import Patterns, SeenEntries, SessionIds, Visit, mark_combinations
from gleanery.crawler.lanes.batch import UnreadPage, VisitBatch
from gleanery.crawler.lanes.extraction import read_all
from gleanery.crawler.lanes.halves import lenient, read_halves
from gleanery.crawler.lanes.results import BatchResults
from gleanery.crawler.lanes.soft_errors import is_a_withdrawal
from gleanery.crawler.lanes.triage import Triage
from gleanery.crawler.state import CrawlState, SourceTask
from gleanery.documents import Document
from gleanery.errors import WrapperError
from gleanery.lifecycle.outcome import Status
from gleanery.pipeline import Pipeline
from gleanery.pipeline.workers import Workers
from gleanery.store.crawls import Entry, Pace, Rank, frontier, url_patterns
from gleanery.store.ingest import Copy
from gleanery.store.wrappers import DatabaseRepository

EXTRACTED_TOGETHER = 20
"""Pages are extracted in groups of this many, since learning and repair need several."""
LONGEST_UNREAD = 30  # seconds

# Where pages come fast and hold records, larger groups spread the cost of storing them.
_IN_A_STREAM = 120
_STREAM_SECONDS = 1
_LANES_IN_MEMORY = 8  # with more, the pages that wait are read back from the archive


class BatchProcessor:
    """Processes one host's batches.

    Call `prepare`, `extract` and `commit` in turn for each batch, off the event loop.
    """

    def __init__(
        self, state: CrawlState, task: SourceTask, host: str, parts: dict[str, bytes]
    ) -> None:
        self._state, self._task, self._host, self._parts = state, task, host, parts
        self._source = task.source
        self._triage = Triage(task, host, state.archive)
        workers = Workers(executor=state.cluster)
        self._pipeline = Pipeline(
            task.source.ontology,
            task.repository,
            workers,
            crs=task.source.crs,
            alias_store=state.plan.alias_store,
        )
        halves = lenient(task.source.ontology)
        self._halves = (
            Pipeline(halves, DatabaseRepository(state.database, halves), workers)
            if halves
            else None
        )
        self._patterns = Patterns({})
        self._listed, self._sessions = SeenEntries(), SessionIds()
        self._unread: dict[int, UnreadPage] = {}
        self._unread_since = 0.0
        self._is_fruitful = False

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def open(self, count: int) -> list[Entry]:
        """Load the host's state, and return up to `count` entries to visit first."""
        try:
            if self._task.mirror:
                self._task.mirror.refresh(self._host)
        except WrapperError as error:
            self._state.log.warn(f"{error} (the last good wrappers stay in force)")
        with self._state.database.reading() as connection:
            self._patterns = Patterns(url_patterns.load(connection, self._source.id, self._host))
            return self._take(connection, count)

    def prepare(self, visits: Sequence[Visit], *, drain: bool) -> VisitBatch:
        """Archive the visits and take their links. With `drain`, no page is left waiting."""
        batch = VisitBatch(self._state.log, self._patterns, self._listed, self._sessions)
        arrived = self._triage.sort(visits, batch)
        self._state.archive.sync()
        if not self._unread:
            self._unread_since = time.monotonic()
        self._unread |= {page.entry.id: page for page in arrived}
        if drain or batch.scratch or self._is_due():
            waiting, self._unread = self._unread.values(), {}
            # A page that has vanished from the archive stays queued, and is fetched anew.
            batch.due = [(page, document) for page in waiting if (document := self._recall(page))]
        else:
            batch.staying = [page.entry for page in arrived]
            for page in arrived if self._state.lanes > _LANES_IN_MEMORY else ():
                page.document = None
        return batch

    def extract(self, batch: VisitBatch) -> None:
        batch.outcomes = read_all(self._pipeline, [document for _, document in batch.due])
        if self._halves:
            read_halves(self._halves, self._source.ontology, batch)
        self._refuse_withdrawals(batch)

    def commit(self, batch: VisitBatch, pace: Pace, count: int) -> list[Entry]:
        """Write the batch, and take up to `count` entries for the next."""
        with self._state.database.transaction(crawl=self._source.id) as connection:
            self._state.lease_holder.renew(connection, self._host, pace)
            changes = self._write_records(connection, batch)
            self._write_frontier(connection, batch)
            entries = self._take(connection, count)
        if batch.due:
            self._is_fruitful = all(page.entry.records for page, _ in batch.due)
        for file in batch.scratch:
            file.unlink(missing_ok=True)
        batch.log.stored(changes)
        batch.log.flush()
        return entries

    def _is_due(self) -> bool:
        waited = time.monotonic() - self._unread_since
        is_stream = self._is_fruitful and waited < _STREAM_SECONDS
        enough = _IN_A_STREAM if is_stream else EXTRACTED_TOGETHER
        return waited > LONGEST_UNREAD or len(self._unread) >= enough

    def _recall(self, page: UnreadPage) -> Document | None:
        archive, place = self._state.archive, offset_of(page.entry)
        if page.document or not (reply := place and read_reply(archive.folder, place)):
            return page.document
        document = document_of(reply, page.entry.url, self._source)
        document.parts = self._parts
        return document

    def _write_records(self, connection: Connection, batch: VisitBatch) -> Counter[str]:
        writer, now, changes = self._task.writer, time.time(), Counter[str]()
        if batch.unchanged:
            changes += writer.touch(connection, batch.unchanged, at=now)
        if batch.moves:
            writer.move(connection, batch.moves)
        if batch.unasked:
            changes += writer.doubt(connection, batch.unasked, at=now)
        if batch.due or batch.problems:
            changes += writer.add(
                connection,
                BatchResults(connection, self._task, batch, self._archived),
                at=now,
                run=self._task.round.started_at,
                archived={d.source: at for page, d in batch.due if (at := offset_of(page.entry))},
                copies={d.source: Copy(d, page.entry.digest) for page, d in batch.due},
                recall=self._archived,
            )
        return changes

    def _archived(self, url: str, file: str, offset: int) -> Document | None:
        reply = read_reply(self._state.archive.folder, WarcOffset(file, offset))
        return document_of(reply, url, self._source) if reply else None

    def _refuse_withdrawals(self, batch: VisitBatch) -> None:
        """Mark as gone each page whose title now says that its subject is withdrawn.

        Such a notice keeps the page's template, so the wrapper would read a record from it.
        """
        for (page, _), parts in zip(batch.due, batch.outcomes, strict=True):
            if not (page.entry.records and isinstance(parts, list) and len(parts) == 1):
                continue
            outcome = parts[0]
            if outcome.is_list or len(outcome.records) != 1:
                continue
            record = outcome.records[0]
            title = self._task.writer.title_of(record["@type"]) or ""
            if is_a_withdrawal(record.get(title)):
                before = self._task.writer.repository.recall(page.entry.url)
                if before and before.get(title) != record[title]:
                    outcome.status, outcome.records = Status.GONE, []
                    outcome.reason = "it says that its subject is withdrawn"

    def _write_frontier(self, connection: Connection, batch: VisitBatch) -> None:
        crawl = self._source.id
        frontier.save(connection, batch.done, batch.staying)
        if batch.again:
            frontier.retry(connection, batch.again)
        yields, moved = self._patterns.changes()
        url_patterns.save(connection, crawl, self._host, yields)
        for pattern, rank in moved.items():
            frontier.rerank(connection, crawl, self._host, pattern, rank)
        ours = [link for link in batch.links if self._is_ranked_here(link)]
        mark_combinations(ours, self._patterns, partial(frontier.known, connection, crawl))
        for link in ours:
            if (rank := self._patterns.rank(link["pattern"])) is not Rank.USUAL:
                link["rank"] = rank.value
        frontier.push(connection, crawl, self._task.round.number, batch.links)

    def _take(self, connection: Connection, count: int) -> list[Entry]:
        while True:
            entries = frontier.take(connection, self._source.id, self._host, count, self._unread)
            if not (spared := [entry for entry in entries if self._sessions.is_read(entry)]):
                break
            frontier.save(connection, spared, ())
            for entry in spared:
                self._state.log.page(entry.url, "skipped", "only its session id is new")
        # One sitemap can hold 50,000 links, so it ends its batch.
        return entries[: next((n for n, e in enumerate(entries, 1) if e.kind == "sitemap"), count)]

    def _is_ranked_here(self, link: dict[str, Any]) -> bool:
        return bool(link["host"] == self._host and link["kind"] == "page" and link["parent"])
