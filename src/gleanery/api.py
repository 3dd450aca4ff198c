"""Extraction from Python."""

import logging
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.decoding import known_encoding
from gleanery.documents import Document, Fetch, Input, Unreadable, read_inputs
from gleanery.errors import InputError, UsageError
from gleanery.forums.pseudonyms import KEEPS_NAMES, AliasStore, load_key, require_only_posts
from gleanery.lifecycle.outcome import Status
from gleanery.lifecycle.repository import MemoryRepository
from gleanery.ontology import Ontology, OntologyLike, load_ontology
from gleanery.pipeline import FolderRepository, Outcome, Pipeline, Repository, Workers
from gleanery.records import Record

if TYPE_CHECKING:
    from gleanery.lifecycle.examples import ExamplesLike
    from gleanery.pipeline.examples import Examples

_log = logging.getLogger("gleanery")

_Path = str | os.PathLike[str]
_Pages = Iterable[Document | Unreadable]


class Extractor:
    """Reads a page at a time, and keeps what it learns about each site.

    With `wrappers`, a folder, what it learns is saved there and used again by later runs.
    """

    def __init__(
        self,
        ontology: OntologyLike,
        *,
        wrappers: _Path | None = None,
        examples: "ExamplesLike | None" = None,
    ) -> None:
        model = load_ontology(ontology)
        repository: Repository | None = _folder(wrappers, model)
        self._nameless = "-"
        if given := examples_for(model, examples):
            with Fetcher() as fetcher:
                lessons = given.open(fetcher.fetch)
                if len(lessons.sites) == 1:  # a page without an address is then of that site
                    self._nameless = f"{lessons.sites[0]}/-"
                list(lessons.teaching(repository := repository or MemoryRepository(), ()))
        self._pipeline = Pipeline(model, repository)
        self._lock = threading.Lock()

    def extract(self, html: str | bytes, *, url: str | None = None) -> list[Record]:
        """The page's records; none if it is of another kind, with the reason in the log."""
        source = url or self._nameless
        if isinstance(html, str):
            document = Document(source, html.encode(errors="replace"), url, encoding="utf-8")
        elif isinstance(html, bytes):
            document = Document(source, html, url)
        else:
            raise UsageError(f"extract() takes a page as str or bytes, not {type(html).__name__}")
        with self._lock:
            return list(_records(self._pipeline.run([document])))


def extract(
    ontology: OntologyLike,
    *inputs: _Path | Iterable[_Path],
    wrappers: _Path | None = None,
    examples: "ExamplesLike | None" = None,
    db: _Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
) -> Iterator[Record]:
    """Yield the records of files, folders, globs, archives and URLs, in input order.

    An input that cannot be read is named in the log and passed over; if none can, that is an
    `InputError`. With `db`, the records are stored as well. With more `jobs`, the calling script
    needs an `if __name__ == "__main__"`. `cluster` is the address of a Dask scheduler.
    """
    items, model = flattened(inputs, "extract"), load_ontology(ontology)
    found = outcomes(
        model,
        items,
        wrappers=wrappers,
        examples=examples_for(model, examples),
        db=db,
        jobs=jobs,
        cluster=cluster,
        encoding=encoding,
        crs=crs,
        pseudonymise=pseudonymise,
    )
    return _records(_with_one_readable(found))


def outcomes(
    ontology: Ontology,
    inputs: Iterable[Input],
    *,
    wrappers: _Path | None = None,
    examples: "Examples | None" = None,
    db: _Path | None = None,
    jobs: int | None = 1,
    cluster: str | None = None,
    encoding: str | None = None,
    crs: str | None = None,
    pseudonymise: bool = False,
) -> Iterator[Outcome]:
    """What became of each document. A wrong argument is an error before anything is read."""
    if cluster is not None and jobs not in (None, 1):
        raise UsageError("a cluster's size is the number of its workers; leave out jobs")
    if encoding:
        known_encoding(encoding)
    if pseudonymise:
        require_only_posts(ontology)
    if pseudonymise and examples and (wrappers or db):
        raise UsageError(KEEPS_NAMES)
    folder = _folder(wrappers, ontology)
    run = _Run(ontology, folder, examples, Workers(jobs), encoding, crs, pseudonymise)
    return run.outcomes(inputs, db, cluster)


