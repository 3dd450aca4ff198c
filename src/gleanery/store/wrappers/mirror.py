"""A wrappers folder and a database as one repository, each kept current with the other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, select, update

from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.completion import with_fields
from gleanery.lifecycle.repository import FolderRepository, Repository, copies_for
from gleanery.lifecycle.sites import Site
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.store.db import Database, storable
from gleanery.store.tables import wrappers
from gleanery.store.wrappers.repository import DatabaseRepository
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.wdml import read_wdml


class MirroredRepository(Repository):
    """Keeps a folder and a database alike.

    Where the two differ the file wins, unless only the database has changed. A database that
    `has_aliases` gets the wrappers without their examples, which name people.
    """

    def __init__(
        self,
        folder: FolderRepository,
        database: Database,
        ontology: Ontology,
        has_aliases: bool = False,
    ) -> None:
        self._folder, self._database, self._has_aliases = folder, database, has_aliases
        self._model = ontology
        self._stored, self._ontology = (
            DatabaseRepository(database, ontology),
            storable(ontology.name),
        )

    @property
    def sites(self) -> list[str]:
        return sorted({*self._folder.sites, *self._stored.sites} - {""})

    def refresh(self, site: str) -> None:
        """Take up the files that were edited since they were read."""
        self._folder.refresh()
        self.load(site)

    def load(self, site: str) -> list[Wrapper]:
        listed = self._folder.load(site)
        own = sorted(
            (wrapper for wrapper in listed if wrapper.site in (None, site)),
            key=lambda wrapper: (wrapper.site is not None, wrapper.revision),
        )
        filed = {wrapper.id: replace(wrapper, site=site) for wrapper in own}
        stored = {wrapper.id: wrapper for wrapper in self._stored.load(site)}
        current = {id: self._settled(filed.get(id), stored.get(id)) for id in filed | stored}
        earlier = [w for w in own if w.revision < filed[w.id].revision and w.site]
        return [*current.values(), *earlier] if current else listed

    def save(self, wrapper: Wrapper, reason: str) -> None:
        self._folder.save(wrapper, reason)
        self._store(wrapper, reason)

    def load_copy(self, key: str) -> bytes | None:
        return self._folder.load_copy(key) or self._stored.load_copy(key)

    def save_copy(self, key: str, packed: bytes) -> None:
        self._folder.save_copy(key, packed)

    def revisions(self, site: str) -> Mapping[str, int]:
        return self._stored.revisions(site)

    def recall(self, page: str) -> Mapping[str, Value] | None:
        return self._stored.recall(page) or self._folder.recall(page)

    def recall_entries(self, page: str) -> Sequence[Mapping[str, Value]]:
        return self._stored.recall_entries(page) or self._folder.recall_entries(page)

    def _settled(self, filed: Wrapper | None, stored: Wrapper | None) -> Wrapper:
        """The wrapper to use, after saving it to the side that lacks it.

        A file is not rewritten if only its revision number differs.
        """
        if stored is None:
            assert filed is not None
            self._take(filed, "taken from the wrappers folder")
            return filed
        if filed is None:
            return self._file(stored)
        history = self._history(stored)
        if self._is_same(filed, stored):
            if not history[-1][1]:
                self._mark_filed(stored)
            return replace(filed, revision=stored.revision)
        revision = max(filed.revision, stored.revision + 1)
        if history[-1][1]:
            self._take(filed := replace(filed, revision=revision), "edited in the wrappers folder")
            return filed
        if any(self._is_same(filed, self._parsed(wdml)) for wdml, _ in history):
            return self._file(stored)
        both = replace(_with_corrections(filed, stored), revision=revision)
        if both.taught != filed.taught:
            self._copy(both, self._folder)
            self._folder.save(both, "")
        self._take(both, "taken from the wrappers folder")
        return both

    def _take(self, filed: Wrapper, reason: str) -> None:
        """Store a file's wrapper in the database, unless it binds what the ontology lacks."""
        _ = Site.of(filed.site or "", [filed], Broadcast(self._model)).router.verifiers
        self._stored.outdate(filed.site or "")
        self._store(filed, reason)

    def _store(self, wrapper: Wrapper, reason: str) -> None:
        wrapper = replace(wrapper, taught=()) if self._has_aliases else wrapper
        self._copy(wrapper, self._stored)
        self._stored.save(wrapper, reason, is_filed=True)

    def _file(self, wrapper: Wrapper) -> Wrapper:
        self._copy(wrapper, self._folder)
        self._folder.save(wrapper, "")
        self._mark_filed(wrapper)
        return wrapper

    def _copy(self, wrapper: Wrapper, to: Repository) -> None:
        for key, packed in copies_for([wrapper], self).items():
            to.save_copy(key, packed)

    def _is_same(self, filed: Wrapper, stored: Wrapper) -> bool:
        taught = stored.taught if self._has_aliases else filed.taught
        return replace(filed, revision=stored.revision, taught=taught) == stored

    def _history(self, wrapper: Wrapper) -> Sequence[Sequence[Value]]:
        """Each revision's WDML, and whether a folder has had it; the newest last."""
        query = select(wrappers.c.wdml, wrappers.c.filed).where(*self._rows_of(wrapper))
        query = query.order_by(wrappers.c.revision)
        return self._database.read(lambda connection: connection.execute(query).all())

    def _parsed(self, wdml: str) -> Wrapper:
        return read_wdml(wdml.encode(), self._database.name)[0]

    def _mark_filed(self, wrapper: Wrapper) -> None:
        marking = update(wrappers).where(*self._rows_of(wrapper)).values(filed=True)
        self._database.write(lambda connection: connection.execute(marking))

    def _rows_of(self, wrapper: Wrapper) -> list[ColumnElement[bool]]:
        return [
            wrappers.c.site == storable(wrapper.site or ""),
            wrappers.c.ontology == self._ontology,
            wrappers.c.id == storable(wrapper.id),
        ]


def _with_corrections(filed: Wrapper, stored: Wrapper) -> Wrapper:
    """The file's wrapper, plus what only the database was taught about other fields."""
    frames = ([replace(rule, fields=(), parts=()) for rule in w.records] for w in (filed, stored))
    if next(frames) != next(frames) or filed.fingerprint != stored.fingerprint:
        return filed
    own = {spec.name for rule in filed.records for spec in rule.fields if is_edited(spec)}
    own |= {each.name for each in filed.taught if each not in stored.taught}
    added = [each for each in stored.taught if each not in filed.taught and each.name not in own]
    names = {each.name for each in added}
    rules = (
        replace(r, fields=tuple(f for f in r.fields if f.name not in names)) for r in filed.records
    )
    fields = {(r.name, f.name): f for r in stored.records for f in r.fields if f.name in names}
    return with_fields(replace(filed, records=tuple(rules), taught=(*filed.taught, *added)), fields)
