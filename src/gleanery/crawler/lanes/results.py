"""What the pipeline's outcomes mean for the frontier."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection

from gleanery.crawler.frontier import Duplicates
from gleanery.crawler.lanes.batch import UnreadPage, VisitBatch
from gleanery.crawler.lanes.soft_errors import is_same_list
from gleanery.crawler.state import SourceTask
from gleanery.documents import Document
from gleanery.lifecycle.outcome import Status
from gleanery.pipeline import Outcome
from gleanery.store.crawls import BEYOND, Absence, Entry, entry_id, frontier
from gleanery.store.ingest import Recall
from gleanery.store.records import archive_of

_ADVICE = {
    Status.SHELL: "; use --render, or `render: true` in a sources file",
    Status.LOGGED_OUT: "; give a fresh `cookies` file in a sources file",
    Status.BLOCKED: "; try a longer delay",
}


class BatchResults:
    """The batch's outcomes, for the store. Iterating also updates each page's frontier entry."""

    def __init__(
        self, connection: Connection, task: SourceTask, batch: VisitBatch, recall: Recall
    ) -> None:
        self._connection, self._batch, self._recall = connection, batch, recall
        self._source, self._round = task.source, task.round.number
        pages = [(page.entry, document) for page, document in batch.due]
        self._duplicates = Duplicates(connection, task.source.id, pages, batch.outcomes)
        self._revised: dict[str, Outcome] = {}

    def __iter__(self) -> Iterator[Outcome]:
        yield from self._batch.problems
        for (page, document), parts in zip(self._batch.due, self._batch.outcomes, strict=True):
            yield from self._of_page(page, document, parts)
        if self._revised:
            self._revise()

    def _of_page(
        self, page: UnreadPage, document: Document, parts: Iterable[Outcome]
    ) -> Iterator[Outcome]:
        original, count, trouble = self._duplicates.original_of(page.entry), 0, None
        is_stale = original is not None
        for outcome in parts:
            self._log_notices(outcome)
            if outcome.is_list and page.entry.gist and not self._batch.listed.add(outcome.records):
                page.entry.gist, is_stale = None, True
            if page.lack and outcome.status is Status.REJECTED:  # a last page may well be empty
                outcome.status, outcome.reason = Status.READ, None
            outcome.reason = outcome.reason or page.lack
            if original and not outcome.is_list:
                outcome.status, outcome.records = Status.REJECTED, []
                outcome.reason = f"it is the same page as {original}"
            count += len(outcome.records)
            trouble = trouble if _is_sound(outcome) else outcome
            yield outcome
        # Things move between files of data as they do between the pages of a list.
        is_list = outcome.is_list or not document.has_tree
        self._note(page.entry, document, trouble or outcome, count, is_list=is_list)
        page.entry.original = entry_id(self._source.id, original) if original else None
        if original and not count:
            page.entry.reading = None  # it takes over if the original goes
        if original or count:
            self._batch.sessions.note(page.entry, original)
        outcome = trouble or outcome
        fate = "repeated" if original else outcome.status.value
        self._batch.close(page.entry, fate, outcome.reason, count, is_stale=is_stale)

    def _log_notices(self, outcome: Outcome) -> None:
        log = self._batch.log
        for notice in outcome.notices:
            tell = log.warn if "failed" in notice.kind else log.note
            tell(f"{notice.wrapper}: {notice.message}")
        self._revised |= {old.source: old for old in outcome.revised if old.records}

    def _note(
        self, entry: Entry, document: Document, outcome: Outcome, count: int, *, is_list: bool
    ) -> None:
        status, is_sound = outcome.status, _is_sound(outcome)
        if count or status is Status.READ:
            entry.records, entry.listed = count, is_list
        absence = None if count else self._absence(entry, document, status)
        entry.note_absence(absence, self._round)
        is_broken = status is Status.REJECTED and entry.listed and entry.records and not absence
        entry.failures += bool(is_broken)
        is_settled = is_sound and not outcome.doubted and not is_broken
        entry.reading = self._source.reading if is_settled else None
        if status is Status.LOGGED_OUT and self._source.needs_login(entry):
            self._batch.log.logged_out(outcome.site)
        if not is_sound and status is not Status.GONE:
            entry.failures += 1
            advice = (
                "" if status is Status.SHELL and self._source.render else _ADVICE.get(status, "")
            )
            reason = str(outcome.reason).partition(";")[0] if status in _ADVICE else outcome.reason
            message = f"{entry.url}: {reason}{advice}"
            self._batch.log.warn_sparingly(outcome.site, status, message)

    def _absence(self, entry: Entry, document: Document, status: Status) -> Absence | None:
        """The kind of absence, if a page that had records now gives none."""
        if status is Status.GONE:
            return Absence.SAYS_GONE
        if status is not Status.REJECTED or not entry.records:
            return None
        if not entry.listed:
            return Absence.SAYS_GONE if document.address != entry.url else None
        place = archive_of(self._connection, entry.url) if document.kind == "html" else None
        is_empty = entry.depth >= BEYOND or is_same_list(
            place and self._recall(entry.url, *place), document
        )
        return Absence.EMPTY if is_empty else None

    def _revise(self) -> None:
        """Update the entries of earlier pages that an improved wrapper has read again."""
        current = [page.entry for page, _ in self._batch.due if page.entry.url in self._revised]
        others = self._revised.keys() - {entry.url for entry in current}
        earlier = frontier.find(self._connection, self._source.id, others)
        for entry in (*current, *earlier):
            outcome = self._revised[entry.url]
            entry.records, entry.listed = len(outcome.records), outcome.is_list
            entry.note_absence(None, self._round)
            self._batch.patterns.note(entry, gave_records=True)
        self._batch.staying += earlier


def _is_sound(outcome: Outcome) -> bool:
    """Whether the page was understood in full, with records or without."""
    if outcome.status is Status.READ:
        return outcome.reason is None
    return outcome.status is Status.REJECTED
