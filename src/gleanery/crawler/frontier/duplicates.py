"""Telling that two addresses are one page, or that a list has nothing new."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from gleanery.crawler.links import page_links
from gleanery.documents import Document
from gleanery.pipeline import Outcome
from gleanery.records import Record, properties_of
from gleanery.store.crawls import Entry, frontier
from gleanery.store.db import digest

_NUMBERED_PARAMETER = re.compile(r"[^?&]*=\d{1,12}(?![^&])")
_REMEMBERED = 100_000  # entries of lists, in about 7 MB


class Duplicates:
    """Finds the pages of a batch that repeat another page.

    Two pages are one if their records agree, and so do their canonical links. With no such link,
    their bytes must agree, or their addresses apart from parameters that are not numbers. A
    canonical link alone proves nothing, since many sites name their home page on every page. A list
    repeats another if just its records agree.
    """

    def __init__(
        self,
        connection: Connection,
        crawl: int,
        pages: Sequence[tuple[Entry, Document]],
        outcomes: Sequence[Iterable[Outcome]],
    ) -> None:
        self._gists: dict[str, int] = {}
        self._proved: set[int] = set()
        """The hashes of records that make pages one without a further sign."""
        for (entry, document), parts in zip(pages, outcomes, strict=True):
            if document.kind == "html" and isinstance(parts, list) and parts[0].records:
                proof = "list" if parts[0].is_list else page_links(document).canonical
                values = sorted(map(_spelled, parts[0].records))
                gist = self._gists[entry.url] = digest(f"{crawl} {proof} {values}")
                if proof:
                    self._proved.add(gist)
        stored = frontier.holders(connection, list(self._gists.values()))
        arrived = [(self._gists[e.url], e.url, e.digest) for e, _ in pages if e.url in self._gists]
        self._holders: dict[object, str] = {}
        for gist, url, content in (*stored, *sorted(arrived, key=lambda a: (len(a[1]), a[1]))):
            signs = self._signs(gist, url, content)
            if self._gists.get(url, gist) == gist and self._holders.keys().isdisjoint(signs):
                self._holders |= dict.fromkeys(signs, url)

    def original_of(self, entry: Entry) -> str | None:
        """The URL of the page that this one repeats. None for a page that has given records."""
        entry.gist = self._gists.get(entry.url)
        if entry.gist is None or entry.records:
            return None
        signs = self._signs(entry.gist, entry.url, entry.digest)
        original = next(filter(None, map(self._holders.get, signs)))
        if original == entry.url:
            return None
        entry.gist = None
        return original

    def _signs(self, gist: int, url: str, content: int | None) -> list[object]:
        """The page's marks of identity. Pages that share one are the same page."""
        if gist in self._proved:
            return [gist]
        path, _, query = url.partition("?")
        return [(gist, content), (gist, path, *sorted(_NUMBERED_PARAMETER.findall(query)))]


class SeenEntries:
    """The entries that a host's lists have shown. Filters give endless lists of the same ones."""

    def __init__(self) -> None:
        self._known: set[int] = set()

    def add(self, records: Iterable[Record]) -> bool:
        """Remember the records, and return whether any of them is new."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        before = len(self._known)
        self._known.update(hash(_spelled(record)) for record in records)
        return len(self._known) > before


def _spelled(record: Record) -> str:
    return repr(properties_of(record))
