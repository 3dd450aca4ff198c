"""The crawl that this server runs, one at a time, and the sources that the database knows."""

import os
import threading
from contextlib import suppress

from sqlalchemy import Connection

from gleanery.crawler import Crawl, CrawlOptions, without_credentials
from gleanery.records import Value
from gleanery.store.crawls import crawl_progress, sole_crawler
from gleanery.store.db import Database, timestamp
from gleanery.store.ingest import Deletion
from gleanery.store.reports import count_records
from gleanery.web.errors import Busy, NotFound
from gleanery.web.parameters import CrawlSource, NewCrawl, check_address
from gleanery.web.services.ontologies import ontology_named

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
        """Raise `Busy` in a round, since the batch in hand would undo a correction."""
        if self._latest and self.is_running and not self._latest[0].progress.next_round:
            raise Busy("a crawl is reading pages; wait for it or stop it, and then save")

    def start(self, asked: NewCrawl) -> None:
        for url in asked.urls:
            check_address(url)
        options = CrawlOptions(
            ontology_named(self._database, asked.ontology),
            asked.urls,
            db=self._db,
            depth=asked.depth,
            every=asked.every,
            max_pages=asked.max_pages,
        )
        with self._lock:
            self._refuse_while_running()
            self._latest = Crawl(options).start(), asked

    def resume(self) -> None:
        """Start the latest crawl again, with all that it was given."""
        if not self._latest:
            raise NotFound("this server has run no crawl yet; start one")
        self.start(self._latest[1])

    def follow_edit(self, ontology: str) -> None:
        """A crawl that uses this ontology goes on with its new version."""
        if self._latest and self._latest[1].ontology == ontology:
            self._latest[0].change_ontology(ontology_named(self._database, ontology))

    def stop(self) -> None:
        """Its error, if it had one, stays in the report."""
        if self._latest:
            self._latest[0].stop()
            with suppress(Exception):
                self._latest[0].wait(_PATIENCE)

    @property
    def settings(self) -> NewCrawl | None:
        """Those of the latest crawl, with no password in its addresses."""
        asked = self._latest and self._latest[1]
        return asked and asked.model_copy(update={"urls": [*map(without_credentials, asked.urls)]})

    def report(self) -> dict[str, Value]:
        """The progress of the latest crawl's latest round."""
        if not (self._latest and (asked := self.settings)):
            return {"state": "none"}
        crawl = self._latest[0]
        is_running, (progress, warnings) = crawl.is_running, crawl.log.latest_round
        is_over = not is_running or progress.next_round
        error = crawl.error and str(crawl.error)
        if is_over and progress.has_failed and not error:
            error = ": ".join(["no page could be read", *warnings[:1]])
        is_done = progress.finished and not asked.every  # one that repeats can only be stopped
        ended = "failed" if error else "finished" if is_done else "stopped"
        with self._database.reading() as connection:
            records = count_records(connection, asked.ontology, crawl.sites)
        if progress.finished and not records and not error:
            warnings.append("No record was found. The site's page says why each page was rejected.")
        return {
            "state": ("waiting" if progress.next_round else "running") if is_running else ended,
            "ontology": asked.ontology,
            "urls": asked.urls,
            "pages": dict(progress.pages),
            "queued": progress.queued,
            "records": records,
            "next_round": progress.next_round and timestamp(progress.next_round),
            "error": error,
            "warnings": warnings,
        }

    def sources(self) -> list[dict[str, Value]]:
        """Every source that has been crawled into the database, the latest first."""
        with self._database.reading() as connection:
            return sorted(crawl_progress(connection), key=lambda s: s["started_at"], reverse=True)

    def count_deletable(self, source: CrawlSource) -> int:
        """The records that `delete` would take with it."""
        with self._database.reading() as connection:
            return len(_deletion(connection, source).records)

    def delete(self, source: CrawlSource) -> int:
        """Delete a source with the records that only it shows, and return their number."""
        with self._lock:
            self._refuse_while_running()
            with sole_crawler(self._database), self._database.transaction() as connection:
                deletion = _deletion(connection, source)
                deletion.carry_out(connection)
            if self._latest and self._latest[1].ontology == source.ontology:
                if not deletion.sites.isdisjoint(self._latest[0].sites):
                    self._latest = None
        return len(deletion.records)

    def _refuse_while_running(self) -> None:
        if self.is_running:
            raise Busy("a crawl is running; wait for it, or stop it")


def _deletion(connection: Connection, source: CrawlSource) -> Deletion:
    if deletion := Deletion.of(connection, source.ontology, source.start):
        return deletion
    raise NotFound(f"nothing is crawled from {source.start} with the ontology {source.ontology!r}")
