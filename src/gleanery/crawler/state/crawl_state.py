"""The state of a crawl while one plan is in force.

All that must last is in the database. So after an edit of the plan, or a lost connection, the
state is closed and opened anew.
"""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from aiohttp.abc import AbstractResolver
from sqlalchemy import Connection

from gleanery.crawler.archive import Archive, folder_of
from gleanery.crawler.browser import Browser, launched
from gleanery.crawler.frontier import row_for
from gleanery.crawler.http import Client
from gleanery.crawler.links import Link, LinkPolicy, policy_for
from gleanery.crawler.paging import Pager
from gleanery.crawler.sources import Plan, Source
from gleanery.crawler.state.budget import Budget
from gleanery.crawler.state.log import CrawlLog
from gleanery.lifecycle.repository import FolderRepository, Repository
from gleanery.ontology import Ontology
from gleanery.store.crawls import Round, frontier, holding_leases, readings, rounds
from gleanery.store.db import Database, digest
from gleanery.store.ingest import Writer
from gleanery.store.records import post_types
from gleanery.store.wrappers import MirroredRepository

MAX_LANES = 64

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass
class SourceTask:
    """One source's part of the state."""

    source: Source
    policy: LinkPolicy
    client: Client
    writer: Writer
    mirror: MirroredRepository | None
    """None unless the source has a wrappers folder."""
    round: Round
    """The source's latest round. Only `CrawlState` sets it."""

    @property
    def repository(self) -> Repository:
        return self.mirror or self.writer.repository


class CrawlState(AsyncExitStack):
    """Owns what the lanes share, and the round that each source is in. Leaving it closes all."""

    def __init__(
        self,
        plan: Plan,
        database: Database,
        log: CrawlLog,
        budget: Budget,
        cluster: Executor | None,
    ) -> None:
        super().__init__()
        self.plan, self.database, self.log, self.budget = plan, database, log, budget
        self.cluster = cluster
        self.browser: Browser | None = None
        self.tasks: list[SourceTask] = []
        self.lanes = 0
        """How many lanes are running."""

    async def open(self, resolver: AbstractResolver | None, *, is_first: bool) -> None:
        """Acquire the browser, the archive and the clients, and resume or begin the rounds.

        `is_first` is true for a command that has just been given, and false on reopening.
        """
        sources = self.plan.sources
        self.log.secrets = [s.access.secrets for s in sources if s.access.secrets]
        if any(source.render for source in sources):
            self.browser = await self.enter_async_context(launched())
        job = digest(str(sorted(source.id for source in sources)))
        self.lease_holder = self.enter_context(holding_leases(self.database, job))
        self.archive = Archive(folder_of(self.database), self.lease_holder.owner)
        self.callback(self.archive.close)
        with self.database.transaction() as connection:
            self.archive.recover(self.lease_holder.others(connection))
        self.write_thread = self.enter_context(ThreadPoolExecutor(1))
        """The one thread that writes the database and the archive."""
        self.read_threads = self.enter_context(ThreadPoolExecutor(MAX_LANES if self.cluster else 1))
        """The threads that run the pipeline, or that wait for the cluster."""
        self._open_tasks(self._open_rounds(is_first), resolver)
        self.log.update(finished=False, next_round=None)

    async def write(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Run `work` on the writing thread, and return its result."""
        return await asyncio.wrap_future(self.write_thread.submit(partial(work, *args, **kwargs)))

    def refresh_rounds(self, connection: Connection, tasks: Collection[SourceTask]) -> None:
        """Read the tasks' rounds again, since another process may have begun or finished one."""
        latest = rounds.latest(connection, [task.source.id for task in tasks])
        for task in tasks:
            task.round = latest[task.source.id]

    def begin_round(self, connection: Connection, task: SourceTask) -> None:
        task.round = self._begin(connection, task.source)

    def note_finished(self, task: SourceTask) -> None:
        task.round = replace(task.round, state="finished")
        self.log.note(f"{task.source.start[0]}: round {task.round.number} is finished")

    def _open_rounds(self, is_first: bool) -> dict[int, Round]:
        """Each source's round, by its id. Finished sources wait while others are resumed."""
        with self.database.transaction() as connection:
            latest = rounds.latest(connection, [source.id for source in self.plan.sources])
            is_resuming = not is_first or any(round.state == "running" for round in latest.values())
            for source in self.plan.sources:
                last = latest.get(source.id)
                if last is None or (last.state == "finished" and not is_resuming):
                    latest[source.id] = self._begin(connection, source)
                elif last.state != "finished":
                    rounds.mark(connection, source.id, "running")
                    _queue_start(connection, source, last)
                    self.log.note(f"{source.start[0]}: round {last.number} is resumed")
            return latest

    def _open_tasks(self, latest: dict[int, Round], resolver: AbstractResolver | None) -> None:
        """Sources with the same ontology share a writer, and with the same folder a mirror."""
        has_aliases = bool(self.plan.alias_store)

        @cache
        def writer_for(ontology: Ontology) -> Writer:
            return Writer(self.database, ontology, has_aliases=has_aliases)

        @cache
        def mirror_for(folder: Path, ontology: Ontology) -> MirroredRepository:
            files = FolderRepository(folder, ontology)
            is_aliased = has_aliases and bool(post_types(ontology))
            return MirroredRepository(files, self.database, ontology, is_aliased)

        for source in self.plan.sources:
            client = Client(source.start, source.access, self.archive.scratch, resolver)
            self.push_async_callback(client.close)
            policy = policy_for(source.ontology, Pager(source.start, self.budget.limit))
            writer = writer_for(source.ontology)
            mirror = mirror_for(source.wrappers, source.ontology) if source.wrappers else None
            self.tasks.append(SourceTask(source, policy, client, writer, mirror, latest[source.id]))

    def _begin(self, connection: Connection, source: Source) -> Round:
        start = source.start[0]
        round = rounds.begin(
            connection, source.id, source.ontology.name, source.site, start, time.time()
        )
        settings = readings.PageSettings(source.encoding, source.content)
        readings.keep_settings(connection, source.id, settings)
        together = {each.id for each in self.plan.sources}
        readings.outdate_namesakes(connection, source.site, source.ontology, together)
        _queue_start(connection, source, round)
        self.log.begin_round(source.site, f"{start}: round {round.number} begins")
        return round


def _queue_start(connection: Connection, source: Source, round: Round) -> None:
    frontier.push(connection, source.id, round.number, (row_for(Link(u), 0) for u in source.start))
