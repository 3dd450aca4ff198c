"""Sending each document to the extractors that its ontology asks for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError
from gleanery.ontology import Ontology
from gleanery.pipeline.outcome import Outcome, Status
from gleanery.pipeline.shelves import Shelf
from gleanery.pipeline.sites import Site

_BATCH = 64  # documents held at once, so that a site's pages can be studied together


class Pipeline:
    def __init__(self, ontology: Ontology, shelf: Shelf | None = None) -> None:
        self.ontology = ontology
        self._shelf = shelf
        self._sites: dict[str, Site] = {}

    def run(self, documents: Iterable[Document | Unreadable]) -> Iterator[Outcome]:
        """The outcome of each document, in input order."""
        stream = iter(documents)
        while batch := list(islice(stream, _BATCH)):
            yield from self._process(batch)

    def _process(self, batch: Sequence[Document | Unreadable]) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        by_site: dict[str, dict[int, Document]] = defaultdict(dict)
        for number, document in enumerate(batch):
            try:
                if isinstance(document, Unreadable):
                    raise InputError(document.reason)
                by_site[document.site][number] = document
            except InputError as error:
                outcomes[number] = Outcome(document.source, "", None, Status.UNREADABLE, str(error))
        for name, pages in by_site.items():
            if name not in self._sites:
                self._sites[name] = Site(name, self.ontology, self._shelf)
            outcomes.update(zip(pages, self._sites[name].read([*pages.values()]), strict=True))
        return [outcomes[number] for number in range(len(batch))]
