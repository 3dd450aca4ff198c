"""Teaching on archived pages, and bringing the stored records into line with what was taught."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.background import BackgroundTasks

from gleanery.documents import Document
from gleanery.errors import UsageError
from gleanery.lifecycle.examples.teach import Preview, teach
from gleanery.ontology import Ontology
from gleanery.pipeline import Pipeline
from gleanery.pipeline.outcome import Status
from gleanery.records import Record
from gleanery.store.database import Database
from gleanery.store.pages import archived_sources, load_pages, page_id
from gleanery.store.shelf import DatabaseShelf
from gleanery.store.sites import wrapper_revisions
from gleanery.store.writer import Writer
from gleanery.web.copies import copies_of, copy_of, sample_of
from gleanery.web.ontologies import named, stored_texts

_OTHERS = 20
"""Pages to learn from and to show the effect on, besides the one pointed at."""
_AT_ONCE = 100
"""Pages read again before the reply is sent, and in each transaction after it."""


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
        own = [revision for revision in revisions if revision["id"] == wrapper] or revisions
        name = own[-1]["ontology"] if own else next(iter(stored_texts(database)))
        pupil = cls(database, page, named(database, name), wrapper)
        if not page.has_tree or not pupil.properties:
            raise UsageError(
                f"{source} cannot be taught: that needs a page or a reply, and an ontology with "
                "a class that is read from a page or a list"
            )
        return pupil

    @property
    def properties(self) -> list[str]:
        classes = (cls for cls in self.ontology.concrete if cls.origin in ("page", "list"))
        return list(dict.fromkeys(name for cls in classes for name in cls.properties))

    def records(self) -> list[Record]:
        """What the page gives now."""
        outcomes = Pipeline(self.ontology, _Unchanging(self.database, self.ontology)).run(
            [self.page]
        )
        return [record for outcome in outcomes for record in outcome.records]

    def preview(self, name: str, text: str) -> Preview:
        sample = sample_of(self.database, self.page.site, _OTHERS, self.wrapper)
        others = [other for other in sample if other.source != self.page.source]
        shelf = DatabaseShelf(self.database, self.ontology)
        return teach(self.ontology, shelf, self.page, name, text, others)

    def save(self, preview: Preview, later: BackgroundTasks) -> None:
        writer = Writer(self.database, self.ontology)
        writer.shelf.save(preview.wrapper, preview.reason)
        with self.database.reading() as connection:
            others = archived_sources(connection, self.page.site, wrapper=self.wrapper)
        sources = list(dict.fromkeys([self.page.source, *others]))
        pipeline, run = Pipeline(self.ontology, writer.shelf), time.time()

        def read_again(some: Sequence[str], is_last: bool) -> None:
            outcomes = pipeline.run(copies_of(self.database, some))
            read = [outcome for outcome in outcomes if outcome.status == Status.READ]
            with self.database.transaction() as connection:
                writer.add(connection, read, at=time.time(), run=run, reread=True)
                if is_last:
                    writer.settle(connection, [self.page.site], at=time.time(), run=run)

        read_again(sources[:_AT_ONCE], len(sources) <= _AT_ONCE)
        for start in range(_AT_ONCE, len(sources), _AT_ONCE):
            end = start + _AT_ONCE
            later.add_task(read_again, sources[start:end], len(sources) <= end)


class _Unchanging(DatabaseShelf):
    """Looking at a page must not leave a wrapper behind."""

    def save(self, wrapper: object, reason: str) -> None:
        pass
