"""Teaching on archived pages, and bringing the stored records into line with what was taught."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from starlette.background import BackgroundTasks

from gleanery.advice import Shown, node_at
from gleanery.crawler import archived_sample, reread_steps
from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.forums.pseudonyms import KEEPS_NAMES
from gleanery.learning.examples import layout_of
from gleanery.lifecycle.corrections import Correction
from gleanery.lifecycle.repository import MemoryRepository
from gleanery.lifecycle.teaching import corrections_in, teach, undo
from gleanery.ontology import Class, Ontology
from gleanery.pipeline.checks import read_as_stored
from gleanery.records import Evidence, Value, is_filled
from gleanery.store.db import Database
from gleanery.store.records import alias_store_for, archived_sources, load_pages, page_id
from gleanery.store.reports import wrapper_revisions
from gleanery.store.wrappers import DatabaseRepository
from gleanery.web import parameters
from gleanery.web.services.archive import copy_of
from gleanery.web.services.evidence import draft_of, drafts_on
from gleanery.web.services.ontologies import ontologies_for, ontology_named, stored_texts
from gleanery.wrappers.rules import Draft

_OTHERS = 20
"""Pages to learn from and to show the effect on, besides the one pointed at."""
_TITLE_PARTS = 3
_AT_ONCE = 100
"""Pages read again before the reply is sent, and in each transaction after it."""


@dataclass(frozen=True)
class Effect:
    """The property on one page: a value for each of its records."""

    source: str
    before: list[Value]
    after: list[Value]


@dataclass(frozen=True)
class Preview:
    repository: MemoryRepository
    """It has the new revision, which nothing keeps until it is saved."""
    effects: list[Effect]
    """On the page that was pointed at, then on the others."""


@dataclass(frozen=True)
class TeachablePage:
    """An archived page, with an ontology that reads it and the records that it now gives."""

    database: Database
    document: Document
    ontology: Ontology
    entries: list[Draft]
    wrapper: str | None
    """Its pages are the ones to read again; None for all of the site's."""

    @classmethod
    def at(
        cls,
        database: Database,
        source: str,
        ontology: str | None = None,
        type: str | None = None,
        name: str | None = None,
    ) -> "TeachablePage":
        """With no `ontology`, the site's latest that has the class `type` and the property."""
        page = copy_of(database, source)
        fitting = [*ontologies_for(database, page.site, type, name), *stored_texts(database)]
        model = ontology_named(database, ontology or fitting[0])
        if not page.has_tree or not _teachable(model):
            raise UsageError(
                f"{source} cannot be taught: that needs a page or a reply, and an ontology with "
                "a class that is read from a page, a list or a forum"
            )
        if alias_store_for(database, [model], asked=False):
            raise UsageError(KEEPS_NAMES)
        with database.reading() as connection:
            wrapper = load_pages(connection, [page_id(source)])[page_id(source)].wrapper
        # A page knows only the wrapper that read it last, which may be another ontology's.
        is_own = ontologies_for(database, page.site) == [model.name]
        entries = drafts_on(model, DatabaseRepository(database, model), page)
        return cls(database, page, model, entries, wrapper if is_own else None)

    @property
    def site(self) -> str:
        return self.document.site

    @property
    def properties(self) -> list[str]:
        return list(dict.fromkeys(n for cls in _teachable(self.ontology) for n in cls.properties))

    def entry_with(self, evidence: Mapping[str, Sequence[Evidence]]) -> int | None:
        """On a list, the number of the entry from which a stored record was read."""
        draft = draft_of(self.entries, evidence) if len(self.entries) > 1 else None
        return None if draft is None else self.entries.index(draft)

    def values(self, entry: int | None) -> dict[str, list[Value]]:
        """What each property is, in one entry or in all."""
        records = [draft.record() for draft in self._chosen(entry)]
        return {n: [r[n] for r in records if is_filled(r.get(n))] for n in self.properties}

    def shown(self, name: str, entry: int | None, candidates: Sequence[str]) -> list[Shown]:
        """What to mark: the candidates by their numbers, or else the property's values."""
        drafts = [draft for draft in self._chosen(entry) if name in draft.cls.properties]
        if not candidates:
            return [shown for d in drafts if name in d.evidence for shown in Shown.of(d, name)]
        return [
            Shown.candidate(d, name, t, str(n))
            for d in drafts[:1]
            for n, t in enumerate(candidates, 1)
        ]

    def preview(self, asked: parameters.Correction, at: int | None = None) -> Preview:
        """The correction's effect, or a `UsageError` if it cannot be learned.

        `at` is the number of the text that was clicked in the page's copy.
        """
        page, site, name = self.document, self.site, asked.property
        example = self._example(asked, at)
        repository = MemoryRepository(DatabaseRepository(self.database, self.ontology))
        sample = archived_sample(self.database, site, _OTHERS, self.wrapper)
        pages = [page, *(other for other in sample if other.source != page.source)]
        before = read_as_stored(self.ontology, repository, site, pages)
        faults = teach(self.ontology, repository, site, [example], pages[1:]).faults
        kept = (
            each["values"]
            for each in corrections_in(repository, [site])
            if each["page"] == example.page
        )
        if faults and not any(values.get(name, ...) == example.values[name] for values in kept):
            raise UsageError(faults[0])
        after = read_as_stored(self.ontology, repository, site, pages)
        effects = [
            Effect(old.source, *([r[name] for r in o.records if name in r] for o in (old, new)))
            for old, new in zip(before, after, strict=True)
        ]
        return Preview(repository, effects)

    def save(self, preview: Preview, later: BackgroundTasks) -> None:
        preview.repository.flush()
        with self.database.reading() as connection:
            others = archived_sources(connection, self.site, wrapper=self.wrapper)
        sources = list(dict.fromkeys([self.document.source, *others]))
        _read_again(self.database, self.ontology, self.site, sources, later)

    def _chosen(self, entry: int | None) -> list[Draft]:
        return self.entries if entry is None else self.entries[entry : entry + 1]

    def _example(self, asked: parameters.Correction, at: int | None) -> Correction:
        name, text = asked.property, (asked.text or "").strip()
        if bool(text) == asked.absent:
            raise UsageError("give the right value as text, or say that it is absent")
        if not (classes := [cls for cls in _teachable(self.ontology) if name in cls.properties]):
            way_out = suggestion(name, self.properties)
            raise UsageError(f"the ontology has no property {name!r}; {way_out}")
        drafts = [draft for draft in self._chosen(asked.entry) if name in draft.cls.properties]
        if len(drafts) != 1 and (asked.entry is not None or (asked.absent and drafts)):
            count = len(self.entries)
            raise UsageError(f"the page has {count} records; choose the entry that is meant")
        cls = drafts[0].cls if drafts else classes[0]
        items = text.splitlines()
        value = items if cls.properties[name].many and len(items) != 1 else "\n".join(items) or None
        node = None if at is None else node_at(self.document, at)
        place = None if node is None else layout_of(self.document).number_of(node)
        if place is not None:
            return Correction(self.document, {name: value}, cls.name, places={name: place})
        is_entry = len(drafts) == 1 < len(self.entries)
        telling = _telling(drafts[0], self.entries, name) if is_entry else {}
        return Correction(self.document, telling | {name: value}, cls.name)


