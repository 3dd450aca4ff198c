"""Running a crawl from start to stop."""

import asyncio
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from aiohttp.abc import AbstractResolver

from gleanery.cluster import Cluster
from gleanery.crawler.archive import folder_of
from gleanery.crawler.rounds import TICK, Dispatcher, PlanWatcher, teach_sources
from gleanery.crawler.sources import CrawlOptions
from gleanery.crawler.state import Budget, CrawlLog, CrawlState, Progress
from gleanery.lifecycle.examples import ExamplesLike
from gleanery.ontology import OntologyLike
from gleanery.store.crawls import sole_crawler
from gleanery.store.db import DEFAULT, OUTAGE, Database, Interrupted


class Crawl:
    """A crawl on a thread of its own. It reads its plan again when one of the files is edited.

    `start` raises what is wrong with the plan or the database, and `wait` what stopped the crawl.
    """

    def __init__(self, options: CrawlOptions, *, resolver: AbstractResolver | None = None) -> None:
        self._options, self._resolver = options, resolver
        self._cluster: Executor | None = None
        self._budget = Budget(options.max_pages)
        self._stopping, self._ended = threading.Event(), threading.Event()
        self._has_begun = False
        self._lost_at: float | None = None
        self.error: BaseException | None = None

    def start(self) -> Self:
        self._watcher = PlanWatcher(lambda: self._options.read_plan())
        with ExitStack() as held:
            if self._options.cluster is not None:
                self._cluster = held.enter_context(Cluster(self._options.cluster))
            self._database = held.enter_context(Database(self._options.db))
            held.enter_context(sole_crawler(self._database))
            self.log = CrawlLog(folder_of(self._database).with_suffix(".log"))
            self._watcher.fit_to(self._database, self.log)
            # A daemon, so that a second Ctrl-C ends the process; a kill damages nothing.
            threading.Thread(target=self._main, args=[held.pop_all()], daemon=True).start()
        return self

    def stop(self) -> None:
        """Ask it to commit what it has and end. The round stays open, for the next run."""
        self._stopping.set()

    def change_ontology(self, ontology: OntologyLike) -> None:
        """Ask it to go on with this version of its ontology, as after an edit of its file."""
        self._options = replace(self._options, ontology=ontology)
        self._watcher.expire()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the end, and return whether it came within the timeout."""
        if self._ended.wait(timeout) and self.error:
            raise self.error
        return self._ended.is_set()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set()

    @property
    def sites(self) -> set[str]:
        """Those that its sources start on."""
        return {source.site for source in self._watcher.plan.sources}

    @property
    def progress(self) -> Progress:
        return self.log.progress

    def _main(self, held: ExitStack) -> None:
        try:
            with held:
                asyncio.run(self._with_retries())
        except BaseException as error:
            self.error = error
            self.log.note(f"error: {error}")
        finally:
            self.log.flush()
            self._ended.set()

    async def _with_retries(self) -> None:
        """Work until all is done, and open the state anew after an edit or an outage."""
        while not self._stopping.is_set():
            try:
                if await self._work():
                    return
            except Interrupted as error:
                if self._lost_at is None:
                    self._lost_at = time.time()
                    self.log.warn(f"{error}; trying again")
                if not self._watcher.plan.every and time.time() - self._lost_at > OUTAGE:
                    raise
                await asyncio.sleep(TICK)

    async def _work(self) -> bool:
        """Crawl by the current plan. True if all is done, False if it was called off."""
        state = CrawlState(
            self._watcher.plan, self._database, self.log, self._budget, self._cluster
        )
        async with state:
            await state.open(self._resolver, is_first=not self._has_begun)
            self._has_begun, self._lost_at = True, None
            dispatcher = Dispatcher(state)
            await teach_sources(state)
            return await dispatcher.run(self._is_called_off)

    def _is_called_off(self) -> bool:
        self._budget.renew_every(self._watcher.plan.every)
        return self._stopping.is_set() or self._watcher.has_new_plan(self._database, self.log)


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
    options = CrawlOptions(
        ontology,
        urls,
        sources=sources,
        db=db,
        depth=depth,
        delay=delay,
        render=render,
        encoding=encoding,
        crs=crs,
        pseudonymise=pseudonymise,
        max_pages=max_pages,
        every=every,
        webhook=webhook,
        cluster=cluster,
        wrappers=wrappers,
        examples=list(examples) if isinstance(examples, Iterator) else examples,
    )
    running = Crawl(options).start()
    try:
        running.wait()
    except KeyboardInterrupt:
        running.stop()
        running.wait()
        raise
    return running.progress
