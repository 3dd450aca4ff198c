"""Sorting visits into pages to read, and those that are unchanged, moved, gone or failed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from gleanery.crawler.archive import Archive
from gleanery.crawler.frontier import LinkFilter, Visit, directives_of, is_sitemap_visit, row_for
from gleanery.crawler.http import MAX_REDIRECTS, Failed, LoggedOut, Reply, Skipped, is_a_switch
from gleanery.crawler.lanes.batch import UnreadPage, VisitBatch
from gleanery.crawler.lanes.soft_errors import has_crashed, is_closed, leads_to_login
from gleanery.crawler.lanes.visitor import GONE, is_thorough
from gleanery.crawler.links import Link
from gleanery.crawler.state import SourceTask
from gleanery.crawler.urls import canonical
from gleanery.documents import site_of
from gleanery.errors import InputError
from gleanery.lifecycle.outcome import Status
from gleanery.pipeline import Outcome
from gleanery.store.crawls import BEYOND, Absence, Entry, entry_id

_REMEMBERED = 1000  # redirects


class Triage:
    """Sorts the visits to one host, archives their pages and collects their links."""

    def __init__(self, task: SourceTask, host: str, archive: Archive) -> None:
        self._source, self._round = task.source, task.round.number
        self._host, self._archive = host, archive
        self._filter = LinkFilter(task.source, task.policy)
        self._pager = task.policy.pager
        self._moves: dict[str, str] = {}
        """The target of each page that redirected."""
        self._called_back: set[str] = set()
        self._endings: set[bool] = set()
        """For the pages accepted so far, whether their markup had an end."""

    def sort(self, visits: Sequence[Visit], batch: VisitBatch) -> list[UnreadPage]:
        """Enter the visits and their links in the batch, and return the pages to extract."""
        # All the links first: packing a page for the archive empties the CPU's caches.
        lacks = [self._follow(visit, batch) for visit in visits]
        if self._filter.is_cut_short:
            batch.log.update(is_cut_short=True)
        pages = (self._sort(v, lack, batch) for v, lack in zip(visits, lacks, strict=True))
        return [page for page in pages if page]

    def _follow(self, visit: Visit, batch: VisitBatch) -> InputError | None:
        """Add the visit's links to the batch. Returns the error if not all could be read."""
        try:
            batch.links += filter(partial(self._is_followed, visit), self._filter.rows(visit))
        except InputError as error:
            return error
        is_start = not visit.entry.depth and visit.document
        if is_start and self._source.depth and "nofollow" in directives_of(visit):
            batch.log.warn(f"{visit.entry.url}: it asks robots not to follow its links")
        return None

    def _is_followed(self, visit: Visit, row: dict[str, Any]) -> bool:
        row["url"] = self._source.access.secrets.hide(row["url"])  # a sitemap can be packed
        return not (visit.document and is_a_switch(row["url"], visit.entry.url))

    def _is_sent_to_login(self, visit: Visit) -> bool:
        reply = visit.reply
        if reply is None:
            return isinstance(visit.problem, LoggedOut)
        with suppress(Skipped):
            return leads_to_login(
                visit.entry.url, reply.location() if reply.is_redirect else reply.url
            )
        return False

    def _logged_out(self, entry: Entry, batch: VisitBatch) -> None:
        reason = "it redirects to a login page"
        entry.failures, entry.reading = entry.failures + bool(entry.records), None
        batch.problems.append(Outcome(entry.url, self._host, entry.url, Status.LOGGED_OUT, reason))
        batch.close(entry, Status.LOGGED_OUT.value, reason)
        if self._source.needs_login(entry):
            batch.log.logged_out(self._host)
            message = f"{entry.url}: {reason}; give a fresh `cookies` file in a sources file"
            batch.log.warn_sparingly(self._host, Status.LOGGED_OUT, message)

    def _is_cut_off(self, visit: Visit) -> bool:
        """Whether the page lacks its end because the transfer or the server broke off.

        Some sites never close their markup. So it also takes an error message at the end, or an
        earlier page that was closed.
        """
        assert visit.document
        entry, has_end = visit.entry, is_closed(visit.document)
        if not has_end and not visit.from_archive:
            is_odd = entry.closed is None and self._round > 1 and self._endings == {True}
            if entry.closed or is_odd or has_crashed(visit.document):
                return True
        entry.closed = has_end
        self._endings.add(has_end)
        return False

    def _sort(self, visit: Visit, lack: InputError | None, batch: VisitBatch) -> UnreadPage | None:
        entry, reply, problem = visit.entry, visit.reply, visit.problem
        if reply and isinstance(reply.body, Path):
            batch.scratch.append(reply.body)
        if entry.kind == "sitemap":
            self._sitemap(entry, problem or lack, batch)
        elif self._is_sent_to_login(visit):
            self._logged_out(entry, batch)
        elif problem or (lack and (not visit.document or is_sitemap_visit(visit))):
            self._problem(entry, problem or lack, batch)
        elif reply and not visit.document:
            self._without_content(entry, reply, batch)
        elif is_sitemap_visit(visit):
            batch.close(entry, "sitemap")
        elif not lack and "noindex" in directives_of(visit):
            self._problem(entry, Skipped("it asks robots not to index it"), batch)
        elif self._is_cut_off(visit):
            self._problem(entry, Failed("it ends in the middle, so it was cut off"), batch)
        else:
            return self._page(visit, str(lack) if lack else None, batch)
        return None

    def _sitemap(self, entry: Entry, problem: InputError | None, batch: VisitBatch) -> None:
        """Close a sitemap's entry. A missing `/sitemap.xml` is usual, and gives no warning."""
        batch.done.append(entry)
        if problem:
            is_broken = type(problem) is Failed and not str(problem).startswith("HTTP")
            is_named = entry.depth or not entry.url.endswith("/sitemap.xml")
            is_broken |= isinstance(problem, Failed) and bool(is_named or "HTTP 5" in str(problem))
            (batch.log.warn if is_broken else batch.log.note)(f"{entry.url}: {problem}")

    def _problem(self, entry: Entry, problem: InputError | None, batch: VisitBatch) -> None:
        reason = str(problem)
        if isinstance(problem, Skipped):
            batch.close(entry, "skipped", reason)
            batch.unasked += [entry.url] * bool(entry.records)
            entry.reading = None if entry.records else entry.reading
            if not entry.depth:
                batch.log.warn(f"{entry.url}: {reason}")
            return
        if reason.startswith("HTTP 401") and self._source.needs_login(entry):
            batch.log.logged_out(self._host)
        entry.failures, entry.reading = entry.failures + 1, None
        batch.done.append(entry)
        batch.problems.append(Outcome(entry.url, self._host, entry.url, Status.UNREADABLE, reason))
        batch.log.page(entry.url, "failed", reason)
        batch.log.warn_sparingly(self._host, "failed", f"{entry.url}: {reason}")

    def _without_content(self, entry: Entry, reply: Reply, batch: VisitBatch) -> None:
        is_gone, reason = reply.status in GONE, f"HTTP {reply.status}"
        if not is_gone:
            reason += f", to {(target := canonical(reply.location()))}"
            self._retry_cookie_check(entry, target or "", batch)
            self._note_move(entry, target if reply.is_permanent else None, batch)
        entry.gist = entry.reading = None
        if is_gone:
            entry.original = None
            entry.note_absence(Absence.GONE, self._round)
            batch.problems.append(Outcome(entry.url, self._host, entry.url, Status.GONE, reason))
            if not entry.depth and not self._pager.is_a_try(entry.url):
                batch.log.warn(f"{entry.url}: {reason}")
        entry.failures = 0
        batch.close(entry, "gone" if is_gone else "moved", reason)

    def _note_move(self, entry: Entry, target: str | None, batch: VisitBatch) -> None:
        """Note that the page redirects. `target` is given if the redirect is permanent.

        The target of a page with records is queued even if no link leads to it.
        """
        entry.original = entry_id(self._source.id, target) if target else None
        if not entry.records:
            return
        batch.unasked.append(entry.url)
        if target:
            batch.moves[entry.url] = target
            entry.note_absence(Absence.MOVED, self._round)
            if entry.depth >= BEYOND and site_of(target) == self._host:
                batch.links.append(row_for(Link(target, step=0), BEYOND))

    def _retry_cookie_check(self, entry: Entry, target: str, batch: VisitBatch) -> None:
        """Queue the target once more if redirects lead back to where they began.

        That is how a site checks for cookies. A second time round, it is a loop.
        """
        if len(self._moves) > _REMEMBERED:
            self._moves.clear()
        self._moves[entry.url] = place = target
        for _ in range(MAX_REDIRECTS):
            place = self._moves.get(place, "")
            if place == entry.url and self._called_back.isdisjoint((entry.url, target)):
                self._called_back.add(target)
                batch.again.append(entry_id(self._source.id, target))
                return

    def _page(self, visit: Visit, lack: str | None, batch: VisitBatch) -> UnreadPage | None:
        entry = visit.entry
        is_repeat = entry.visited_round == self._round
        if lack or entry.stamp != entry.visited_stamp or (entry.stamp and is_thorough(self._round)):
            entry.reading = None  # the pages of a thread that changed are read together
        entry.visited_round, entry.visited_stamp, entry.failures = self._round, entry.stamp, 0
        if visit.reply and not visit.from_archive:
            self._keep(entry, visit.reply)
        if entry.reading != self._source.reading:
            return UnreadPage(entry, visit.document, lack)
        if is_repeat:  # only its links were wanted again, at a smaller depth
            batch.done.append(entry)
        else:
            batch.unchanged.append(entry.url)
            records = 0 if entry.absence else entry.records
            is_page = visit.document and visit.document.kind == "html"
            is_stale = bool(is_page and entry.listed and entry.gist is None)
            batch.close(entry, "unchanged", records=records, is_stale=is_stale)
        return None

    def _keep(self, entry: Entry, reply: Reply) -> None:
        digest = int.from_bytes(reply.sha1[:8], signed=True)
        is_kept = entry.archive and (self._archive.folder / entry.archive).exists()
        if digest != entry.digest or not is_kept:
            entry.archive, entry.archive_offset = self._archive.add(reply)
            entry.digest, entry.reading = digest, None
        entry.etag, entry.modified = reply.validators() if reply.url == entry.url else (None, None)
