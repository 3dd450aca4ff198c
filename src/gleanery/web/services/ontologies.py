"""The ontologies that a request can name or send. None of them is read from a user's file."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from hashlib import sha256

from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.lifecycle.repository import MemoryRepository
from gleanery.ontology import Ontology, parse_ontology
from gleanery.ontology.builtins import builtin_names, builtin_text, load_builtin
from gleanery.pipeline import Outcome, Pipeline
from gleanery.store.db import Database
from gleanery.store.records import catalogue_of, save_text, stored_ontologies
from gleanery.store.reports import ontologies_of
from gleanery.store.wrappers import DatabaseRepository
from gleanery.web.errors import NotFound, Taken

# Persian parts a word with U+200C, and a name that comes from a file can have dots. A form's list
# would drop a space that is not between two words.
_NAME = re.compile(r"(?=.{1,80}\Z)\w(?: ?[\w.\u200c-])*")
_FILE = re.compile(r"(?i)[^\s<{]+\.(?:ya?ml|owl|ttl|rdf|xml)")


def stored_texts(database: Database) -> dict[str, str]:
    """Each stored ontology's text by its name, the latest first."""
    with database.reading() as connection:
        return stored_ontologies(connection)


def known_texts(database: Database) -> dict[str, str]:
    """The stored ones, latest first, then the built-ins that none of them stands in for."""
    stored = stored_texts(database)
    return stored | {name: builtin_text(name) for name in builtin_names() if name not in stored}


def ontology_text(database: Database, name: str) -> str:
    """The text of a stored or built-in ontology, or `NotFound` with the nearest name."""
    known = known_texts(database)
    if name not in known:
        raise NotFound(
            f"no stored or built-in ontology is called {name!r}; {suggestion(name, known)}"
        )
    return known[name]


def ontology_named(database: Database, name: str) -> Ontology:
    """The latest version of a stored ontology, or else the built-in of that name."""
    if name in builtin_names() and name not in stored_texts(database):
        return load_builtin(name)
    return replace(parse_ontology(ontology_text(database, name)), name=name)


def ontology_named_or_written(database: Database, given: str) -> Ontology:
    """The ontology that a request names, or whose text it sends."""
    if _FILE.fullmatch(given):
        raise UsageError(f"{given!r} looks like a file, and the server reads none; send its text")
    return ontology_named(database, given) if _NAME.fullmatch(given) else parse_ontology(given)


def checked_ontology(name: str, text: str) -> Ontology:
    """The ontology in the text, under this name, which wins over one in the text."""
    if not _NAME.fullmatch(name):
        raise UsageError(
            "an ontology's name is up to 80 letters, digits, single spaces, ., - and _"
        )
    return replace(parse_ontology(text, name), name=name)


def ontologies_for(
    database: Database, site: str, type: str | None = None, name: str | None = None
) -> list[str]:
    """The names of the site's ontologies that have this class; those with this property first,
    and among equals the one that it was last crawled with."""
    with database.reading() as connection:
        names, classes = ontologies_of(connection, site), catalogue_of(connection).by_ontology
    own = {n: [c for c in classes.get(n, {}).values() if type in (None, c.name)] for n in names}
    return sorted(
        filter(own.get, names), key=lambda n: all(name not in c.properties for c in own[n])
    )


def version_of(name: str, text: str) -> str:
    """A digest that tells whether what is stored is still what the editor showed."""
    return sha256(f"{name}\n{text}".encode(errors="replace")).hexdigest()[:16]


def refuse_to_replace(database: Database, name: str, seen: Collection[str | None]) -> None:
    """`Taken` if an ontology has this name, unless it is a version that the user has seen."""
    known = known_texts(database)
    if name in known and version_of(name, known[name]) not in seen:
        raise Taken(
            f"Another ontology is already called {name!r}, or it has changed since you opened it. "
            "Give this one another name, or replace that one."
        )


def save_ontology(database: Database, name: str, text: str) -> None:
    """Keep it as it is written. It affects no record until a crawl or a correction uses it."""
    ontology = checked_ontology(name, text)
    with database.transaction() as connection:
        save_text(connection, ontology, text)


def trial_outcomes(
    ontology: Ontology, documents: Iterable[Document], database: Database | None = None
) -> list[Outcome]:
    """What a crawl into the database would read, corrections included. Nothing is kept."""
    repository = MemoryRepository(DatabaseRepository(database, ontology) if database else None)
    return list(Pipeline(ontology, repository).run(documents))
