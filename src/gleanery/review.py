"""Reviewing what was learned, from Python: explaining it, checking it, and undoing corrections."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

from gleanery.advice import Explanation, as_html, as_lines, explain_sites
from gleanery.api import Fetcher, examples_for, flattened
from gleanery.crawler import archived, archived_sample, reread_steps
from gleanery.documents import Document, read_inputs
from gleanery.errors import InputError, UsageError
from gleanery.lifecycle.corrections import Difference, page_for
from gleanery.lifecycle.examples import ExampleRow, ExamplesLike, read_rows
from gleanery.lifecycle.repository import FolderRepository
from gleanery.lifecycle.teaching import corrections_in
from gleanery.lifecycle.teaching import undo as withdraw
from gleanery.ontology import Ontology, OntologyLike, load_ontology
from gleanery.pipeline import checks
from gleanery.records import Value
from gleanery.store.db import DEFAULT, Database
from gleanery.store.records import alias_store_for, archived_sources
from gleanery.store.wrappers import DatabaseRepository, MirroredRepository
from gleanery.wrappers.verify import is_shell, shown_state

_Path = str | os.PathLike[str]
_Stored = FolderRepository | DatabaseRepository | MirroredRepository

_PAGES = 24  # archived ones that a wrapper is learned from again

_log = logging.getLogger("gleanery")


@dataclass(frozen=True, repr=False)
class Report:
    """It prints as the command's text, and a notebook shows it with the page."""

    _parts: list[Explanation]
    _ontology: str

    def __repr__(self) -> str:
        return "\n".join(line for part in self._parts for line in as_lines(part))

    def html(self) -> str:
        return as_html(self._parts, self._ontology)

    def _repr_html_(self) -> str:
        size = "width: 100%; height: 36em; border: 0"
        return f'<iframe sandbox style="{size}" srcdoc="{escape(self.html())}"></iframe>'


def explain(
    ontology: OntologyLike,
    *inputs: _Path | Iterable[_Path],
    examples: ExamplesLike | None = None,
    encoding: str | None = None,
) -> Report:
    """Where each property is found and why, or what would help to find it."""
    model, items = load_ontology(ontology), flattened(inputs, "explain")
    given = examples_for(model, examples)
    with Fetcher() as fetcher:
        documents = read_inputs(items, encoding=encoding, fetch=fetcher.fetch)
        given = given and given.open(fetcher.fetch, encoding)
        return Report(list(explain_sites(model, documents, given)), model.name)


def check(
    ontology: OntologyLike,
    examples: ExamplesLike,
    *,
    wrappers: _Path | None = None,
    db: _Path | None = None,
    as_taught: bool = False,
    encoding: str | None = None,
) -> list[Difference]:
    """Each value of the examples that the stored wrappers do not read; none if all is well.

    Nothing is learned from the examples, and nothing is saved.
    """
    model = load_ontology(ontology)
    if not (rows := [row for row in read_rows(examples, model) if row.values]):
        raise UsageError("the examples have no value to check; give a record with its @source")
    if wrappers is not None and db is not None:
        raise UsageError("check reads one set of wrappers; give the folder or the database")
    if wrappers is None and db is None and not Path(DEFAULT).is_file():
        _log.warning("no folder or database is given, so the wrappers are learned from these pages")
        with Fetcher() as fetcher:
            return checks.check(model, rows, lambda r: page_for(r, fetcher.fetch, encoding), None)
    with _opened(model, wrappers, db) as (repository, database), Fetcher() as fetcher:

        def page(row: ExampleRow) -> Document:
            return page_for(row, lambda url: _fetched(url, fetcher, database), encoding)

        sites = repository.sites
        pages = checks.as_taught(repository, sites, page) if as_taught else page
        return checks.check(model, rows, pages, repository, sites)


def corrections(
    ontology: OntologyLike, *, wrappers: _Path | None = None, db: _Path | None = None
) -> list[dict[str, Value]]:
    """The examples that the wrappers keep, each with `id`, `site`, `wrapper`, `page`, `values`."""
    with _opened(load_ontology(ontology), wrappers, db) as (repository, _):
        return list(corrections_in(repository, repository.sites))


def undo(
    ontology: OntologyLike, *ids: str, wrappers: _Path | None = None, db: _Path | None = None
) -> None:
    """Forget these corrections, or one value of one (`3fa2c1.price`), and learn again without.

    A database's archived pages are then read again.
    """
    model = load_ontology(ontology)
    with _opened(model, wrappers, db) as (repository, database):
        if database is None:
            withdraw(model, repository, repository.sites, ids)
            return
        sites = withdraw(
            model,
            repository,
            repository.sites,
            ids,
            lambda site: archived_sample(database, site, _PAGES),
        )
        for site in () if alias_store_for(database, [model], asked=False) else sites:
            with database.reading() as connection:
                sources = archived_sources(connection, site)
            for step in reread_steps(database, model, site, sources):
                step()


@contextmanager
def _opened(
    ontology: Ontology, wrappers: _Path | None, db: _Path | None
) -> Iterator[tuple[_Stored, Database | None]]:
    """The wrappers of an existing folder or database, or of both; by default, `gleanery.db`."""
    if wrappers is not None and not Path(wrappers).exists():
        raise UsageError(f"{wrappers}: there is no such folder; `extract --wrappers` makes one")
    folder = None if wrappers is None else FolderRepository(Path(wrappers), ontology)
    if folder is not None and db is None:
        yield folder, None
        return
    with ExitStack() as stack:
        database = stack.enter_context(Database(os.fspath(db or DEFAULT), create=False))
        if folder is None:
            yield DatabaseRepository(database, ontology), database
        else:
            has_aliases = bool(alias_store_for(database, [ontology], asked=False))
            yield MirroredRepository(folder, database, ontology, has_aliases), database


def _fetched(url: str, fetcher: Fetcher, database: Database | None) -> Document:
    """The page as it is now; or as it was crawled, if that took a login or a browser."""
    try:
        page = fetcher.fetch(url)
        if database is None or page.kind != "html" or not (is_shell(page) or shown_state(page)):
            return page
        fault = InputError("a plain request does not get its content")
    except InputError as error:
        fault = error
    if database is None or (page_then := archived(database, url)) is None:
        raise fault
    _log.warning("%s: %s; its archived copy is checked", page_then.source, fault)
    return page_then
