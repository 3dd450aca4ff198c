"""A database's posts all have their authors' names, or all have aliases made with one key.

A post that went from one to the other would leave both in its history, side by side.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from sqlalchemy import Connection, insert, select

from gleanery.errors import UsageError
from gleanery.forums.pseudonyms import (
    KEY_VARIABLE,
    AliasStore,
    fingerprint_of,
    has_key,
    key_file,
    load_key,
)
from gleanery.ontology import Ontology
from gleanery.store.db import Database, lock_records, put, storable
from gleanery.store.records.catalogue import catalogue_of
from gleanery.store.tables import among, authors, pseudonym_key, records

STILL_ALIASED = "it is pseudonymised, so this run stores aliases too"


class _DatabaseAliases(AliasStore):
    """The authors' aliases, kept in the database. It opens its own transactions.

    Without it, a round that reads only one thread would leave in it the names of people who posted
    in others.
    """

    def __init__(self, key: bytes, database: Database) -> None:
        super().__init__(key)
        self._database = database

    def load(self, site: str) -> dict[int, str]:
        query = select(authors.c.hash, authors.c.alias).where(authors.c.site == storable(site))
        return dict(self._database.read(lambda connection: connection.execute(query).all()))

    def save(self, site: str, aliases: Mapping[int, str]) -> None:
        rows = [(storable(site), hashed, alias) for hashed, alias in aliases.items()]
        self._database.write(lambda connection: put(connection, authors, rows))


def post_types(ontology: Ontology) -> list[str]:
    return [cls.name for cls in ontology.concrete if cls.origin == "forum"]


def alias_store_for(
    database: Database, ontologies: Iterable[Ontology], *, asked: bool
) -> AliasStore | None:
    """The alias store for these ontologies' posts, or None if they keep their names.

    Once aliases have been `asked` for, the database has them for good.
    """
    forums = [ontology for ontology in ontologies if post_types(ontology)]
    if not forums or not (asked or database.read(_fingerprint)):
        return None
    for ontology in forums:
        if len(post_types(ontology)) < len(ontology.concrete):
            raise UsageError(
                f"{database.name}: its posts are pseudonymised, and {ontology.name} would store "
                "other classes from their pages, with the names; use another database"
            )
    return _DatabaseAliases(database.write(partial(_bind, name=database.name)), database)


def refuse_names(connection: Connection, name: str) -> None:
    if _fingerprint(connection):
        raise UsageError(
            f"{name}: it is pseudonymised, so posts with their authors' names were not stored; "
            "run `gleanery crawl` or `gleanery extract` again, which will store aliases"
        )


def _fingerprint(connection: Connection) -> str | None:
    return connection.scalars(select(pseudonym_key.c.fingerprint)).first()


def _bind(connection: Connection, name: str) -> bytes:
    lock_records(connection)
    if fingerprint := _fingerprint(connection):
        return _key_with(fingerprint, name)
    posts = among(records.c.type, post_types(catalogue_of(connection).ontology))
    if connection.scalar(select(records.c.id).where(posts).limit(1)) is not None:
        raise UsageError(
            f"{name}: it holds posts with their authors' names, which its history would keep; "
            "pseudonymise into a new database, from the site or from the crawl's archive: "
            "gleanery extract forum OLD.archive --pseudonymise --db NEW.db"
        )
    key = load_key()
    connection.execute(insert(pseudonym_key).values(fingerprint=fingerprint_of(key)))
    return key


def _key_with(fingerprint: str, name: str) -> bytes:
    key = load_key() if has_key() else None
    if key and fingerprint_of(key) == fingerprint:
        return key
    fault = "with another key" if key else "and its key is missing"
    raise UsageError(
        f"{name}: it is pseudonymised, {fault}; give that key in {KEY_VARIABLE}, or else in "
        f"{key_file()}. If it is lost, use a new database"
    )
