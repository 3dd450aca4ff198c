"""Teaching on archived pages, and bringing the stored records into line with what was taught."""

from collections.abc import Sequence
from dataclasses import dataclass

from starlette.background import BackgroundTasks

from gleanery.advice import node_at
from gleanery.crawler import archived_sample, rereadings
from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.forums.pseudonyms import KEEPS_NAMES
from gleanery.learning.examples import layout_of
from gleanery.lifecycle.examples.corrections import Correction
from gleanery.lifecycle.examples.teach import teach
from gleanery.lifecycle.examples.undo import corrections_in, undo
from gleanery.lifecycle.repository import MemoryRepository
from gleanery.ontology import Class, Ontology
from gleanery.pipeline import Pipeline
from gleanery.pipeline.checks import read_as_stored
from gleanery.records import Record, Value
from gleanery.store.db import Database
from gleanery.store.records import alias_store_for, archived_sources, load_pages, page_id
from gleanery.store.reports import crawled_with, wrapper_revisions
from gleanery.store.wrappers import DatabaseRepository
from gleanery.web.services.archive import copy_of
from gleanery.web.services.ontologies import named, stored_texts

_OTHERS = 20
"""Pages to learn from and to show the effect on, besides the one pointed at."""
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
class Pupil:
    """An archived page, with the ontology and the wrapper that read it."""

    database: Database
    page: Document
    ontology: Ontology
    wrapper: str | None

    @classmethod
    def at(cls, database: Database, source: str) -> "Pupil":
        page = copy_of(database, source)
        with database.reading() as connection:
            wrapper = load_pages(connection, [page_id(source)])[page_id(source)].wrapper
            revisions = wrapper_revisions(connection, page.site)
            crawled = crawled_with(connection, page.site)
        own = [revision for revision in revisions if revision["id"] == wrapper] or revisions
        name = own[-1]["ontology"] if own else crawled or next(iter(stored_texts(database)))
        pupil = cls(database, page, named(database, name), wrapper)
        if not page.has_tree or not pupil.properties:
            raise UsageError(
                f"{source} cannot be taught: that needs a page or a reply, and an ontology with "
                "a class that is read from a page, a list or a forum"
            )
        if alias_store_for(database, [pupil.ontology], asked=False):
            raise UsageError(KEEPS_NAMES)
        return pupil

    @property
    def properties(self) -> list[str]:
        return list(dict.fromkeys(name for cls in self._classes for name in cls.properties))

    @property
    def _classes(self) -> list[Class]:
        return [cls for cls in self.ontology.concrete if cls.origin in ("page", "list", "forum")]

    def records(self) -> list[Record]:
        """What the page gives now. Looking at it leaves no wrapper behind."""
        outcomes = Pipeline(self.ontology, self._scratch()).run([self.page])
        return [record for outcome in outcomes for record in outcome.records]

    def preview(self, name: str, text: str, at: int | None = None) -> Preview:
        """`at` is the number of the text that was clicked in the page's copy."""
        page, site, repository = self.page, self.page.site, self._scratch()
        if not (kinds := [cls.name for cls in self._classes if name in cls.properties]):
            way_out = suggestion(name, self.properties)
            raise UsageError(f"the ontology has no property {name!r}; {way_out}")
        sample = archived_sample(self.database, site, _OTHERS, self.wrapper)
        pages = [page, *(other for other in sample if other.source != page.source)]
        before = read_as_stored(self.ontology, repository, site, pages)
        kind = next((r["@type"] for r in before[0].records if r["@type"] in kinds), kinds[0])
        node = None if at is None else node_at(page, at)
        place = None if node is None else layout_of(page).number_of(node)
        example = Correction(
            page, {name: text.strip()}, kind, places={} if place is None else {name: place}
        )
        teaching = teach(self.ontology, repository, site, [example], pages[1:])
        if teaching.faults and not any(notice.kind == "taught" for notice in teaching.notices):
            raise UsageError(teaching.faults[0])
        effects = [
            Effect(old.source, *([r[name] for r in o.records if name in r] for o in (old, new)))
            for old, new in zip(
                before, read_as_stored(self.ontology, repository, site, pages), strict=True
            )
        ]
        return Preview(repository, effects)

    def save(self, preview: Preview, later: BackgroundTasks) -> None:
        preview.repository.flush()
        with self.database.reading() as connection:
            others = archived_sources(connection, self.page.site, wrapper=self.wrapper)
        sources = list(dict.fromkeys([self.page.source, *others]))
        _read_again(self.database, self.ontology, self.page.site, sources, later)

    def _scratch(self) -> MemoryRepository:
        return MemoryRepository(DatabaseRepository(self.database, self.ontology))


def corrections_of(database: Database, site: str) -> list[dict[str, Value]]:
    """Those that the site's wrappers keep, each with the name of its `ontology`."""
    with database.reading() as connection:
        revisions = wrapper_revisions(connection, site)
    names = dict.fromkeys(each["ontology"] for each in revisions if "<taught " in each["wdml"])
    return [
        correction | {"ontology": name}
        for name in names
        for correction in corrections_in(
            DatabaseRepository(database, named(database, name)), [site]
        )
    ]


def undo_correction(
    database: Database, name: str, site: str, id: str, later: BackgroundTasks
) -> None:
    ontology = named(database, name)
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
    for number, step in enumerate(rereadings(database, ontology, site, sources, _AT_ONCE)):
        if number:
            later.add_task(step)
        else:
            step()
