"""A site's stored wrappers of one kind, for templates or for posts, as they are taught."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from gleanery.documents import Document
from gleanery.forums.engines import bound_to
from gleanery.forums.reader import PostReader
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.corrections import (
    Correction,
    ExampleMatch,
    FieldCorrector,
    ForumReader,
    Reader,
    TemplateReader,
    match,
    page_of,
    relearned,
    with_pages,
)
from gleanery.lifecycle.examples import classes_for
from gleanery.lifecycle.forums import ForumWrappers, read_batch
from gleanery.lifecycle.outcome import Notice
from gleanery.lifecycle.repository import Repository, key_of
from gleanery.lifecycle.sites import Site, wrapper_id
from gleanery.lifecycle.upkeep import maintain
from gleanery.ontology import Ontology
from gleanery.records import is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import Taught
from gleanery.wrappers.replay import with_cut


class TaughtSite(ABC):
    reader: Reader

    def __init__(self, name: str, repository: Repository) -> None:
        self.name, self.repository = name, repository

    @property
    @abstractmethod
    def stored(self) -> Sequence[Wrapper]:
        """The newest revisions, with those that were learned for an earlier ontology."""

    @abstractmethod
    def wrapper_for(self, document: Document) -> Wrapper | None: ...

    @abstractmethod
    def bring_up_to_date(
        self, taught: Sequence[Document], pages: Sequence[Document]
    ) -> list[Notice]:
        """Repair the wrappers after a redesign or an edit of the ontology, and say what was done.

        This comes before teaching, which would otherwise lose the earlier examples.
        """

    @abstractmethod
    def afresh(
        self, examples: Sequence[Correction], documents: Sequence[Document]
    ) -> Wrapper | None:
        """The wrapper that the pages would get if the site had none, and only these examples."""

    def is_for(self, example: Correction) -> bool:
        classes = classes_for(example.values, example.cls, self.reader.ontology)
        return any(cls.origin in ("page", "list") for cls in classes)

    def is_like(self, page: Document, wrapper: Wrapper | None) -> bool:
        """Whether the wrapper reads the page; or for None, whether none does."""
        return self.wrapper_for(page) == wrapper

    def match(self, example: Correction) -> ExampleMatch:
        wrapper = self.wrapper_for(example.document)
        records = self.reader.records(wrapper, example.document) if wrapper else []
        return match(example, records, self.reader.ontology)

    def has_lost(self, taught: Taught, example: Correction, pages: Sequence[Document]) -> bool:
        """Whether the page has changed since, and no page gives the property any longer."""
        if taught.copy == key_of(example.document) or not is_filled(taught.typed):
            return False
        if (wrapper := self.wrapper_for(example.document)) is None:
            return False
        documents = with_pages([example], pages)
        records = (record for d in documents for record in self.reader.records(wrapper, d))
        return not any(is_filled(record.get(taught.name)) for record in records)

    def save(
        self, wrapper: Wrapper, old: Wrapper | None, reason: str, pages: Sequence[Document] = ()
    ) -> Wrapper:
        """Save the wrapper as the revision after `old`, or as a new one.

        `pages` are some that it reads, from which its cut is worked out.
        """
        if old is not None and old in self.stored:
            site = old.site and self.name
            wrapper = replace(wrapper, id=old.id, site=site, revision=old.revision + 1, cut=None)
        else:
            id = wrapper_id(self.name, {each.id for each in self.repository.load(self.name)})
            wrapper = replace(wrapper, id=id, site=self.name, revision=1)
            wrapper = replace(wrapper, fingerprint=self.reader.fingerprint)
        if pages and not self.reader.is_forum:
            wrapper = with_cut(wrapper, self.reader.ontology, list(map(copy, pages)))
        self.repository.save(wrapper, reason)
        self._load()
        return wrapper

    @abstractmethod
    def _load(self) -> None: ...


class TemplateSite(TaughtSite):
    def __init__(self, ontology: Ontology, repository: Repository, name: str) -> None:
        super().__init__(name, repository)
        self.reader = TemplateReader(ontology)
        self._load()

    def _load(self) -> None:
        self.site = Site.load(self.name, self.repository, Broadcast(self.reader.ontology))

    @property
    def stored(self) -> Sequence[Wrapper]:
        return [*self.site.wrappers, *self.site.outdated]

    def afresh(
        self, examples: Sequence[Correction], documents: Sequence[Document]
    ) -> Wrapper | None:
        return relearned(self.reader, examples, documents).wrapper

    def wrapper_for(self, document: Document) -> Wrapper | None:
        """The wrapper that reads the page, or that would if a required value were not missing."""
        router = self.site.router
        if not router.wrappers:
            return None
        visit = router.visit(document)
        for verifier in router.verifiers:
            wrapper = verifier.wrapper
            if visit.outcome.wrapper == wrapper.id:
                is_borrowed = wrapper.site not in (None, self.name)
                return None if is_borrowed and visit.is_troubled else wrapper
            if visit.is_stray and wrapper.site == self.name and verifier.replayer.claims(document):
                records = self.reader.records(wrapper, document)
                fields = sum(len(rule.fields) for rule in wrapper.records)
                if records and 2 * len(records[0].evidence) >= fields:
                    return wrapper
        return None

    def bring_up_to_date(
        self, taught: Sequence[Document], pages: Sequence[Document]
    ) -> list[Notice]:
        site, own = self.site, set(map(page_of, taught))
        if not (site.outdated or site.wrappers):
            return []
        visits = [site.router.visit(copy(document)) for document in dict.fromkeys(taught)]
        if not site.outdated and not any(v.is_stray or v.is_troubled for v in visits):
            return []
        visits += [site.router.visit(copy(d)) for d in pages if page_of(d) not in own]
        if not site.outdated and 2 * sum(v.is_stray or v.is_troubled for v in visits) <= len(
            visits
        ):
            return []
        memory = site.memory.of([visit.page for visit in visits], self.repository)
        done = maintain(site, visits, memory, audit=False)
        for wrapper, reason in done.changed:
            self.repository.save(wrapper, reason)
        self._load()
        notices = (notice for visit in done.visits for notice in visit.outcome.notices)
        return [notice for notice in notices if notice.kind != "repair failed"]


class ForumSite(TaughtSite):
    def __init__(self, posts: PostReader, repository: Repository, name: str) -> None:
        super().__init__(name, repository)
        self.reader, self._posts = ForumReader(posts), posts
        self._load()

    def _load(self) -> None:
        self._known = ForumWrappers.load(self.name, self.repository, self._posts)

    @property
    def stored(self) -> Sequence[Wrapper]:
        return self._known.wrappers

    def wrapper_for(self, document: Document) -> Wrapper | None:
        return self._reading(document, self.stored)

    def afresh(
        self, examples: Sequence[Correction], documents: Sequence[Document]
    ) -> Wrapper | None:
        batch = read_batch(
            Broadcast(self._posts), ForumWrappers(self.name, (), frozenset()), documents[:1]
        )
        plain = self._reading(documents[0], [wrapper for wrapper, _ in batch.learned])
        return plain and FieldCorrector(self.reader, examples, (), documents).corrected(plain)

    def _reading(self, document: Document, own: Sequence[Wrapper]) -> Wrapper | None:
        """The wrapper that finds the page's posts: one of `own`, or else its engine's stock one."""
        attempt = self._posts.attempt(document, list(map(self._posts.verifier, own)))
        if attempt.wrapper is None or not attempt.posts:
            return None
        return bound_to(attempt.wrapper, self._posts.cls)

    def bring_up_to_date(
        self, taught: Sequence[Document], pages: Sequence[Document]
    ) -> list[Notice]:
        batch = read_batch(Broadcast(self._posts), self._known, [*map(copy, dict.fromkeys(taught))])
        for wrapper, reason in batch.learned:
            self.repository.save(wrapper, reason)
        self._load()
        return [Notice("learned", wrapper.id, reason) for wrapper, reason in batch.learned]


def sites_of(ontology: Ontology, repository: Repository, name: str) -> Iterator[TaughtSite]:
    if any(cls.origin in ("page", "list") for cls in ontology.concrete):
        yield TemplateSite(ontology, repository, name)
    for cls in ontology.concrete:
        if cls.origin == "forum":
            yield ForumSite(PostReader(ontology, cls), repository, name)
