"""Extraction from Python."""

import logging
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from gleanery.documents import Document, Fetch, Input, read_inputs
from gleanery.errors import UsageError
from gleanery.ontology import Ontology, OntologyLike, load_ontology
from gleanery.pipeline import FolderShelf, Outcome, Pipeline, Shelf, Workers
from gleanery.pipeline.outcome import Status
from gleanery.records import Record

_log = logging.getLogger("gleanery")

_Path = str | os.PathLike[str]


class Extractor:
    """Reads a page at a time, and keeps what it learns about each site.

    With `wrappers`, a folder, what it learns is saved there and used again by later runs.
    """

    def __init__(self, ontology: OntologyLike, *, wrappers: _Path | None = None) -> None:
        model = load_ontology(ontology)
        self._pipeline = Pipeline(model, _folder(wrappers, model))
        self._lock = threading.Lock()

    def extract(self, html: str | bytes, *, url: str | None = None) -> list[Record]:
        """The page's records; none if it is of another kind, with the reason in the log."""
        if isinstance(html, str):
            document = Document(url or "-", html.encode(errors="replace"), url, encoding="utf-8")
        elif isinstance(html, bytes):
            document = Document(url or "-", html, url)
        else:
            raise UsageError(f"extract() takes a page as str or bytes, not {type(html).__name__}")
        with self._lock:
            return list(_records(self._pipeline.run([document])))


def extract(
    ontology: OntologyLike,
    *inputs: _Path | Iterable[_Path],
    wrappers: _Path | None = None,
    db: _Path | None = None,
    jobs: int = 1,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
) -> Iterator[Record]:
    """Yield the records of files, folders, globs, archives and URLs, in input order.

    An input that cannot be read is named in the log and passed over. With `db`, the records are
    stored as well. With more `jobs`, the calling script needs an `if __name__ == "__main__"`.
    """
    if not inputs:
        raise UsageError("extract() needs an input: a file, a folder, a glob or a URL")
    groups = ([item] if isinstance(item, str | os.PathLike) else item for item in inputs)
    items = (item for group in groups for item in group)
    model = load_ontology(ontology)
    return _records(
        outcomes(
            model,
            items,
            wrappers=wrappers,
            db=db,
            jobs=jobs,
            encoding=encoding,
            crs=crs,
            pseudonymise=pseudonymise,
        )
    )


def outcomes(
    ontology: Ontology,
    inputs: Iterable[Input],
    *,
    wrappers: _Path | None = None,
    db: _Path | None = None,
    jobs: int | None = 1,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
) -> Iterator[Outcome]:
    """What became of each document. A wrong argument is an error before anything is read."""
    folder, workers = _folder(wrappers, ontology), Workers(jobs)
    fetcher = Fetcher()
    documents = read_inputs(inputs, encoding=encoding, fetch=fetcher.fetch)

    def run() -> Iterator[Outcome]:
        with fetcher, workers, ExitStack() as stack:
            if db is None:
                yield from Pipeline(
                    ontology, folder, workers, crs=crs, pseudonymise=pseudonymise
                ).run(documents)
                return
            from gleanery.store.database import Database
            from gleanery.store.writer import Writer

            writer = Writer(stack.enter_context(Database(os.fspath(db))), ontology)
            yield from writer.keep(
                Pipeline(
                    ontology, folder or writer.shelf, workers, crs=crs, pseudonymise=pseudonymise
                ).run(documents)
            )

    return run()


class Fetcher(ExitStack):
    """Starts the HTTP client when the first URL comes, since most runs have none."""

    _fetch: Fetch | None = None

    def fetch(self, url: str) -> Document:
        if self._fetch is None:
            from gleanery.crawler import fetching

            self._fetch = self.enter_context(fetching())
        return self._fetch(url)


def _folder(path: _Path | None, ontology: Ontology) -> Shelf | None:
    return None if path is None else FolderShelf(Path(path), ontology)


def _records(outcomes: Iterable[Outcome]) -> Iterator[Record]:
    for outcome in outcomes:
        for notice in outcome.notices:
            level = logging.WARNING if notice.kind == "repair failed" else logging.INFO
            _log.log(level, "%s: %s: %s", notice.wrapper, notice.kind, notice.message)
        if outcome.reason:
            level = logging.INFO if outcome.status is Status.REJECTED else logging.WARNING
            _log.log(level, "%s: %s", outcome.source, outcome.reason)
        yield from outcome.records
