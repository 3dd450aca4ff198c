"""Running a search."""

import heapq
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from operator import itemgetter

from gleanery.ontology import Ontology
from gleanery.records import Record, Value
from gleanery.store.db import CHUNK, Database, marks
from gleanery.store.records import fields_of, select_records
from gleanery.store.search.candidates import Scope
from gleanery.store.search.conditions import comparable, currency_of, read_path, values_at
from gleanery.store.search.documents import describe_documents, tally_documents
from gleanery.store.search.literals import number_in
from gleanery.store.search.query import Query
from gleanery.store.search.ranking import Hit, by_relevance
from gleanery.store.search.reader import Reader
from gleanery.store.search.snippets import snippet_of
from gleanery.store.search.words import Wish

MOST_INDEXED = 1_000_000
"""Matches that are counted where the index alone can do it."""
COUNTING = 0.5
"""Seconds for counting those that have to be looked at one by one."""


@dataclass(frozen=True)
class Total:
    count: int
    is_exact: bool = True
    """Otherwise there are at least so many."""


@dataclass(frozen=True)
class Found:
    results: list[Record]
    has_more: bool
    ontology: Ontology
    """For the results' columns and types."""
    wishes: list[Wish]
    """For `snippets.marked`."""
    total: Total | None = None
    """If the query asks for it."""


def search(database: Database, query: Query, seconds: float = math.inf) -> Found:
    """A search that takes longer than `seconds` is a `UsageError`."""
    with database.reading() as connection:
        scope = Scope(Reader(connection, seconds), query)
        hits = _hits(scope, query)
        start, end = (min(n, sys.maxsize - 1) for n in (query.offset, query.offset + query.limit))
        if query.by == "document":
            tallies = tally_documents(scope, hits)
            results, count = describe_documents(scope, tallies[start:end]), len(tallies)
        else:
            top = _sorted(scope, hits, query.sort, end + 1) if query.sort else islice(hits, end + 1)
            taken = list(top)
            results, count = _describe(scope, taken[start:end]), len(taken)
        found = Found(
            list(results), count > end, scope.catalogue.narrowed(query.type), scope.wishes
        )
        if not query.total:
            return found
        is_known = query.by == "document" or not found.has_more
        return replace(found, total=Total(count) if is_known else _total(scope, query, count))


def _total(scope: Scope, query: Query, least: int) -> Total:
    """Counting is cut short where it would hold up the results."""
    if not query.near and (count := scope.count(MOST_INDEXED)) is not None:
        return Total(count, count < MOST_INDEXED)
    deadline, count = time.monotonic() + COUNTING, 0
    for count, _ in enumerate(_hits(scope, replace(query, by="document")), 1):
        if time.monotonic() >= deadline:
            return Total(max(count, least), is_exact=False)
    return Total(count)


def _hits(scope: Scope, query: Query) -> Iterator[Hit]:
    if (query.words or "").strip() and not scope.wishes:
        return iter(())
    is_top = query.by == "record" and not query.sort
    wanted = min(query.offset + query.limit + 1, sys.maxsize) if is_top else sys.maxsize
    if query.near:
        from gleanery.store.search.nearest import Nearest  # pyproj is slow to import

        return iter(Nearest(scope, query.near, query.radius, wanted))
    if scope.wishes and query.by == "record":
        return by_relevance(scope, wanted)
    return map(Hit, scope.scan())


def _sorted(scope: Scope, hits: Iterator[Hit], sort: str, count: int) -> list[Hit]:
    """The first hits by a property's value. Those without one come last either way.

    Money is in order within each currency. Texts that are numbers, as a feature's attributes
    often are, are in order as numbers, before the other texts.
    """
    is_descending = sort.startswith("-")
    path, _ = read_path(sort.removeprefix("-"), scope.classes)

    def keyed() -> Iterator[tuple[tuple[Value, ...], Hit]]:
        while some := list(islice(hits, CHUNK)):
            fields = scope.fields_of([hit.candidate.id for hit in some])
            for hit in some:
                value = next(values_at(fields[hit.candidate.id], path), None)
                key = None if value is None else comparable(value)
                if isinstance(key, str) and (number := number_in(key)) is not None:
                    key = number
                is_last = (key is None) != is_descending
                kind = currency_of(value) or "", isinstance(key, str) != is_descending
                yield (is_last, kind, 0 if key is None else key), hit

    take = heapq.nlargest if is_descending else heapq.nsmallest
    return [hit for _, hit in take(count, keyed(), key=itemgetter(0))]


def _describe(scope: Scope, hits: list[Hit]) -> Iterator[Record]:
    for start in range(0, len(hits), CHUNK):
        some = hits[start : start + CHUNK]
        ids = [hit.candidate.id for hit in some]
        query = f"{_select_records()} WHERE records.id IN ({marks(ids)})"
        rows = {row[0]: row for row in scope.reader.rows(query, *ids)}
        for candidate, score, distance in some:
            fields = fields_of(rows[candidate.id], scope.catalogue)
            naming = scope.catalogue.namings[candidate.type]
            fields |= {"@score": score, "@snippet": snippet_of(fields, naming, scope.wishes)}
            yield Record(fields if distance is None else fields | {"@distance": distance})


@cache
def _select_records() -> str:
    return str(select_records())
