"""Extraction from Python."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from gleanery.documents import Document, read_inputs
from gleanery.ontology import Ontology, load_ontology
from gleanery.pipeline import FolderShelf, Outcome, Pipeline
from gleanery.records import Record

_log = logging.getLogger("gleanery")

_Path = str | os.PathLike[str]


class Extractor:
    """Reads a page at a time, and keeps what it learns about each site.

    With `wrappers`, a folder, what it learns is saved there and used again by later runs.
    """

    def __init__(self, ontology: _Path | Ontology, *, wrappers: _Path | None = None) -> None:
        shelf = FolderShelf(Path(wrappers)) if wrappers else None
        self._pipeline = Pipeline(load_ontology(ontology), shelf)

    def extract(self, html: str | bytes, *, url: str | None = None) -> list[Record]:
        """The page's records; none if it is of another kind, with the reason in the log."""
        if isinstance(html, str):
            document = Document(url or "-", html.encode(errors="replace"), url, encoding="utf-8")
        else:
            document = Document(url or "-", html, url)
        return list(_records(self._pipeline.run([document])))


def extract(
    ontology: _Path | Ontology, *inputs: _Path, wrappers: _Path | None = None
) -> Iterator[Record]:
    """Yield the records of files, folders, globs and archives, in input order."""
    pipeline = Extractor(ontology, wrappers=wrappers)._pipeline
    return _records(pipeline.run(read_inputs(inputs)))


def _records(outcomes: Iterable[Outcome]) -> Iterator[Record]:
    for outcome in outcomes:
        if outcome.reason:
            _log.warning("%s: %s", outcome.source, outcome.reason)
        yield from outcome.records
