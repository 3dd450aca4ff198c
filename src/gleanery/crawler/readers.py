"""Running the pipeline over fetched pages, here or on an executor."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field

from gleanery.documents import Document, unpack
from gleanery.ontology import Ontology
from gleanery.pipeline import Outcome, Pipeline, Shelf
from gleanery.wrappers.model import Wrapper


@dataclass
class _TravellingShelf:
    """A site's wrappers, sent along with its pages, and what was saved while they were away."""

    wrappers: list[Wrapper]
    saved: list[tuple[Wrapper, str]] = field(default_factory=list)

    def load(self, site: str) -> list[Wrapper]:
        return self.wrappers

    def save(self, wrapper: Wrapper, reason: str) -> None:
        self.saved.append((wrapper, reason))


class Reader:
    """Reads one site's pages. It waits for the executor, so call it from a thread of its own."""

    def __init__(self, ontology: Ontology, shelf: Shelf, executor: Executor | None) -> None:
        self._ontology, self._shelf, self._executor = ontology, shelf, executor
        self._pipeline = Pipeline(ontology, shelf)

    def read(self, documents: Sequence[Document]) -> list[Outcome]:
        if self._executor is None or not documents:
            return list(self._pipeline.run(documents))
        away = _TravellingShelf(self._shelf.load(documents[0].site))
        outcomes, saved = self._executor.submit(_read, self._ontology, away, documents).result()
        for wrapper, reason in saved:
            self._shelf.save(wrapper, reason)
        return outcomes

    def stream(self, document: Document) -> Iterator[Outcome]:
        """For data, which may be huge or packed: the outcomes as parts of the one document."""
        previous = None
        for outcome in self._pipeline.run(unpack(document)):
            if previous:
                previous.more = True
                yield previous
            outcome.source, outcome.site, previous = document.source, document.site, outcome
        if previous:
            yield previous


def _read(
    ontology: Ontology, shelf: _TravellingShelf, documents: Sequence[Document]
) -> tuple[list[Outcome], list[tuple[Wrapper, str]]]:
    return list(Pipeline(ontology, shelf).run(documents)), shelf.saved
