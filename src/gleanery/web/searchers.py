"""Where searches run: in the request's thread while it is alone, and else in worker processes.

A search is mostly Python, and gives up the interpreter's lock at every row that it reads. Threads
would share one core, and beside a busy one each row would wait 5 ms to get the lock back.
"""

import gc
import os
import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from gleanery.pipeline import Workers
from gleanery.pipeline.workers import Task
from gleanery.records import Record
from gleanery.store.db import Database, dump
from gleanery.store.search import Keyword, Query, SearchResults, Total, search

# More workers than cores, so that a slow search does not hold up the quick ones behind it.
_PER_CORE = 2
_MOST = 8

T = TypeVar("T")
Form: TypeAlias = Callable[[SearchResults], T]
"""What a search's results are turned into, where it ran."""


class Results(NamedTuple):
    records: list[Record]
    has_more: bool
    keywords: list[Keyword]
    total: Total | None


class Packed(NamedTuple):
    """Results as a JSON array, which crosses between processes far quicker than records do."""

    records: str
    has_more: bool
    total: Total | None


def as_results(found: SearchResults) -> Results:
    return Results(found.results, found.has_more, found.keywords, found.total)


def packed(found: SearchResults) -> Packed:
    return Packed(dump([record.to_dict() for record in found.results]), found.has_more, found.total)


class Searchers(Workers):
    """Workers take a second to start, so one person browsing is not made to wait for them."""

    def __init__(self, database: Database, db: str | os.PathLike[str]) -> None:
        super().__init__(min(_PER_CORE * Workers(None).jobs, _MOST))
        self._database, self._db = database, os.fspath(db)
        self._here, self._submitting = threading.Lock(), threading.Lock()
        self._is_busy = False

    def search(self, query: Query, seconds: float, form: Form[T], *, beside_a_crawl: bool) -> T:
        if not (self._is_busy or beside_a_crawl) and self._here.acquire(blocking=False):
            try:
                return form(search(self._database, query, seconds))
            finally:
                self._here.release()
        with self._submitting:
            self._is_busy = True
            task: Task[T] = self.submit(_search_in_worker, self._db, query, seconds, form)
        return task.result()


def _search_in_worker(db: str, query: Query, seconds: float, form: Form[T]) -> T:
    return form(search(_opened(db), query, seconds))


@cache
def _opened(db: str) -> Database:
    database = Database(db, create=False)
    gc.freeze()  # else the collector stalls a search to go through the modules
    return database
