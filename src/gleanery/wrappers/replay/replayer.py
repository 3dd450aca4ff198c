"""Replaying a wrapper: the only way that a page of a template becomes records."""

import os
from collections.abc import Iterator

from gleanery.documents import Document
from gleanery.ontology import Ontology
from gleanery.records import Record
from gleanery.wrappers.digests import digest_of
from gleanery.wrappers.locate import Page
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.positional import CompiledBody
from gleanery.wrappers.replay.guard import Guard
from gleanery.wrappers.replay.slices import sliced
from gleanery.wrappers.replay.urls import UrlFilter
from gleanery.wrappers.rules import (
    CompiledField,
    CompiledRule,
    Draft,
    Replay,
    Sighting,
    class_named,
)


class Replayer:
    """A wrapper, compiled against an ontology. A bind to nothing is a `WrapperError`."""

    def __init__(self, wrapper: Wrapper, ontology: Ontology) -> None:
        self.wrapper = wrapper
        fixed = {lesson.name for lesson in wrapper.taught}
        if wrapper.pinned:
            fixed.update(spec.name for rule in wrapper.records for spec in rule.fields)
        self.rules = [
            CompiledRule(rule, ontology, class_named(rule.name, ontology, rule.place), fixed)
            for rule in wrapper.records
        ]
        self._body = CompiledBody(wrapper.body, ontology, wrapper.id) if wrapper.body else None
        self.classes = {rule.cls.name for rule in self.rules}
        """Those that it can give records of."""
        self.classes |= self._body.classes if self._body else set()
        self._urls = UrlFilter(wrapper.resources)
        cut = wrapper.cut
        is_current = cut and not wrapper.body and cut.digest == digest_of(wrapper)
        self._landmarks = cut.landmarks if cut and is_current else None
        self._guards = [Guard(rule) for rule in self.rules] if is_current else []

    def claims(self, document: Document) -> bool:
        """Whether the page's address, or its path if it has none, fits the wrapper's patterns."""
        is_nameless = document.source == "-" and not document.url
        return is_nameless or self._urls.matches(*_names_of(document))

    def admits(self, document: Document) -> bool:
        """Whether the page may be tried. A learned wrapper's marks overrule its patterns."""
        if self.wrapper.fingerprint and self.wrapper.marks:
            return not any(map(self._urls.excludes, _names_of(document)))
        return self.claims(document)

    def fits(self, page: Page) -> bool:
        """Whether the page has at least half of the template's marks."""
        lacking = (len(self.wrapper.marks) + 1) // 2
        for mark in self.wrapper.marks:
            lacking -= page.root.css_first(mark) is not None
            if not lacking:
                break
        return not lacking

    def replay(self, document: Document, *, whole: bool = False) -> Replay | None:
        """What the wrapper reads, or None if the page is not of its template.

        Unless `whole` is asked for, the wrapper's cut is tried first. Whatever it cannot vouch
        for is read again from the whole page.
        """
        if not whole and (replay := self._short_cut(document)):
            return replay
        page = Page.whole(document)
        return self._read(page) if self.fits(page) else None

    def on(self, page: Page) -> Replay:
        """What the wrapper reads from the page, whatever its marks."""
        return self._read(page) or Replay(page, [])

    def records(self, page: Page) -> list[Record]:
        return self.on(page).records()

    def spare(self, replay: Replay, draft: Draft, name: str) -> Sighting | None:
        """What a field's spare sees. It may lie outside the cut."""
        field = self._field(draft, name)
        page = draft.page if draft.rule.data else replay.page
        seen = draft.sightings.get(name)
        return field.spare.look(page, draft.roots, seen) if field and field.spare else None

    def use_spare(self, replay: Replay, draft: Draft, name: str) -> bool:
        """Give the field its spare's value, and return whether there was one."""
        field, sighting = self._field(draft, name), self.spare(replay, draft, name)
        if field is None or sighting is None or not sighting.reads:
            return False
        draft.clear(name)
        field.put(draft, sighting, str(sighting.find))
        return True

    def _read(self, page: Page) -> Replay | None:
        drafts = self._body.drafts(page) if self._body else []
        if drafts is None:
            return None
        for rule in self.rules:
            drafts += rule.drafts(page, [page.root])
        return Replay(page, drafts)

    def _short_cut(self, document: Document) -> Replay | None:
        cut = None if self._landmarks is None else sliced(document, self._landmarks)
        if cut is None or not self.fits(cut.page):
            return None
        drafts: list[Draft] = []
        for rule, guard in zip(self.rules, self._guards, strict=True):
            found = rule.drafts(cut.page, [cut.page.root])
            if not found or not guard.trusts(found, cut):
                return None
            drafts += found
        return Replay(cut.page, drafts)

    def _field(self, draft: Draft, name: str) -> CompiledField | None:
        rules = _with_parts([*self.rules, *(self._body.rules if self._body else ())])
        return next((rule.fields.get(name) for rule in rules if rule.rule is draft.rule), None)


def _names_of(document: Document) -> tuple[str, ...]:
    """The names of the page that a pattern is tried on.

    A pattern may name just the file, or start at a folder that the path was given without.
    """
    if document.url:
        return (document.url,)
    path = document.source.replace(os.sep, "/")
    return f"/{path.lstrip('/')}", path, path.rpartition("/")[2]


def _with_parts(rules: list[CompiledRule]) -> Iterator[CompiledRule]:
    for rule in rules:
        yield rule
        yield from _with_parts([part for _, part in rule.parts])
