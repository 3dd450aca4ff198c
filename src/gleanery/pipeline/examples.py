"""Teaching each site its examples just before the first of its pages is read."""

import logging
import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path

from gleanery.documents import Document, Fetch, Unreadable, site_of
from gleanery.errors import InputError, OutputError, StoreError, UsageError
from gleanery.lifecycle.corrections import Correction, checked, head_of, page_for
from gleanery.lifecycle.examples import ExampleRow
from gleanery.lifecycle.outcome import Notice, Outcome, failure
from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.teaching import Teaching, teach
from gleanery.ontology import Ontology
from gleanery.pipeline.workers import size_in_memory

Page = Document | Unreadable

_AHEAD = 200  # documents among which the others of a site are sought
_AHEAD_BYTES = 32 << 20
_PAGES = 24

_log = logging.getLogger("gleanery")


class Examples:
    """A run's examples. What is wrong with one is a warning, and is among `faults`."""

    def __init__(
        self,
        rows: Sequence[ExampleRow],
        ontology: Ontology,
        warn: Callable[[str], None] = _log.warning,
    ) -> None:
        self._rows, self._ontology, self._warn = rows, ontology, warn
        self.faults: list[str] = []
        self._notices: dict[str, list[Notice]] = defaultdict(list)
        self._waiting: dict[str, list[ExampleRow]] = {}
        self._pages: dict[str, Document] = {}
        self._fetch: Fetch | None = None
        self._encoding: str | None = None

    def open(self, fetch: Fetch | None, encoding: str | None = None) -> "Examples":
        """Find out each example's site. A URL is fetched only if the input does not have it."""
        self._fetch, self._encoding = fetch, encoding
        for row in self._rows:
            page = None if row.is_url else self._page(row, ())
            if site := site_of(row.source) or row.source if row.is_url else page and page.site:
                self._waiting.setdefault(site_key(site), []).append(row)
        return self

    def take(self, site: str, pages: Sequence[Document]) -> list[Correction]:
        """The site's examples on their pages, as it is named in the input. They are given once."""
        rows = self._waiting.pop(site_key(site), [])
        found = [(row, page) for row in rows if (page := self._page(row, pages))]
        for row, page in found:
            self._pages.pop(row.source, None)
            if page.site != site and not page.url:  # its path is written in another way
                page.source = str(Path(site, Path(page.source).name))
        return [Correction.of(row, page) for row, page in found]

    @property
    def sites(self) -> list[str]:
        """Those whose examples have not been taken."""
        firsts = ((key, self._pages.get(rows[0].source)) for key, rows in self._waiting.items())
        return [page.site if page else key for key, page in firsts]

    def teaching(self, repository: Repository, documents: Iterable[Page]) -> Iterator[Page]:
        """The same documents. A site that has none among them is taught at the end."""
        stream, ahead, held = iter(documents), deque[tuple[Page, str]](), 0
        while self._waiting:
            wanted = _AHEAD if ahead and site_key(ahead[0][1]) in self._waiting else 1
            if len(ahead) < wanted and held < _AHEAD_BYTES and (page := next(stream, None)):
                ahead.append((page, _site_of(page)))
                held += size_in_memory(page)
            elif not ahead:
                self.teach(repository, self.sites[0], [])
            elif wanted > 1:
                site = ahead[0][1]
                own = [p for p, its in ahead if its == site and isinstance(p, Document)]
                self.teach(repository, site, own)
            else:
                held -= size_in_memory(ahead[0][0])
                yield ahead.popleft()[0]
        while ahead:
            yield ahead.popleft()[0]
        yield from stream

    def noting(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """The same outcomes, each site's first with the notices of its teaching."""
        for outcome in outcomes:
            if notices := self._notices.pop(outcome.site, None):
                outcome = replace(outcome, notices=notices + outcome.notices)
            yield outcome

    def warn(self, fault: str) -> None:
        self.faults.append(fault)
        self._warn(fault)

    def teach(self, repository: Repository, site: str, pages: Sequence[Document]) -> list[Notice]:
        """Teach one site, of which these are some pages."""
        examples, sample = self.take(site, pages), []
        for page in pages[:: max(1, len(pages) // _PAGES)]:
            with suppress(InputError):  # reading it meets the same fault, and reports it
                sample += [own] if (own := checked(page)).has_tree else []
        try:
            teaching = teach(self._ontology, repository, site, examples, sample)
        except (UsageError, OutputError, StoreError):
            raise
        except Exception as error:
            reason = failure(examples[0].document, error).reason
            teaching = Teaching(faults=[f"{head_of(examples[0])}{reason}"])
        self._notices[site] += teaching.notices
        for fault in teaching.faults:
            self.warn(fault)
        return teaching.notices

    def _page(self, row: ExampleRow, pages: Sequence[Document]) -> Document | None:
        if row.source not in self._pages:
            given = (copy(page) for page in pages if _is_at(page, row.source))

            def fetch(url: str) -> Document:
                if found := next(given, None) or (self._fetch and self._fetch(url)):
                    return found
                raise InputError("is a URL, and nothing is fetched here; save the page first")

            try:
                self._pages[row.source] = page_for(row, fetch, self._encoding)
            except InputError as error:
                self.warn(str(error))
        return self._pages.get(row.source)


def _is_at(page: Document, url: str) -> bool:
    with suppress(InputError):
        return url in (page.source, copy(page).url)
    return False


def _site_of(page: Page) -> str:
    with suppress(InputError):
        return copy(page).site if isinstance(page, Document) else ""
    return ""


def site_key(site: str) -> str:
    """One for all the ways to write a folder's path."""
    is_path = "/" in site or os.path.isdir(site)  # noqa: PTH112 (a Path raises on a long name)
    return os.path.realpath(site) if is_path else site
