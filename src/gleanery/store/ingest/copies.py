"""The fetched or saved page behind an outcome, for what its records cannot tell."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple

from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError
from gleanery.lifecycle.outcome import Outcome

Recall = Callable[[str, str, int], Document | None]
"""A function that returns an archived page, from its source, its WARC file and its offset."""

_LIST_BYTES = 64 << 20  # of lists that are not files, kept until the end of an `extract`


class Copy(NamedTuple):
    """A page as it was read, with its hash and the time of its fetch."""

    document: Document
    content: int | None
    """The hash of its bytes."""
    fetched_at: float | None = None
    """None for a page that is as the site has it now."""


def content_of(document: Document) -> int | None:
    """The first 8 bytes of the document's SHA-1, as a crawl keeps them; None if unreadable."""
    with suppress(InputError, OSError), document.open() as stream:
        sha1 = hashlib.sha1(usedforsecurity=False)
        while piece := stream.read(1 << 20):
            sha1.update(piece)
        return int.from_bytes(sha1.digest()[:8], signed=True)
    return None


class Copies:
    """Notes documents on their way into the pipeline, to pair them with what comes out."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Copy]] = defaultdict(deque)
        self._lists: dict[str, dict[str, Document]] = defaultdict(dict)
        self._held = 0

    def noting(self, documents: Iterable[Document | Unreadable]) -> Iterator[Document | Unreadable]:
        for document in documents:
            if isinstance(document, Document):
                # A subclass stands for a page that a cluster's worker will read for itself.
                content = content_of(document) if type(document) is Document else None
                fetched_at = document.fetched_at.timestamp() if document.fetched_at else None
                self._waiting[document.source].append(Copy(copy(document), content, fetched_at))
            yield document

    def take(self, outcomes: Iterable[Outcome]) -> dict[str, Copy]:
        """The copies of the next outcomes, which are of different pages, by source."""
        taken = {}
        for outcome in outcomes:
            if waiting := self._waiting.get(outcome.source):
                taken[outcome.source] = waiting[0] if outcome.more else waiting.popleft()
                if not waiting:
                    del self._waiting[outcome.source]
                if outcome.is_list:
                    self._keep_list(outcome, taken[outcome.source].document)
        return taken

    def lists_of(self, site: str) -> Iterator[Document]:
        return map(copy, self._lists[site].values())

    def _keep_list(self, outcome: Outcome, document: Document) -> None:
        lists = self._lists[outcome.site]
        if kept := lists.get(outcome.source):
            if kept.fetched_at and document.fetched_at and document.fetched_at < kept.fetched_at:
                return
            del lists[outcome.source]
        if type(document) is Document:
            self._held += 0 if isinstance(document.data, Path) else len(document.data)
            if self._held < _LIST_BYTES:
                lists[outcome.source] = copy(document)