@dataclass
class _Run:
    """One call of `extract`. Dask, the store and the crawler are imported only if it uses them."""

    ontology: Ontology
    folder: FolderRepository | None
    examples: "Examples | None"
    workers: Workers
    encoding: str | None
    crs: str | None
    pseudonymise: bool

    def outcomes(
        self, inputs: Iterable[Input], db: _Path | None, cluster: str | None
    ) -> Iterator[Outcome]:
        with Fetcher() as fetcher, self.workers, ExitStack() as stack:
            if cluster is None:
                pages = read_inputs(inputs, encoding=self.encoding, fetch=fetcher.fetch)
            else:
                from gleanery.cluster import Cluster, read_on

                executor = stack.enter_context(Cluster(cluster))
                self.workers = Workers(executor.jobs, executor)
                pages = read_on(executor, inputs, encoding=self.encoding, fetch=fetcher.fetch)
            if db is not None:
                yield from self._read_and_store(pages, db, fetcher.fetch)
                return
            if self.examples:
                self.examples.open(fetcher.fetch, self.encoding)
            aliases = AliasStore(load_key()) if self.pseudonymise else None
            yield from self._read(pages, self.folder, aliases)

    def _read(
        self, pages: _Pages, repository: Repository | None, aliases: AliasStore | None
    ) -> Iterator[Outcome]:
        if self.examples is not None:
            pages = self.examples.teaching(repository := repository or MemoryRepository(), pages)
        found = Pipeline(
            self.ontology, repository, self.workers, crs=self.crs, alias_store=aliases
        ).run(pages)
        return found if self.examples is None else self.examples.noting(found)

    def _read_and_store(self, pages: _Pages, db: _Path, fetch: Fetch) -> Iterator[Outcome]:
        from gleanery.store.db import OUTAGE, Database
        from gleanery.store.ingest import Copies, Writer
        from gleanery.store.records import STILL_ALIASED, alias_store_for
        from gleanery.store.wrappers import MirroredRepository

        with Database(os.fspath(db), patience=OUTAGE) as database:
            aliases = alias_store_for(database, [self.ontology], asked=self.pseudonymise)
            if aliases and not self.pseudonymise:
                _log.warning("%s: %s", database.name, STILL_ALIASED)
            writer = Writer(database, self.ontology, has_aliases=bool(aliases))
            if self.examples and aliases:
                raise UsageError(KEEPS_NAMES)
            if self.examples:
                from gleanery.crawler import archived

                self.examples.open(lambda url: archived(database, url) or fetch(url), self.encoding)
            repository: Repository = writer.repository
            if self.folder:
                repository = MirroredRepository(self.folder, database, self.ontology, bool(aliases))
            copies = Copies()
            yield from writer.keep(self._read(copies.noting(pages), repository, aliases), copies)


class Fetcher(ExitStack):
    """Fetches URLs. It starts the HTTP client for the first one, since most runs have none."""

    _fetch: Fetch | None = None

    def fetch(self, url: str) -> Document:
        if self._fetch is None:
            from gleanery.crawler import fetching

            self._fetch = self.enter_context(fetching())
        return self._fetch(url)


def flattened(inputs: Sequence[_Path | Iterable[_Path]], caller: str) -> Iterator[_Path]:
    if not inputs:
        raise UsageError(f"{caller}() needs an input: a file, a folder, a glob or a URL")
    groups = ([item] if isinstance(item, str | os.PathLike) else item for item in inputs)
    return (item for group in groups for item in group)


def examples_for(ontology: Ontology, given: "ExamplesLike | None") -> "Examples | None":
    """The examples, read and ready to teach; None if none are given."""
    if given is None:
        return None
    # They bring in the learner, which a run with saved wrappers does not need.
    from gleanery.lifecycle.examples import read_rows
    from gleanery.pipeline.examples import Examples

    return Examples(read_rows(given, ontology), ontology)


def _folder(path: _Path | None, ontology: Ontology) -> FolderRepository | None:
    return None if path is None else FolderRepository(Path(path), ontology)


def _with_one_readable(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    outcome, is_readable = None, False
    for outcome in outcomes:
        is_readable |= outcome.status is not Status.UNREADABLE or bool(outcome.records)
        yield outcome
    if outcome and not is_readable:
        raise InputError(f"no input could be read; {outcome.source}: {outcome.reason}")


def _records(outcomes: Iterable[Outcome]) -> Iterator[Record]:
    for outcome in outcomes:
        for notice in outcome.notices:
            level = logging.WARNING if notice.kind == "repair failed" else logging.INFO
            _log.log(level, "%s: %s: %s", notice.wrapper, notice.kind, notice.message)
        if outcome.reason:
            level = logging.INFO if outcome.status is Status.REJECTED else logging.WARNING
            _log.log(level, "%s: %s", outcome.source, outcome.reason)
        yield from outcome.records
