"""The ontologies that a request can name or send. None of them is read from a user's file."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.ontology import Ontology, parse_ontology
from gleanery.ontology.builtins import builtin_names, builtin_text, load_builtin
from gleanery.pipeline import Outcome, Pipeline
from gleanery.store.db import Database
from gleanery.store.records import remember, stored_ontologies
from gleanery.web.errors import NotFound

_NAME = re.compile(r"\w[\w -]{0,79}")
_FILE = re.compile(r"(?i)[^\s<{]+\.(?:ya?ml|owl|ttl|rdf|xml)")


def stored_texts(database: Database) -> dict[str, str]:
    with database.reading() as connection:
        return stored_ontologies(connection)


def known_texts(database: Database) -> dict[str, str]:
    """The stored ones, latest first, then the built-ins that none of them stands in for."""
    stored = stored_texts(database)
    return stored | {name: builtin_text(name) for name in builtin_names() if name not in stored}


def text_of(database: Database, name: str) -> str:
    known = known_texts(database)
    if name not in known:
        raise NotFound(
            f"no stored or built-in ontology is called {name!r}; {suggestion(name, known)}"
        )
    return known[name]


def named(database: Database, name: str) -> Ontology:
    if name in builtin_names() and name not in stored_texts(database):
        return load_builtin(name)
    return replace(parse_ontology(text_of(database, name)), name=name)


def named_or_written(database: Database, given: str) -> Ontology:
    if _FILE.fullmatch(given):
        raise UsageError(f"{given!r} looks like a file, and the server reads none; send its text")
    return named(database, given) if _NAME.fullmatch(given) else parse_ontology(given)


def checked(name: str, text: str) -> Ontology:
    """The name that is given wins over one in the text."""
    if not _NAME.fullmatch(name):
        raise UsageError("an ontology's name is up to 80 letters, digits, spaces, - and _")
    return replace(parse_ontology(text, name), name=name)


def save(database: Database, name: str, text: str) -> None:
    ontology = checked(name, text)
    with database.transaction() as connection:
        remember(connection, ontology)


def tried_on(ontology: Ontology, documents: Iterable[Document]) -> list[Outcome]:
    """Learned afresh, and nothing is kept."""
    return list(Pipeline(ontology).run(documents))
