"""The ontologies that filled the database, kept so that its records have columns and types."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Engine, select

from gleanery.errors import UsageError, suggestion
from gleanery.ontology import Class, Ontology, parse_ontology, to_yaml
from gleanery.store.db import Row, fetch, put, storable
from gleanery.store.records.identity import Naming
from gleanery.store.tables import ontologies


def remember(connection: Connection, ontology: Ontology) -> None:
    key = f"{ontology.fingerprint} {storable(ontology.name)}"
    known = ontologies.update().where(ontologies.c.fingerprint == key)
    if not connection.execute(known.values(used_at=time.time())).rowcount:
        texts = storable(ontology.name), to_yaml(ontology), to_yaml(_outline(ontology))
        put(connection, ontologies, [(key, *texts, time.time())])


def stored_ontologies(connection: Connection) -> dict[str, str]:
    """The YAML that was last used under each name, the latest first."""
    query = select(ontologies.c.name, ontologies.c.yaml).order_by(ontologies.c.used_at.desc())
    latest: dict[str, str] = {}
    for name, yaml in connection.execute(query):
        latest.setdefault(name, yaml)
    return latest


def _outline(ontology: Ontology) -> Ontology:
    """The ontology with each word list cut to one word: quick to parse, and still valid."""

    def shortened(cls: Class) -> Class:
        properties = {
            name: replace(prop, vocabulary=dict(islice(prop.vocabulary.items(), 1)))
            for name, prop in cls.properties.items()
        }
        return replace(cls, properties=properties)

    classes = {name: shortened(cls) for name, cls in ontology.classes.items()}
    words = {name: members[:1] for name, members in ontology.words.items()}
    return replace(ontology, classes=classes, words=words)


class Catalogue:
    """All the stored classes as one ontology. Of two with one name, the last used counts."""

    def __init__(self, connection: Connection) -> None:
        query = select(ontologies.c.name, ontologies.c.outline).order_by(ontologies.c.used_at)
        used = [
            replace(parse_ontology(text), name=name) for name, text in connection.execute(query)
        ]
        classes = {name: cls for ontology in used for name, cls in ontology.classes.items()}
        self.ontology = replace(used[-1], classes=classes) if used else Ontology("gleanery", {})
        self.namings = {name: Naming(cls) for name, cls in classes.items()}

    def narrowed(self, wanted: str | None) -> Ontology:
        """The ontology in which only the wanted class, and those that extend it, have records."""
        types, classes = self.types(wanted), self.ontology.classes
        if types is None:
            return self.ontology
        kept = {n: cls if n in types else replace(cls, abstract=True) for n, cls in classes.items()}
        return replace(self.ontology, classes=kept)

    def types(self, wanted: str | None) -> list[str] | None:
        """The names of the wanted class, in any case, and of its subclasses; None for all."""
        if wanted is None:
            return None
        classes = self.ontology.classes
        found = [name for name in classes if name == wanted] or [
            name for name in classes if name.casefold() == wanted.casefold()
        ]
        if not found:
            raise UsageError(f"no class {wanted!r} is stored; {suggestion(wanted, classes)}")
        for parent in found:
            found += [n for n, cls in classes.items() if cls.extends == parent and n not in found]
        return found


def with_parts(classes: Mapping[str, Class], names: Iterable[str]) -> list[Class]:
    """The named classes, and those of their nested objects."""
    found = [classes[name] for name in names]
    for cls in found:
        parts = (classes.get(prop.type) for prop in cls.properties.values())
        found += [part for part in dict.fromkeys(parts) if part and part not in found]
    return found


def catalogue_of(connection: Connection) -> Catalogue:
    """The database's catalogue. It is cached until another ontology is used."""
    query = "SELECT fingerprint FROM ontologies ORDER BY used_at"
    fingerprints = fetch(connection, query)
    known = _catalogues.get(connection.engine)
    if known is None or known[0] != fingerprints:
        known = _catalogues[connection.engine] = fingerprints, Catalogue(connection)
    return known[1]


_catalogues: WeakKeyDictionary[Engine, tuple[list[Row], Catalogue]] = WeakKeyDictionary()