def title_of_entry(draft: Draft) -> str:
    """Its title as the page writes it; with none, its first values."""
    titles = (
        n for n, p in draft.cls.properties.items() if p.type == "title" and n in draft.evidence
    )
    names = [*titles][:1] or [*draft.evidence][:_TITLE_PARTS]
    return " · ".join(draft.evidence[name][0].text for name in names)


def teachable_in(cls: Class, ontology: Ontology) -> list[str]:
    """The properties that pointing can teach, which a nested object is not."""
    own = cls.properties.values() if cls in _teachable(ontology) else ()
    return [prop.name for prop in own if prop.type not in ontology.classes]


def _teachable(ontology: Ontology) -> list[Class]:
    return [cls for cls in ontology.concrete if cls.origin in ("page", "list", "forum")]


def _telling(draft: Draft, entries: Sequence[Draft], besides: str) -> dict[str, Value]:
    """Values that tell an entry from the others, so that an example is about that one.

    An example vouches for all its values, so one is enough if it is unique, and none is in doubt.
    """
    properties = draft.cls.properties
    texts = {
        name: found[0].text
        for name, found in draft.evidence.items()
        if name != besides and name in draft.sightings and name not in draft.warnings
        if not properties[name].many
    }
    counts = Counter((n, found[0].text) for each in entries for n, found in each.evidence.items())
    unique = [name for name, text in texts.items() if counts[name, text] == 1]
    unique.sort(key=lambda name: (properties[name].type != "title", len(texts[name])))
    return {name: texts[name] for name in unique[:1] or texts}


def corrections_of(database: Database, site: str) -> list[dict[str, Value]]:
    """Those that the site's wrappers keep, each with the name of its `ontology`."""
    with database.reading() as connection:
        revisions = wrapper_revisions(connection, site)
    names = dict.fromkeys(each["ontology"] for each in revisions if "<taught " in each["wdml"])
    return [
        correction | {"ontology": name}
        for name in names
        for correction in corrections_in(
            DatabaseRepository(database, ontology_named(database, name)), [site]
        )
    ]


def undo_correction(
    database: Database, name: str, site: str, id: str, later: BackgroundTasks
) -> None:
    ontology = ontology_named(database, name)
    repository = DatabaseRepository(database, ontology)
    undo(ontology, repository, [site], [id], lambda site: archived_sample(database, site, _OTHERS))
    with database.reading() as connection:
        sources = archived_sources(connection, site)
    _read_again(database, ontology, site, sources, later)


def _read_again(
    database: Database,
    ontology: Ontology,
    site: str,
    sources: Sequence[str],
    later: BackgroundTasks,
) -> None:
    for number, step in enumerate(reread_steps(database, ontology, site, sources, _AT_ONCE)):
        if number:
            later.add_task(step)
        else:
            step()
