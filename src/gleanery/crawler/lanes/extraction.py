"""Running the pipeline over what was fetched."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path

from gleanery.documents import Document, Unreadable, unpack
from gleanery.pipeline import Outcome, Pipeline


def read_all(pipeline: Pipeline, documents: Sequence[Document]) -> list[Iterable[Outcome]]:
    """The outcomes of each document.

    Those of a large file of data are made only as they are asked for, so it is never held whole.
    """
    pages = [document for document in documents if _is_page(pipeline, document)]
    found: dict[Document, Iterable[Outcome]] = {
        page: [outcome] for page, outcome in zip(pages, pipeline.run(pages), strict=True)
    }
    for document in filterfalse(found.__contains__, documents):
        parts = _parts(document, _of_members(pipeline, document))
        found[document] = parts if isinstance(document.data, Path) else list(parts)
    return [found[document] for document in documents]


def _of_members(pipeline: Pipeline, document: Document) -> Iterator[Outcome]:
    """The outcomes of the files packed in the document.

    A large file is read inside the transaction that stores it, where saving a wrapper would
    deadlock. So its pages, from which a wrapper may be learned, are read at once.
    """
    if isinstance(document.data, bytes) or all(
        cls.origin == "geodata" for cls in pipeline.ontology.concrete
    ):
        return pipeline.run(unpack(document))
    is_page = partial(_is_page, pipeline)
    pages = list(pipeline.run(filter(is_page, unpack(document))))
    return chain(pages, pipeline.run(filterfalse(is_page, unpack(document))))


def _is_page(pipeline: Pipeline, document: Document | Unreadable) -> bool:
    """Whether wrappers read it, and it has a single outcome."""
    if isinstance(document, Unreadable) or not document.has_tree:
        return False
    return document.kind == "html" or not pipeline.is_geodata(document)


def _parts(document: Document, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """The outcomes of a packed file's members, as parts of that file, so that they go with it."""
    previous = None
    for outcome in outcomes:
        if previous:
            previous.more = True
            yield previous
        outcome.source, outcome.site, previous = document.source, document.site, outcome
    if previous:
        yield previous
