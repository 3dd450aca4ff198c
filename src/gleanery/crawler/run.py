"""A crawl from start to stop, on a thread of its own."""

import asyncio
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from functools import partial
from typing import Self

from aiohttp.abc import AbstractResolver

from gleanery.cluster import Cluster
from gleanery.crawler.archive import Archive, folder_of
from gleanery.crawler.browser import Browser, launched
from gleanery.crawler.http import Client
from gleanery.crawler.links import guide_for
from gleanery.crawler.paging import Pager
from gleanery.crawler.rounds import (
    MAX_LANES,
    TICK,
    Dispatcher,
    Watch,
    couriers_for,
    open_rounds,
    teach_sources,
    with_folders,
)
from gleanery.crawler.sources import Plan, make_plan
from gleanery.crawler.state import Assignment, Budget, Journal, Progress, Shift
from gleanery.lifecycle.examples.rows import ExamplesLike
from gleanery.ontology import OntologyLike
from gleanery.store.crawls import alone, present
from gleanery.store.db import DEFAULT, OUTAGE, Database, Interrupted, digest
from gleanery.store.ingest import Writer


class Crawl:
    """`load` gives the plan. It is called again when one of the plan's files is edited.
    `cluster` is the address of a Dask scheduler, whose workers then do the extraction.

    `start` raises what is wrong with the plan or the database, and `wait` what stopped the crawl.
    """

    def __init__(
        self,
        load: Callable[[], Plan],
        db: str | os.PathLike[str] = DEFAULT,
        *,
        max_pages: int | None = None,
        cluster: str | None = None,
        resolver: AbstractResolver | None = None,
    ) -> None:
        self._load, self._db, self._cluster, self._resolver = load, db, cluster, resolver
        self._executor: Executor | None = None
        self._max_pages = math.inf if max_pages is None else max_pages
        self._budget, self._budget_since = Budget(self._max_pages), time.time()
        self._stopping, self._ended = threading.Event(), threading.Event()
        self._has_begun = False
        self._lost_at: float | None = None
        self.error: BaseException | None = None

    def start(self) -> Self:
        self._watch = Watch(self._load)
        with ExitStack() as held:
            if self._cluster is not None:
                self._executor = held.enter_context(Cluster(self._cluster))
            self._database = held.enter_context(Database(self._db))
            held.enter_context(alone(self._database))
            self.journal = Journal(folder_of(self._database).with_suffix(".log"))
            self._watch.fit_to(self._database, self.journal)
            # A daemon, so that a second Ctrl-C ends the process; a kill damages nothing.
            threading.Thread(target=self._main, args=[held.pop_all()], daemon=True).start()
        return self

    def stop(self) -> None:
        """Ask it to commit what it has and end. The round stays open, for the next run."""
        self._stopping.set()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether it has ended."""
        if self._ended.wait(timeout) and self.error:
            raise self.error
        return self._ended.is_set()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    @property
    def progress(self) -> Progress:
        return self.journal.progress

    def _main(self, held: ExitStack) -> None:
        try:
            with held:
                asyncio.run(self._persist())
        except BaseException as error:
            self.error = error
            self.journal.note(f"error: {error}")
        finally:
            self.journal.flush()
            self._ended.set()

    async def _persist(self) -> None:
        """All that matters is in the database, so an edit or an outage just starts a new shift."""
        while not self._stopping.is_set():
            try:
                if await self._work(self._watch.plan):
                    return
            except Interrupted as error:
                if self._lost_at is None:
                    self._lost_at = time.time()
                    self.journal.warn(f"{error}; trying again")
                if not self._watch.plan.every and time.time() - self._lost_at > OUTAGE:
                    raise
                await asyncio.sleep(TICK)

    async def _work(self, plan: Plan) -> bool:
        async with AsyncExitStack() as stack:
            shift = await self._open_shift(plan, stack)
            self.journal.secrets = [s.access.secrets for s in plan.sources if s.access.secrets]
            couriers = couriers_for(shift, plan)
            for courier in couriers:
                stack.push_async_callback(courier.close)
                courier.register()
            rounds = open_rounds(shift, plan.sources, is_first=not self._has_begun)
            self._has_begun, self._lost_at = True, None
            self.journal.update(finished=False, next_round=None)
            writers = {
                ontology: Writer(self._database, ontology, has_aliases=bool(plan.alias_store))
                for ontology in {source.ontology for source in plan.sources}
            }
            tasks = []
            for source in plan.sources:
                client = Client(source.start, source.access, shift.archive.scratch, self._resolver)
                stack.push_async_callback(client.close)
                guide = guide_for(source.ontology, Pager(source.start, self._max_pages))
                writer = writers[source.ontology]
                tasks.append(Assignment(source, guide, client, writer, rounds[source.id]))
            with_folders(shift, tasks)
            await teach_sources(shift, tasks)
            return await Dispatcher(shift, tasks, plan.every, couriers).run(self._is_called_off)

    async def _open_shift(self, plan: Plan, stack: AsyncExitStack) -> Shift:
        database, browser = self._database, await self._browser(plan, stack)
        job = digest(str(sorted(source.id for source in plan.sources)))
        presence = stack.enter_context(present(database, job))
        archive = Archive(folder_of(database), presence.owner)
        stack.callback(archive.close)
        with database.transaction() as connection:
            archive.recover(presence.others(connection))
        clerk = stack.enter_context(ThreadPoolExecutor(1))
        readers = stack.enter_context(ThreadPoolExecutor(MAX_LANES if self._executor else 1))
        shared = self.journal, self._budget, browser, self._executor, plan.alias_store
        return Shift(database, presence, archive, *shared, clerk, readers)

    async def _browser(self, plan: Plan, stack: AsyncExitStack) -> Browser | None:
        if not any(source.render for source in plan.sources):
            return None
        return await stack.enter_async_context(launched())

    def _is_called_off(self) -> bool:
        every = self._watch.plan.every
        if every and time.time() >= self._budget_since + every:
            self._budget.left, self._budget_since = self._max_pages, time.time()
        return self._stopping.is_set() or self._watch.has_new_plan(self._database, self.journal)


def crawl(
    ontology: OntologyLike | None = None,
    *urls: str,
    db: str | os.PathLike[str] = DEFAULT,
    sources: str | os.PathLike[str] | None = None,
    depth: int | None = None,
    delay: float | None = None,
    render: bool = False,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
    max_pages: int | None = None,
    every: str | None = None,
    webhook: str | None = None,
    cluster: str | None = None,
    wrappers: str | os.PathLike[str] | None = None,
    examples: ExamplesLike | None = None,
) -> Progress:
    """Resume the unfinished round, or run the next, and store the records in `db`.

    The options are those of `gleanery crawl`. It returns the counts when the round is over; with
    `every`, it runs until it is interrupted. It can be called inside a running event loop, as in
    a notebook. Pages that fail are warnings of the `gleanery` logger.
    """
    plan = partial(
        make_plan,
        ontology,
        urls,
        sources,
        depth=depth,
        delay=delay,
        render=render,
        encoding=encoding,
        crs=crs,
        pseudonymise=pseudonymise,
        every=every,
        webhook=webhook,
        wrappers=wrappers,
        examples=list(examples) if isinstance(examples, Iterator) else examples,
    )
    running = Crawl(plan, db, max_pages=max_pages, cluster=cluster).start()
    try:
        running.wait()
    except KeyboardInterrupt:
        running.stop()
        running.wait()
        raise
    return running.progress
