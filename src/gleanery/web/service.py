"""What all requests share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from gleanery.store.database import Database
from gleanery.store.search import Query
from gleanery.web.crawls import Crawls
from gleanery.web.deadlines import FOR_A_FILE, FOR_A_PAGE, Hurried
from gleanery.web.searchers import Results, Searchers


@dataclass(frozen=True)
class Service:
    database: Database
    crawls: Crawls
    searchers: Searchers
    for_files: Database

    def search(self, query: Query) -> Results:
        return self.searchers.search(query, beside_a_crawl=self.crawls.is_running)


@contextmanager
def opened(db: str | os.PathLike[str]) -> Iterator[Service]:
    """A database that does not exist is created, so that the app can fill it."""
    with (
        Database(db) as database,
        Hurried(db, FOR_A_PAGE) as for_pages,
        Hurried(db, FOR_A_FILE) as for_files,
    ):
        crawls, searchers = Crawls(database, db), Searchers(for_pages, db)
        with searchers:
            try:
                yield Service(database, crawls, searchers, for_files)
            finally:
                crawls.stop()


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service_of)]
