"""Ranking documents by the records in them, as Borhaninejad, Hakimpour and Hamzei (2017) do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from gleanery.records import Record
from gleanery.store.db import CHUNK, marks
from gleanery.store.records import load_pages
from gleanery.store.search.candidates import Scope
from gleanery.store.search.ranking import Hit


@dataclass(slots=True)
class Tally:
    page: int
    nearest: Hit
    matches: int = 0
    occurrences: int = 0


def tally_documents(scope: Scope, hits: Iterator[Hit]) -> list[Tally]:
    """With a place, the document with the nearest record first; else that with most occurrences."""
    tallies: dict[int, Tally] = {}
    while some := list(islice(hits, CHUNK)):
        ids = [hit.candidate.id for hit in some]
        shown: dict[int, list[int]] = {}
        query = f"SELECT record, page FROM sightings WHERE record IN ({marks(ids)}) ORDER BY page"
        for record, page in scope.reader.rows(query, *ids):
            shown.setdefault(record, []).append(page)
        for hit in some:
            occurrences = sum(wish.count_in(hit.candidate.terms) for wish in scope.wishes) or 1
            for page in shown.get(hit.candidate.id, ()):
                tally = tallies.get(page) or tallies.setdefault(page, Tally(page, hit))
                tally.matches += 1
                tally.occurrences += occurrences
    # Hits by place come nearest first, and the sort is stable.
    return sorted(tallies.values(), key=lambda t: -t.occurrences * (t.nearest.distance is None))


def describe_documents(scope: Scope, tallies: list[Tally]) -> Iterator[Record]:
    for start in range(0, len(tallies), CHUNK):
        some = tallies[start : start + CHUNK]
        pages = load_pages(scope.reader.connection, [tally.page for tally in some])
        for tally in some:
            page, (_, score, distance) = pages[tally.page], tally.nearest
            fields = {
                "@source": page.source,
                "@score": tally.occurrences if distance is None else score,
                "@distance": distance,
                "matches": tally.matches,
                "extent": page.extent and page.extent.as_geojson(),
            }
            yield Record(fields)
