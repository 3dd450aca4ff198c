"""A stored value on its archived page, marked at the place from which its wrapper reads it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from gleanery.advice import Shown, inert_feature, inert_html
from gleanery.documents import Document
from gleanery.lifecycle.corrections import adapted
from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.teaching import sites_of
from gleanery.ontology import Class, Ontology
from gleanery.records import Evidence
from gleanery.store.db import Database
from gleanery.store.records import last_used
from gleanery.store.reports import PageValues
from gleanery.store.wrappers import DatabaseRepository
from gleanery.web.services.archive import copy_of
from gleanery.web.services.ontologies import ontologies_for
from gleanery.wrappers.replay import Replayer
from gleanery.wrappers.rules import Draft


def marked_copy(database: Database, cls: Class, source: PageValues, names: Collection[str]) -> str:
    """The page as inert HTML, with what it says of these properties of one record marked."""
    page, evidence = copy_of(database, source.source), source.evidence
    if cls.origin == "geodata":
        return inert_feature(page, evidence, source.values, names)
    draft = draft_of(_drafts_as_stored(database, page, cls), evidence)
    values = (v for name in names for v in _shown(draft, name, evidence.get(name, ())))
    return inert_html(page, values)


def drafts_on(ontology: Ontology, repository: Repository, page: Document) -> list[Draft]:
    """The page's records with their nodes, as the stored wrappers read them. Nothing is learned."""
    drafts = []
    for site in sites_of(ontology, repository, page.site) if page.has_tree else ():
        bound, current = site.reader.ontology, site.reader.fingerprint
        outdated = (adapted(w, bound, current) for w in site.stored if w.fingerprint != current)
        own = site.wrapper_for(page)
        replays = (
            Replayer(w, bound).replay(page, whole=True) for w in ([own] if own else outdated)
        )
        drafts += next(([d for d in r.drafts if d.evidence] for r in replays if r), [])
    return drafts


def draft_of(drafts: Sequence[Draft], evidence: Mapping[str, Sequence[Evidence]]) -> Draft | None:
    """The one that shares most texts with a stored record; None if none shares any."""

    def shared(draft: Draft) -> int:
        both = evidence.keys() & draft.evidence.keys()
        return sum(evidence[name][0].text == draft.evidence[name][0].text for name in both)

    return max(filter(shared, drafts), key=shared, default=None)


def _drafts_as_stored(database: Database, page: Document, cls: Class) -> list[Draft]:
    names = ontologies_for(database, page.site, cls.name)
    with database.reading() as connection:
        used = [last_used(connection, name) for name in names]
    repositories = ((each, DatabaseRepository(database, each)) for each in used if each)
    drafts = (
        draft for each, repository in repositories for draft in drafts_on(each, repository, page)
    )
    return [draft for draft in drafts if draft.cls.name == cls.name]


def _shown(draft: Draft | None, name: str, stored: Sequence[Evidence]) -> list[Shown]:
    """The stored text counts, as a post's body is trimmed after its wrapper has read it."""
    if draft is None or not stored:
        return [Shown(name, entry) for entry in stored]
    read = Shown.of(draft, name) if name in draft.evidence else []
    if name in draft.parts:
        return read
    if len(read) == len(stored):
        return [replace(shown, evidence=entry) for shown, entry in zip(read, stored, strict=True)]
    return [
        Shown(name, entry, draft.roots, prop=draft.cls.properties.get(name)) for entry in stored
    ]
