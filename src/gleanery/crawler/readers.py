"""Running the pipeline over what was fetched."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from pathlib import Path

from gleanery.documents import Document, Unreadable, unpack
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
        parts = _parts(document, _of_members(pipeline, document))
        found[document] = parts if isinstance(document.data, Path) else list(parts)
    return [found[document] for document in documents]


def _is_data(document: Document) -> bool:
    return document.kind != "html"


def _of_members(pipeline: Pipeline, document: Document) -> Iterator[Outcome]:
    """A large file is read within the transaction that stores it, where saving a wrapper would
    wait for ever. So the pages in it, which may teach one, are read now."""
    if isinstance(document.data, bytes) or all(
        cls.origin == "geodata" for cls in pipeline.ontology.concrete
    ):
        return pipeline.run(unpack(document))
    pages = list(pipeline.run(filter(_is_page, unpack(document))))
    return chain(pages, pipeline.run(filterfalse(_is_page, unpack(document))))


def _is_page(member: Document | Unreadable) -> bool:
    return isinstance(member, Document) and not _is_data(member)


def _parts(document: Document, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """The members of an archive count as parts of it, so that they go when it goes."""
    previous = None
    for outcome in outcomes:
        if previous:
            previous.more = True
            yield previous
        outcome.source, outcome.site, previous = document.source, document.site, outcome
    if previous:
        yield previous
