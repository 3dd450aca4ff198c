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
from gleanery.store.records.identity import IdentityRules
from gleanery.store.tables import ontologies, ontology_texts


def remember(connection: Connection, ontology: Ontology) -> None:
    """Note that the ontology is filling the database."""
    key = _key_of(ontology)
    known = ontologies.update().where(ontologies.c.fingerprint == key)
    if not connection.execute(known.values(used_at=time.time())).rowcount:
        texts = storable(ontology.name), to_yaml(ontology), to_yaml(_outline(ontology))
        put(connection, ontologies, [(key, *texts, time.time())])


def save_text(connection: Connection, ontology: Ontology, text: str) -> None:
    """Keep an ontology as it was written, for later use. No stored record is affected."""
    row = storable(ontology.name), storable(text), _key_of(ontology), time.time()
    put(connection, ontology_texts, [row])


def stored_ontologies(connection: Connection) -> dict[str, str]:
    """The text that was last saved or used under each name, the latest first.

    One that was saved keeps its comments and layout when it is used.
    """
    saved = connection.execute(select(*ontology_texts.c["name", "fingerprint", "text", "saved_at"]))
    used = connection.execute(select(*ontologies.c["name", "fingerprint", "yaml", "used_at"]))
    rows = saved.all()
    as_written = {key: text for _, key, text, _ in rows}
    latest: dict[str, str] = {}
    for name, key, text, _ in sorted([*rows, *used], key=lambda row: -row[3]):
        latest.setdefault(name, as_written.get(key, text))
    return latest


def last_used(connection: Connection, name: str) -> Ontology | None:
    """The version of this ontology that last filled the database, whatever was saved since."""
    query = select(ontologies.c.yaml).where(ontologies.c.name == name)
    text = connection.scalar(query.order_by(ontologies.c.used_at.desc()).limit(1))
    return None if text is None else replace(parse_ontology(text), name=name)


def _key_of(ontology: Ontology) -> str:
    return f"{ontology.fingerprint} {storable(ontology.name)}"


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
    """All the stored classes as one ontology.

    Of an ontology's versions, the one that was used last counts. A class that several ontologies
    have gets the properties of them all, so that no record loses a value to a namesake.
    """

    def __init__(self, connection: Connection) -> None:
        query = select(ontologies.c.name, ontologies.c.outline).order_by(ontologies.c.used_at)
        used = [
            replace(parse_ontology(text), name=name) for name, text in connection.execute(query)
        ]
        self.by_ontology: dict[str, dict[str, Class]] = {}
        """Each ontology's classes, with those that only its earlier versions had."""
        for ontology in used:
            earlier = self.by_ontology.pop(ontology.name, {})
            self.by_ontology[ontology.name] = earlier | dict(ontology.classes)
        classes = {name: cls for ontology in used for name, cls in ontology.classes.items()}
        for own in reversed(self.by_ontology.values()):
            classes |= {name: _widened(classes[name], cls) for name, cls in own.items()}
        self.ontology = replace(used[-1], classes=classes) if used else Ontology("gleanery", {})
        self.identity_rules = {name: IdentityRules(cls) for name, cls in classes.items()}

    def with_namesakes(self, classes: Iterable[Class]) -> list[Class]:
        """The classes, and each ontology's own of their names, whose types a value may have."""
        named = {cls.name: cls for cls in classes}
        every = (cls for own in self.by_ontology.values() for cls in own.values())
        return [*named.values(), *(cls for cls in every if named.get(cls.name, cls) is not cls)]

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


def _widened(cls: Class, namesake: Class) -> Class:
    if cls is namesake:
        return cls
    lacking = {n: prop for n, prop in namesake.properties.items() if n not in cls.properties}
    # A record does not say whose unit it has, and none is better than the wrong one.
    unitless = {
        name: replace(prop, unit=None, type="number")
        for name, prop in cls.properties.items()
        if prop.unit and namesake.properties.get(name, prop).unit != prop.unit
    }
    properties = {**cls.properties, **unitless, **lacking}
    return replace(cls, properties=properties, abstract=cls.abstract and namesake.abstract)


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
