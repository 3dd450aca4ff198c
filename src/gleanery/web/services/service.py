"""What all requests share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from gleanery.store.db import Database
from gleanery.store.search import Query, SearchResults, search
from gleanery.web.searchers import Form, Searchers, T
from gleanery.web.services.crawls import Crawls
from gleanery.web.services.ontologies import save_ontology

FOR_A_PAGE = 15
"""Seconds. Nobody waits longer, and a search goes on when the one who asked has left."""
FOR_A_FILE = 60


@dataclass(frozen=True)
class Service:
    database: Database
    crawls: Crawls
    searchers: Searchers

    def search(self, query: Query, form: Form[T]) -> T:
        return self.searchers.search(query, FOR_A_PAGE, form, beside_a_crawl=self.crawls.is_running)

    def save_ontology(self, name: str, text: str) -> None:
        save_ontology(self.database, name, text)
        self.crawls.follow_edit(name)

    def search_for_a_file(self, query: Query) -> SearchResults:
        return search(self.database, query, FOR_A_FILE)


@contextmanager
def open_service(db: str | os.PathLike[str]) -> Iterator[Service]:
    """A database that does not exist is created, so that the app can fill it."""
    with Database(db) as database:
        crawls, searchers = Crawls(database, db), Searchers(database, db)
        with searchers:
            try:
                yield Service(database, crawls, searchers)
            finally:
                crawls.stop()


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service_of)]
