"""Turning one host's visits into one transaction: archive, links, records and frontier together."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from gleanery.crawler.archive import read_reply
from gleanery.crawler.duplicates import Duplicates
from gleanery.crawler.patterns import Patterns
from gleanery.crawler.readers import read_all
from gleanery.crawler.replies import Failed, PassedOver
from gleanery.crawler.scope import Scope, directives_of, is_listing
from gleanery.crawler.shift import Assignment, Shift
from gleanery.crawler.visits import GONE, Visit, document_of, place_of
from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.pipeline import Outcome, Pipeline
from gleanery.pipeline.outcome import Status
from gleanery.pipeline.workers import Workers
from gleanery.store import frontier, url_patterns
from gleanery.store.frontier import Entry, Rank
from gleanery.store.leases import Pace
from gleanery.store.rounds import BEYOND

STUDIED_TOGETHER = 20
"""Pages wait in the archive for this many of their site, as a wrapper is learned from many."""
LONGEST_UNREAD = 30  # seconds

_ADVICE = {
    Status.SHELL: "; set `render: true` in a sources file, or use --render",
    Status.LOGGED_OUT: "; give a fresh `cookies` file in the sources file",
    Status.BLOCKED: "; try a longer delay",
}


@dataclass
class Batch:
    """What the next transaction writes."""

    done: list[Entry] = field(default_factory=list)
    unread: list[Entry] = field(default_factory=list)
    links: list[dict[str, Any]] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    problems: list[Outcome] = field(default_factory=list)
    due: list[tuple[Entry, Document]] = field(default_factory=list)
    outcomes: list[Iterable[Outcome]] = field(default_factory=list)
    """For each page that is due."""
    scratch: list[Path] = field(default_factory=list)


class Ledger:
    """Call `prepare`, `extract` and `commit` in turn for each batch, off the event loop."""

    def __init__(self, shift: Shift, task: Assignment, host: str, parts: dict[str, bytes]) -> None:
        self._shift, self._task, self._host, self._parts = shift, task, host, parts
        self._source, self._journal = task.source, shift.journal
        self._scope = Scope(task.source, task.guide)
        workers = Workers(executor=shift.executor)
        self._pipeline = Pipeline(task.source.ontology, task.writer.shelf, workers)
        self._patterns = Patterns({})
        self._unread: dict[int, tuple[Entry, Document | None]] = {}
        self._unread_since = 0.0

    def open(self, count: int) -> list[Entry]:
        with self._shift.database.reading() as connection:
            self._patterns = Patterns(url_patterns.load(connection, self._source.id, self._host))
            return self._take(connection, count)

    def prepare(self, visits: Iterable[Visit], *, drain: bool) -> Batch:
        """Archive the visits and take their links. With `drain`, no page is left waiting."""
        batch = Batch()
        for visit in visits:
            if visit.reply and isinstance(visit.reply.body, Path):
                batch.scratch.append(visit.reply.body)
            try:
                batch.links += self._scope.rows(visit)
                self._sort(visit, batch)
            except InputError as problem:
                self._fail(visit.entry, problem, batch)
        self._shift.archive.sync()
        is_late = time.monotonic() - self._unread_since > LONGEST_UNREAD
        if drain or is_late or batch.scratch or len(self._unread) >= STUDIED_TOGETHER:
            self._call_up(batch)
        for entry, document in self._unread.values():
            if document:
                batch.unread.append(entry)
                self._unread[entry.id] = entry, None
        return batch

    def extract(self, batch: Batch) -> None:
        batch.outcomes = read_all(self._pipeline, [document for _, document in batch.due])

    def commit(self, batch: Batch, pace: Pace, count: int) -> list[Entry]:
        """Write the batch, and take up to `count` entries for the next."""
        crawl, writer, now = self._source.id, self._task.writer, time.time()
        with self._shift.database.transaction() as connection:
            self._shift.presence.renew(connection, self._host, pace)
            self._add_records(connection, batch, now)
            if batch.unchanged:
                writer.touch(connection, batch.unchanged, at=now)
            if batch.withdrawn:
                writer.withdraw(connection, batch.withdrawn)
            frontier.save(connection, batch.done, batch.unread)
            yields, moved = self._patterns.changes()
            url_patterns.save(connection, crawl, self._host, yields)
            for pattern, rank in moved.items():
                frontier.rerank(connection, crawl, self._host, pattern, rank)
            frontier.push(
                connection, crawl, self._task.round.number, map(self._ranked, batch.links)
            )
            entries = self._take(connection, count)
        for file in batch.scratch:
            file.unlink(missing_ok=True)
        self._journal.flush()
        return entries

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def _take(self, connection: Connection, count: int) -> list[Entry]:
        head = frontier.take(connection, self._source.id, self._host, count + len(self._unread))
        return [entry for entry in head if entry.id not in self._unread][:count]

    def _ranked(self, link: dict[str, Any]) -> dict[str, Any]:
        if link["host"] == self._host and link["rank"] != Rank.FIRST:
            link["rank"] = self._patterns.rank(link["pattern"]).value
        return link

    def _sort(self, visit: Visit, batch: Batch) -> None:
        entry, reply, document = visit.entry, visit.reply, visit.document
        if visit.problem:
            raise visit.problem
        assert reply
        entry.failures = 0
        if is_listing(visit):
            batch.done.append(entry)
            if entry.kind == "page":
                self._journal.page(entry.url, "sitemap")
        elif document is None:
            is_gone = reply.status in GONE
            if is_gone or reply.is_permanent:
                batch.withdrawn.append(entry.url)
                entry.records, entry.listed, entry.gist, entry.reading = 0, False, None, None
            if is_gone:
                batch.problems.append(self._outcome(entry, Status.GONE, f"HTTP {reply.status}"))
                self._warn_of_start(entry, f"HTTP {reply.status}")
            self._close(entry, batch, "gone" if is_gone else "moved", f"HTTP {reply.status}")
        elif "noindex" in directives_of(visit):
            raise PassedOver("it asks robots not to index it")
        else:
            is_repeat = entry.visited_round == self._task.round.number
            self._archive(visit)
            if entry.reading != self._source.reading:
                self._unread_since = self._unread_since if self._unread else time.monotonic()
                self._unread[entry.id] = entry, document
            elif is_repeat:
                batch.done.append(entry)
            else:
                batch.unchanged.append(entry.url)
                self._close(entry, batch, "unchanged", records=entry.records)

    def _archive(self, visit: Visit) -> None:
        entry, reply, archive = visit.entry, visit.reply, self._shift.archive
        assert reply
        if entry.stamp != entry.visited_stamp:
            entry.reading = None  # the pages of a thread that changed are read together
        entry.visited_round, entry.visited_stamp = self._task.round.number, entry.stamp
        if visit.from_archive:
            return
        digest = int.from_bytes(reply.sha1[:8], signed=True)
        if (
            digest != entry.digest
            or not entry.archive
            or not (archive.folder / entry.archive).exists()
        ):
            entry.archive, entry.archive_offset = archive.add(reply)
            entry.digest, entry.reading = digest, None
        entry.etag, entry.modified = reply.validators() if reply.url == entry.url else (None, None)

    def _fail(self, entry: Entry, problem: InputError, batch: Batch) -> None:
        is_failure = not isinstance(problem, PassedOver)
        if entry.kind == "sitemap":
            self._journal.note(f"sitemap {entry.url}: {problem}")
            if isinstance(problem, Failed) and "limit" in str(problem):
                self._journal.warn(f"{entry.url}: {problem}")
            batch.done.append(entry)
        elif is_failure:
            entry.failures += 1
            batch.done.append(entry)
            batch.problems.append(self._outcome(entry, Status.UNREADABLE, str(problem)))
            self._journal.page(entry.url, "failed", str(problem))
            self._journal.warn_sparingly(self._host, "failed", f"{entry.url}: {problem}")
        else:
            self._warn_of_start(entry, str(problem))
            self._close(entry, batch, "skipped", str(problem))

    def _close(
        self, entry: Entry, batch: Batch, fate: str, detail: str | None = None, records: int = 0
    ) -> None:
        batch.done.append(entry)
        self._patterns.note(entry, gave_records=bool(records) and fate != "repeated")
        self._journal.page(entry.url, fate, detail, records)

    def _warn_of_start(self, entry: Entry, reason: str) -> None:
        if not entry.depth:
            self._journal.warn(f"{entry.url}: {reason}")

    def _outcome(self, entry: Entry, status: Status, reason: str) -> Outcome:
        return Outcome(entry.url, self._host, entry.url, status, reason)

    def _call_up(self, batch: Batch) -> None:
        archive = self._shift.archive
        for entry, document in self._unread.values():
            if document is None and (place := place_of(entry)):
                # If the archive was removed under us, the entry stays queued and is fetched anew.
                if not (reply := read_reply(archive.folder, place, archive.scratch)):
                    continue
                document = document_of(reply, entry.url, self._source)
                document.parts = self._parts
            assert document
            batch.due.append((entry, document))
        self._unread = {}

    def _add_records(self, connection: Connection, batch: Batch, now: float) -> None:
        if not (batch.due or batch.problems):
            return
        places = {entry.url: place for entry, _ in batch.due if (place := place_of(entry))}
        run = self._task.round.started_at
        outcomes = self._outcomes(connection, batch)
        self._task.writer.add(connection, outcomes, at=now, run=run, archived=places)

    def _outcomes(self, connection: Connection, batch: Batch) -> Iterator[Outcome]:
        duplicates = Duplicates(connection, self._source.id, batch.due, batch.outcomes)
        revised: list[Outcome] = []
        yield from batch.problems
        for (entry, _), outcomes in zip(batch.due, batch.outcomes, strict=True):
            original, count, trouble = duplicates.original_of(entry), 0, None
            for outcome in outcomes:
                for notice in outcome.notices:
                    tell = self._journal.warn if "failed" in notice.kind else self._journal.note
                    tell(f"{notice.wrapper}: {notice.message}")
                revised += outcome.revised
                if original and not outcome.is_list:
                    outcome.status, outcome.records = Status.REJECTED, []
                    outcome.reason = f"it is the same page as {original}"
                count += len(outcome.records)
                is_whole = not (outcome.doubted or (outcome.reason and outcome.records))
                if not is_whole or outcome.status not in (Status.READ, Status.REJECTED):
                    trouble = outcome
                yield outcome
            self._close_read(entry, batch, trouble or outcome, count, is_repeated=bool(original))
        if revised:
            self._revise(connection, batch, revised)

    def _close_read(
        self, entry: Entry, batch: Batch, outcome: Outcome, count: int, *, is_repeated: bool
    ) -> None:
        status, reason = outcome.status, outcome.reason
        is_sound = status is Status.REJECTED or (status is Status.READ and not (reason and count))
        if count or status is Status.READ:
            entry.records, entry.listed = count, outcome.is_list
        elif status is Status.REJECTED and entry.listed and entry.records:
            entry.records = 0  # emptied or broken? The end of the round decides.
            entry.failures += entry.depth < BEYOND
        is_final = is_sound and not outcome.doubted and not (is_repeated and not count)
        entry.reading = self._source.reading if is_final else None
        entry.failures += not is_sound and status is not Status.GONE
        if status in _ADVICE:
            advice = "" if status is Status.SHELL and self._source.render else _ADVICE[status]
            self._journal.warn_sparingly(self._host, status, f"{entry.url}: {reason}{advice}")
        self._close(entry, batch, "repeated" if is_repeated else status.value, reason, count)

    def _revise(self, connection: Connection, batch: Batch, revised: list[Outcome]) -> None:
        """Earlier pages that a better wrapper has read again may have records only now."""
        latest = {outcome.source: outcome for outcome in revised if outcome.records}
        current = [entry for entry, _ in batch.due if entry.url in latest]
        earlier = frontier.find(
            connection, self._source.id, latest.keys() - {e.url for e in current}
        )
        for entry in (*current, *earlier):
            entry.records, entry.listed = len(latest[entry.url].records), latest[entry.url].is_list
            self._patterns.note(entry, gave_records=True)
        batch.unread += earlier  # saved with the place in the queue that they have
