"""Working through one host's queue. Each host has its own lane, so a slow one holds up no other."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress

from sqlalchemy import Connection

from gleanery.crawler.frontier import Visit
from gleanery.crawler.http import Host, LongWait, Unavailable
from gleanery.crawler.lanes.processor import BatchProcessor
from gleanery.crawler.lanes.visitor import Visitor
from gleanery.crawler.state import CrawlState, SourceTask
from gleanery.errors import StoreError
from gleanery.store.crawls import Entry, Pace, frontier, rounds

UNCOMMITTED = 24
"""The most pages that all lanes together fetch between commits, and so that a kill can lose."""
OUTAGE = 5
"""A host that is unavailable for this many pages in a row is left for later."""
OUTAGES_FOR_A_PAGE = 3

_LONGEST_BATCH = 0.5  # seconds, after which no further request joins a batch


class Lane:
    """Fetches one host's queue in batches, and has each batch extracted and committed."""

    def __init__(self, state: CrawlState, task: SourceTask, name: str, pace: Pace) -> None:
        self._state, self._task, self._name = state, task, name
        source = task.source
        delay = source.delay_for(f"http://{name}/")
        self._host = Host(task.client, delay, pace.next_at, self._publish_pace)
        browser = state.browser if source.render else None
        self._visitor = Visitor(
            source, task.round.number, self._host, task.policy, state.archive, browser
        )
        self._processor = BatchProcessor(state, task, name, self._visitor.companions)
        self._fetchers: list[asyncio.Task[None]] = []
        self._unavailable: list[Entry] = []
        self._is_stopped = False
        self.resting_until: float | None = None
        """When to try the host again, if it was left for later."""

    async def run(self) -> None:
        """Work until the queue is empty, the budget is spent, the host rests or it is stopped."""
        state, processor = self._state, self._processor
        entries = await state.write(processor.open, self._share)
        while (entries and self._may_go_on) or processor.has_unread:
            visits = await self._visit(entries)
            batch = await state.write(processor.prepare, visits, drain=not visits)
            if batch.due:
                await asyncio.wrap_future(state.read_threads.submit(processor.extract, batch))
            entries = await state.write(processor.commit, batch, self._pace, self._share)
        await state.write(self._leave)

    def stop(self) -> None:
        """Drop the requests in flight; what has arrived is still committed."""
        self._is_stopped = True
        for fetcher in self._fetchers:
            fetcher.cancel()

    @property
    def _may_go_on(self) -> bool:
        return not self._is_stopped and not self.resting_until and not self._state.budget.is_spent

    @property
    def _share(self) -> int:
        return max(1, UNCOMMITTED // max(1, self._state.lanes))

    @property
    def _pace(self) -> Pace:
        return Pace(self._host.delay, self._host.next_at)

    async def _visit(self, entries: Sequence[Entry]) -> list[Visit]:
        waiting, until = deque(entries), time.monotonic() + _LONGEST_BATCH
        visits: list[Visit] = []

        async def fetch() -> None:
            while waiting and self._may_go_on and not (visits and time.monotonic() > until):
                if visit := await self._one(waiting.popleft()):
                    visits.append(visit)

        self._fetchers = [asyncio.create_task(fetch()) for _ in range(self._host.capacity)]
        for ending in await asyncio.gather(*self._fetchers, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
        order = {entry.id: place for place, entry in enumerate(entries)}
        return sorted(visits, key=lambda visit: order[visit.entry.id])

    async def _one(self, entry: Entry) -> Visit | None:
        is_page = entry.kind == "page" and not self._visitor.is_current(entry)
        self._state.budget.spend(is_page)
        try:
            visit = await self._visitor.visit(entry)
        except LongWait:
            self._state.budget.refund(is_page)
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self._host.next_at))
            self._rest(self._host.next_at, f"asks us to wait until {when}")
            return None
        if not isinstance(visit.problem, Unavailable):
            self._unavailable.clear()
        elif self._name == self._task.source.site:
            self._unavailable.append(entry)
            if len(self._unavailable) >= OUTAGE:
                self._rest(time.time(), f"is unavailable ({visit.problem})")
        if is_page and visit.reply:
            self._state.log.fetched()
        return visit

    def _rest(self, until: float, reason: str) -> None:
        if not self.resting_until:
            self.resting_until = until
            self._state.log.warn(f"{self._name} {reason}; its round will be resumed later")

    def _publish_pace(self) -> None:
        """Store the host's pause at once, so that it holds even if this process is killed."""

        def publish() -> None:
            with suppress(StoreError), self._transaction() as connection:
                self._state.lease_holder.renew(connection, self._name, self._pace)

        self._state.write_thread.submit(publish)

    def _transaction(self) -> AbstractContextManager[Connection]:
        return self._state.database.transaction(crawl=self._task.source.id)

    def _leave(self) -> None:
        with self._transaction() as connection:
            self._state.lease_holder.renew(connection, self._name, self._pace, release=True)
            if self.resting_until:
                again = (e.id for e in self._unavailable if e.failures < OUTAGES_FOR_A_PAGE)
                frontier.retry(connection, again)
                source, round = self._task.source, self._task.round
                rounds.mark(connection, source.id, "stalled")
                left = frontier.unvisited(connection, source.id, self._name, round.number)
                self._task.writer.doubt(connection, left, at=time.time())
