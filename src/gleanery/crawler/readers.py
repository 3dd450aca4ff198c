"""Running the pipeline over what was fetched."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gleanery.documents import Document, unpack
from gleanery.pipeline import Outcome, Pipeline


def read_all(pipeline: Pipeline, documents: Sequence[Document]) -> list[Iterable[Outcome]]:
    """The outcomes of each document.

    Those of a large file of data are made only as they are asked for, so it is never held whole.
    """
    pages = [document for document in documents if not _is_data(document)]
    found: dict[Document, Iterable[Outcome]] = {
        page: [outcome] for page, outcome in zip(pages, pipeline.run(pages), strict=True)
    }
    for document in filter(_is_data, documents):
        parts = _parts(pipeline, document)
        found[document] = parts if isinstance(document.data, Path) else list(parts)
    return [found[document] for document in documents]


def _is_data(document: Document) -> bool:
    return document.kind != "html"


def _parts(pipeline: Pipeline, document: Document) -> Iterator[Outcome]:
    """The members of an archive count as parts of it, so that they go when it goes."""
    previous = None
    for outcome in pipeline.run(unpack(document)):
        if previous:
            previous.more = True
            yield previous
        outcome.source, outcome.site, previous = document.source, document.site, outcome
    if previous:
        yield previous
