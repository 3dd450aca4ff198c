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
from gleanery.store.search.candidates import CandidateFinder
from gleanery.store.search.conditions import comparable, currency_of, read_path, values_at
from gleanery.store.search.documents import describe_documents, tally_documents
from gleanery.store.search.literals import number_in
from gleanery.store.search.query import Query
from gleanery.store.search.ranking import RankedEntry, by_relevance
from gleanery.store.search.reader import TimedReader
from gleanery.store.search.text import Keyword, snippet_of

MOST_INDEXED = 1_000_000
"""The most matches that are counted, where the index alone can do it."""
COUNTING = 0.5
"""The seconds allowed for counting matches that have to be looked at one by one."""


@dataclass(frozen=True)
class Total:
    count: int
    is_exact: bool = True
    """False if counting was cut short, so that there are at least this many."""


@dataclass(frozen=True)
class SearchResults:
    results: list[Record]
    has_more: bool
    ontology: Ontology
    """The ontology that gives the results' columns and types."""
    keywords: list[Keyword]
    """The query's keywords, by which `marked` highlights a snippet."""
    total: Total | None = None
    """The number of all matches, if the query asks for it."""


def search(database: Database, query: Query, seconds: float = math.inf) -> SearchResults:
    """The results of the query. A search that takes longer than `seconds` is a `UsageError`."""
    with database.reading() as connection:
        finder = CandidateFinder(TimedReader(connection, seconds), query)
        hits = _hits(finder, query)
        start, end = (min(n, sys.maxsize - 1) for n in (query.offset, query.offset + query.limit))
        if query.by == "document":
            tallies = tally_documents(finder, hits)
            results, count = describe_documents(finder, tallies[start:end]), len(tallies)
        else:
            top = (
                _sorted(finder, hits, query.sort, end + 1) if query.sort else islice(hits, end + 1)
            )
            taken = list(top)
            results, count = _describe(finder, taken[start:end]), len(taken)
        found = SearchResults(
            list(results), count > end, finder.catalogue.narrowed(query.type), finder.keywords
        )
        if not query.total:
            return found
        is_known = query.by == "document" or not found.has_more
        return replace(found, total=Total(count) if is_known else _total(finder, query, count))


def _total(finder: CandidateFinder, query: Query, least: int) -> Total:
    """The number of matches. Counting is cut short where it would hold up the results."""
    if not query.near and (count := finder.count(MOST_INDEXED)) is not None:
        return Total(count, count < MOST_INDEXED)
    deadline, count = time.monotonic() + COUNTING, 0
    for count, _ in enumerate(_hits(finder, replace(query, by="document")), 1):
        if time.monotonic() >= deadline:
            return Total(max(count, least), is_exact=False)
    return Total(count)


def _hits(finder: CandidateFinder, query: Query) -> Iterator[RankedEntry]:
    if (query.words or "").strip() and not finder.keywords:
        return iter(())
    is_top = query.by == "record" and not query.sort
    wanted = min(query.offset + query.limit + 1, sys.maxsize) if is_top else sys.maxsize
    if query.near:
        from gleanery.store.search.nearest import Nearest  # pyproj is slow to import

        return iter(Nearest(finder, query.near, query.radius, wanted))
    if finder.keywords and query.by == "record":
        return by_relevance(finder, wanted)
    return map(RankedEntry, finder.scan())


def _sorted(
    finder: CandidateFinder, hits: Iterator[RankedEntry], sort: str, count: int
) -> list[RankedEntry]:
    """The first hits by a property's value. Those without one come last either way.

    Money is in order within each currency. Texts that are numbers, as a feature's attributes
    often are, are in order as numbers, before the other texts.
    """
    is_descending = sort.startswith("-")
    path, _ = read_path(sort.removeprefix("-"), finder.classes)

    def keyed() -> Iterator[tuple[tuple[Value, ...], RankedEntry]]:
        while some := list(islice(hits, CHUNK)):
            fields = finder.fields_of([hit.candidate.id for hit in some])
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


def _describe(finder: CandidateFinder, hits: list[RankedEntry]) -> Iterator[Record]:
    for start in range(0, len(hits), CHUNK):
        some = hits[start : start + CHUNK]
        ids = [hit.candidate.id for hit in some]
        query = f"{_select_records()} WHERE records.id IN ({marks(ids)})"
        rows = {row[0]: row for row in finder.reader.rows(query, *ids)}
        for candidate, score, distance in some:
            fields = fields_of(rows[candidate.id], finder.catalogue)
            rules = finder.catalogue.identity_rules[candidate.type]
            fields |= {"@score": score, "@snippet": snippet_of(fields, rules, finder.keywords)}
            yield Record(fields if distance is None else fields | {"@distance": distance})


@cache
def _select_records() -> str:
    return str(select_records())
