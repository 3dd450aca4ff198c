"""Sending each document to the extractors that its ontology asks for."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, cast

from gleanery.documents import Document, Unreadable
from gleanery.forums.pseudonyms import AliasStore
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.outcome import Outcome
from gleanery.lifecycle.repository import Repository
from gleanery.ontology import Ontology
from gleanery.pipeline.geodata import Geodata
from gleanery.pipeline.origins import Reading, add_to, add_to_all, reads_by_document
from gleanery.pipeline.templated import Templated
from gleanery.pipeline.workers import Workers

if TYPE_CHECKING:
    from gleanery.pipeline.forums import Forums

_CHUNK = 8  # documents for one task of the slower extractors


class Pipeline:
    """It keeps what it learns from one `run` to the next, and in the `repository` if it has one.

    With an `alias_store`, forum authors get aliases.
    """

    def __init__(
        self,
        ontology: Ontology,
        repository: Repository | None = None,
        workers: Workers | None = None,
        *,
        crs: str | None = None,
        alias_store: AliasStore | None = None,
    ) -> None:
        self.ontology = ontology
        self._broadcast = Broadcast(ontology)
        self._workers = workers or Workers()
        origins = {cls.origin for cls in ontology.concrete}
        is_templated = not origins.isdisjoint({"page", "list"})
        self._templated = (
            Templated(self._broadcast, repository, self._workers) if is_templated else None
        )
        self._geodata = Geodata(ontology, crs) if "geodata" in origins else None
        self._forums = _forums(ontology, repository, self._workers, alias_store)
        self._by_document = reads_by_document(origins) or not (is_templated or self._forums)

    def run(self, documents: Iterable[Document | Unreadable]) -> Iterator[Outcome]:
        """The outcome of each document, in input order."""
        if self._geodata is None:
            yield from self._pages(documents)
            return
        for is_geodata, group in groupby(documents, self._geodata.recognises):
            if is_geodata:
                for document in cast("Iterable[Document]", group):
                    yield from self._geodata.read(document)
            else:
                yield from self._pages(group)

    def is_geodata(self, document: Document) -> bool:
        return self._geodata is not None and self._geodata.recognises(document)

    def _pages(self, documents: Iterable[Document | Unreadable]) -> Iterator[Outcome]:
        readings: Iterable[Reading] = ((document, None) for document in documents)
        if self._templated is not None:
            readings = self._templated.run(documents)
        for forums in self._forums:
            readings = forums.run(readings)
        if not self._by_document:
            return (outcome for _, outcome in readings if outcome)
        here = partial(add_to, self._broadcast)
        there = partial(self._workers.submit, add_to_all, self._broadcast)
        return (outcome for _, outcome in self._workers.map(readings, here, there, _CHUNK))


def _forums(
    ontology: Ontology,
    repository: Repository | None,
    workers: Workers,
    alias_store: AliasStore | None,
) -> list["Forums"]:
    classes = [cls for cls in ontology.concrete if cls.origin == "forum"]
    if not classes:
        return []
    from gleanery.forums.reader import PostReader
    from gleanery.pipeline.forums import Forums

    return [
        Forums(Broadcast.made_by(PostReader, ontology, c), repository, workers, alias_store)
        for c in classes
    ]
