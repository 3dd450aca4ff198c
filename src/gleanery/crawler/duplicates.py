"""Telling that two addresses are one page."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from gleanery.crawler.links import markup_of
from gleanery.documents import Document
from gleanery.pipeline import Outcome
from gleanery.records import properties_of
from gleanery.store import frontier
from gleanery.store.frontier import Entry
from gleanery.store.hashing import digest


class Duplicates:
    """Pages are one if their records agree, and so do their bytes or their canonical links.

    A canonical link alone proves nothing: many sites name their home page on every page. A list
    repeats another if just its records agree.
    """

    def __init__(
        self,
        connection: Connection,
        crawl: int,
        pages: Sequence[tuple[Entry, Document]],
        outcomes: Sequence[Iterable[Outcome]],
    ) -> None:
        self._gists = {
            entry.url: _gist(crawl, entry, document, parts[0])
            for (entry, document), parts in zip(pages, outcomes, strict=True)
            if document.kind == "html" and isinstance(parts, list) and parts[0].records
        }
        stored = frontier.holders(connection, list(self._gists.values()))
        self._holders = {gist: url for gist, url in stored if self._gists.get(url, gist) == gist}
        for url in sorted(self._gists, key=lambda url: (len(url), url)):
            self._holders.setdefault(self._gists[url], url)

    def original_of(self, entry: Entry) -> str | None:
        """The page that this one repeats. One that has given records keeps them."""
        entry.gist = self._gists.get(entry.url)
        if entry.gist is None or entry.records or self._holders[entry.gist] == entry.url:
            return None
        original, entry.gist = self._holders[entry.gist], None
        return original


def _gist(crawl: int, entry: Entry, document: Document, outcome: Outcome) -> int:
    page = None if outcome.is_list else markup_of(document).canonical or entry.digest
    values = sorted(repr(properties_of(record)) for record in outcome.records)
    return digest(f"{crawl} {page} {values}")
