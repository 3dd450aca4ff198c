"""Ranking documents by the records in them, as Borhaninejad, Hakimpour and Hamzei (2017) do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from gleanery.records import Record
from gleanery.store.db import CHUNK, marks
from gleanery.store.records import load_pages
from gleanery.store.search.candidates import CandidateFinder
from gleanery.store.search.ranking import RankedEntry


@dataclass(slots=True)
class DocumentTally:
    page: int
    nearest: RankedEntry
    matches: int = 0
    occurrences: int = 0


def tally_documents(finder: CandidateFinder, hits: Iterator[RankedEntry]) -> list[DocumentTally]:
    """The documents that show the hits: by their nearest record, or else by most occurrences."""
    tallies: dict[int, DocumentTally] = {}
    while some := list(islice(hits, CHUNK)):
        ids = [hit.candidate.id for hit in some]
        shown: dict[int, list[int]] = {}
        query = f"SELECT record, page FROM sightings WHERE record IN ({marks(ids)}) ORDER BY page"
        for record, page in finder.reader.rows(query, *ids):
            shown.setdefault(record, []).append(page)
        for hit in some:
            occurrences = (
                sum(keyword.count_in(hit.candidate.terms) for keyword in finder.keywords) or 1
            )
            for page in shown.get(hit.candidate.id, ()):
                tally = tallies.get(page) or tallies.setdefault(page, DocumentTally(page, hit))
                tally.matches += 1
                tally.occurrences += occurrences
    # Hits by place come nearest first, and the sort is stable.
    return sorted(tallies.values(), key=lambda t: -t.occurrences * (t.nearest.distance is None))


def describe_documents(finder: CandidateFinder, tallies: list[DocumentTally]) -> Iterator[Record]:
    for start in range(0, len(tallies), CHUNK):
        some = tallies[start : start + CHUNK]
        pages = load_pages(finder.reader.connection, [tally.page for tally in some])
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
