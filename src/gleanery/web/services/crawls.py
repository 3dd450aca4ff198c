"""The crawl that this server runs, one at a time."""

import os
import threading
from contextlib import suppress

from gleanery.crawler import Crawl, CrawlOptions, without_credentials
from gleanery.records import Value
from gleanery.store.db import Database, timestamp
from gleanery.web.errors import Busy
from gleanery.web.parameters import NewCrawl, check_address
from gleanery.web.services.ontologies import named

_PATIENCE = 10  # seconds for a stopped crawl to commit; a kill would damage nothing either


class Crawls:
    def __init__(self, database: Database, db: str | os.PathLike[str]) -> None:
        self._database, self._db = database, db
        self._latest: tuple[Crawl, NewCrawl] | None = None
        self._lock = threading.Lock()

    @property
    def is_running(self) -> bool:
        return bool(self._latest and self._latest[0].is_running)

    def refuse_during_round(self) -> None:
        """A round keeps the wrappers that it began with, and would undo a correction."""
        if self.report()["state"] == "running":
            raise Busy("a crawl is reading pages; wait for it or stop it, and then save")

    def start(self, asked: NewCrawl) -> None:
        for url in asked.urls:
            check_address(url)
        ontology = named(self._database, asked.ontology)
        options = CrawlOptions(
            ontology,
            asked.urls,
            db=self._db,
            depth=asked.depth,
            every=asked.every,
            max_pages=asked.max_pages,
        )
        with self._lock:
            if self.is_running:
                raise Busy("a crawl is running; wait for it, or stop it")
            self._latest = Crawl(options).start(), asked

    def stop(self) -> None:
        """Its error, if it had one, stays in the report."""
        if self._latest:
            self._latest[0].stop()
            with suppress(Exception):
                self._latest[0].wait(_PATIENCE)

    def report(self) -> dict[str, Value]:
        """The latest crawl's progress."""
        if not self._latest:
            return {"state": "none"}
        crawl, asked = self._latest
        is_running, progress = crawl.is_running, crawl.progress
        ended = "failed" if crawl.error else "finished" if progress.finished else "stopped"
        return {
            "state": ("waiting" if progress.next_round else "running") if is_running else ended,
            "ontology": asked.ontology,
            "urls": list(map(without_credentials, asked.urls)),
            "pages": dict(progress.pages),
            "queued": progress.queued,
            "records": progress.records,
            "next_round": progress.next_round and timestamp(progress.next_round),
            "error": crawl.error and str(crawl.error),
        }
