"""From examples, a site's wrappers and some of its pages to the wrappers' next revisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gleanery.documents import Document
from gleanery.lifecycle.corrections import (
    Correction,
    as_json,
    clashes,
    complaints,
    given_in,
    head_of,
    holding,
    quoted,
    relearned,
)
from gleanery.lifecycle.examples import classes_for
from gleanery.lifecycle.outcome import Notice
from gleanery.lifecycle.repository import Repository, copies_for, key_of, packed
from gleanery.lifecycle.teaching.revision import Revision, next_revision
from gleanery.lifecycle.teaching.sites import TaughtSite, sites_of
from gleanery.ontology import Ontology
from gleanery.records import is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import Taught


@dataclass
class Teaching:
    notices: list[Notice] = field(default_factory=list)
    """What was done to the wrappers; nothing if they held the examples already."""
    faults: list[str] = field(default_factory=list)
    """The values that were not used as they were given, each with its line and the cause."""


def teach(
    ontology: Ontology,
    repository: Repository,
    site: str,
    examples: Sequence[Correction],
    pages: Sequence[Document] = (),
) -> Teaching:
    """Revise the site's wrappers in the repository so that they give the examples' values, and keep
    the examples with them. `pages` are others of the site, to learn from."""
    teaching, waiting = Teaching(), [example for example in examples if example.values]
    for kept in sites_of(ontology, repository, site):
        own = [e for e in waiting if e.document.has_tree and kept.is_for(e)]
        waiting = [example for example in waiting if example not in own]
        if own := _news(own, kept, pages):
            teaching.notices += kept.bring_up_to_date([e.document for e in own], pages)
            _Teacher(kept, pages, teaching).teach(own)
    cause = "only the records of pages, lists and forums can be taught"
    teaching.faults += [f"{head_of(example)}{cause}" for example in waiting]
    return teaching


def _news(
    examples: Sequence[Correction], site: TaughtSite, pages: Sequence[Document]
) -> list[Correction]:
    """The examples that the wrappers do not hold yet, each once.

    A value that they hold may since have changed on its page, and must then teach nothing.
    """
    taught = [each for wrapper in site.stored for each in wrapper.taught]
    is_listing = any(rule.repeats for wrapper in site.stored for rule in wrapper.records)
    found: dict[tuple[Document, str], Correction] = {}
    for example in examples:
        copy = key_of(example.document)
        here = [t for t in taught if example.page == t.page or copy == t.copy]
        if is_listing:  # another entry of the page may have been taught the same value
            named = (t for t in here if t.name in example.values and t.example is not None)
            others = {t.example for t in named if not _is_same(t, example)}
            here = [t for t in here if t.example not in others]
        held = {
            t.name for t in here if _is_same(t, example) and not site.has_lost(t, example, pages)
        }
        if held != example.values.keys():
            changed = held & set(site.match(example).missed()) if held else ()
            found.setdefault((example.document, as_json(example.values)), example.without(changed))
    return list(found.values())


def _is_same(taught: Taught, example: Correction) -> bool:
    if taught.name not in example.values:
        return False
    is_there = example.places.get(taught.name) in (None, taught.node)
    value = example.values[taught.name]
    return is_there and (value == given_in(taught) or value == taught.typed)


class _Teacher:
    def __init__(self, site: TaughtSite, pages: Sequence[Document], teaching: Teaching) -> None:
        self._site, self._pages, self._teaching = site, pages, teaching

    def teach(self, examples: list[Correction]) -> None:
        """Teach the examples, in one revision for each template that their pages have."""
        site, waiting = self._site, self._agreeing(examples)
        while waiting:
            old = site.wrapper_for(waiting[0].document)
            new = [e for e in waiting if site.wrapper_for(e.document) == old]
            pages = [page for page in self._pages if site.is_like(page, old)]
            if old is not None and old.body is not None:
                cause = f"{old.id} is an <htmlbody> pattern, which cannot be taught; edit it"
                self._teaching.faults += [f"{head_of(example)}{cause}" for example in new]
            else:
                kept = (
                    holding(old, site.reader, copies_for([old], site.repository), pages)
                    if old
                    else []
                )
                revision = next_revision(site.reader, old, new, kept, pages)
                new = [e for e in new if revision.is_for_all or e.document in revision.documents]
                self._keep(revision, old, new, kept)
            waiting = [example for example in waiting if example not in new]

    def _agreeing(self, examples: list[Correction]) -> list[Correction]:
        """The examples, less the values on which two differ for a page about one thing."""
        dropped: dict[Correction, set[str]] = {example: set() for example in examples}
        lists: dict[Document, bool] = {}
        for one, other, names in clashes(examples):
            if one.document not in lists:
                lists[one.document] = self._is_list(
                    [e for e in examples if e.document is one.document]
                )
            for name in () if lists[one.document] else names:
                dropped[one].add(name)
                dropped[other].add(name)
                self._teaching.faults.append(
                    f"{head_of(other)}{name}: {quoted(other.values[name])} contradicts "
                    f"{quoted(one.values[name])} in {one.origin}, and the page has one record; "
                    "neither is used until one is removed"
                )
        return [rest for e in examples if (rest := e.without(dropped[e])).values]

    def _is_list(self, examples: Sequence[Correction]) -> bool:
        """Whether the page is read as a list, or has one whose entries have their names."""
        reader, document = self._site.reader, examples[0].document
        wrapper = self._site.wrapper_for(document) or relearned(reader, [], [document]).wrapper
        if wrapper is None or any(rule.repeats for rule in wrapper.records):
            return True
        cls = classes_for(examples[0].values, examples[0].cls, reader.ontology)[0]
        naming = [n for n, prop in cls.properties.items() if prop.type in ("title", "text", "url")]
        given = (
            {as_json(e.values[n]) for e in examples if is_filled(e.values.get(n))} for n in naming
        )
        if all(len(values) < 2 for values in given):
            return False
        listed = relearned(reader, examples, [document]).wrapper
        found = reader.matches(listed, examples) if listed else []
        records = {id(each.record) for each in found if 2 * len(each.missed()) < len(each.likeness)}
        return len(records) > 1

    def _keep(
        self,
        revision: Revision,
        old: Wrapper | None,
        new: Sequence[Correction],
        kept: Sequence[Correction],
    ) -> None:
        site, reader, faults = self._site, self._site.reader, self._teaching.faults
        if (wrapper := revision.wrapper) is None:
            faults += [f"{head_of(e)}it gives no record even so: {revision.objection}" for e in new]
        taught: list[Taught] = []
        for example, found in zip(new, reader.matches(wrapper or _NOTHING, new), strict=True):
            faults += complaints(example, found, new, reader.ontology)
            if found.record and (used := example.without(found.missed())).values:
                taught += used.to_taught(found.record)
                site.repository.save_copy(key_of(example.document), packed(example.document))
        if wrapper is None or not taught:
            return
        is_revision = old is not None and revision.remainder is None
        earlier = self._still_true(old, wrapper, kept, taught) if old and is_revision else []
        if is_revision and wrapper == old and _says(earlier + taught) == _says(wrapper.taught):
            return
        names = ", ".join(dict.fromkeys(each.name for each in taught))
        reason = f"{names} taught on {', '.join(list(dict.fromkeys(t.page for t in taught))[:3])}"
        if old is not None and revision.remainder not in (None, old):
            site.save(revision.remainder, old, f"{reason}, which it now leaves to another wrapper")
        wrapper = replace(wrapper, taught=(*earlier, *taught))
        saved = site.save(wrapper, old if is_revision else None, reason, revision.documents)
        self._teaching.notices.append(Notice("taught", saved.id, reason))

    def _still_true(
        self, old: Wrapper, new: Wrapper, kept: Sequence[Correction], taught: Sequence[Taught]
    ) -> list[Taught]:
        """The earlier values, without those that the new ones repeat or overrule."""
        reader, overruled = self._site.reader, set[Taught]()
        pairs = zip(reader.matches(old, kept), reader.matches(new, kept), strict=True)
        for example, (before, after) in zip(kept, pairs, strict=True):
            if names := [name for name in after.missed() if name not in before.missed()]:
                overruled.update(each for each in example.kept if each.name in names)
                message = f"{example.origin} is overruled for {', '.join(names)}"
                self._teaching.notices.append(Notice("overruled", old.id, message))
        is_list = any(rule.repeats for rule in new.records)

        def is_repeated(one: Taught, other: Taught) -> bool:
            is_same = one.example == other.example or (one.copy == other.copy and not is_list)
            return one.name == other.name and is_same

        return [
            each
            for each in old.taught
            if each not in overruled and not any(is_repeated(each, other) for other in taught)
        ]


_NOTHING = Wrapper("", ())


def _says(taught: Sequence[Taught]) -> set[tuple[str, str, str, int | None]]:
    return {(each.page, each.name, each.value, each.node) for each in taught}
