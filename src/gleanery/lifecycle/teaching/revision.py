"""The least change to a wrapper by which it gives some examples' values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gleanery.documents import Document
from gleanery.learning.learn import Lesson
from gleanery.lifecycle.completion import profiled, told_apart, with_edits
from gleanery.lifecycle.corrections import Correction, FieldCorrector, Reader, relearned, with_pages
from gleanery.records import is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import ENOUGH
from gleanery.wrappers.replay import Replayer

_STUDIED = 16  # pages; the examples on any others are only held against what is learned
_NOT_ALWAYS = 0.5  # how often a field counts as filled when too few records were at hand to tell


@dataclass(frozen=True)
class Revision:
    wrapper: Wrapper | None
    documents: Sequence[Document]
    """The pages that it was learned from, which are of one template."""
    objection: str = ""
    is_for_all: bool = False
    """Whether it also covers the examples on pages outside `documents`, as the old one did."""
    remainder: Wrapper | None = None
    """The old wrapper, if it stays for its other pages, and the new one stands beside it."""


def next_revision(
    reader: Reader,
    old: Wrapper | None,
    new: Sequence[Correction],
    kept: Sequence[Correction],
    pages: Sequence[Document],
) -> Revision:
    """The wrapper that gives the `new` examples, with the least change from `old`.

    Only fields change if the examples are about the wrapper's records. If they are about another
    list, or there is no wrapper, the template is learned anew with them.
    """
    if old is not None:
        found = dict(zip(new, reader.matches(old, new), strict=True))
        new = sorted(new, key=lambda example: not found[example].missed())
    documents = with_pages([*new, *kept], pages)[:_STUDIED]
    if old is None:
        return _first(reader, new, documents)
    fields = FieldCorrector(reader, new, kept, documents)
    inner = fields.corrected(old)
    missed = int(reader.misses(inner, new))
    is_known = _is_known(reader, old, new)
    if reader.is_forum or (is_known and not missed):
        return Revision(_profiled(reader, inner, old, documents), documents, is_for_all=True)
    lesson = relearned(reader, [*new, *kept], documents)
    if kept and (
        lesson.wrapper is None or int(reader.misses(lesson.wrapper, new)) >= max(1, missed)
    ):
        lesson = relearned(reader, new, documents)
    if (outer := lesson.wrapper) is not None:
        counts = {len(reader.records(each, documents[0])) for each in (inner, outer)}
        if int(reader.misses(outer, new)) < missed + (len(counts) > 1 and not is_known):
            return _in_place_of(reader, old, lesson, new, documents)
    return Revision(_profiled(reader, inner, old, documents), documents, is_for_all=True)


def _first(reader: Reader, new: Sequence[Correction], documents: Sequence[Document]) -> Revision:
    lesson = relearned(reader, new, documents)
    if lesson.wrapper is None:
        return Revision(None, lesson.documents, lesson.objection)
    own = [example for example in new if example.document in lesson.documents]
    wrapper = _completed(reader, lesson, own, documents)
    # A value that no find reaches must not cost its property the place that it would have had.
    pinned = {c.target.prop.name for p in lesson.proposals for c in p.choices if c.is_taught}
    if lost := pinned - {spec.name for rule in wrapper.records for spec in rule.fields}:
        rest = [left for example in own if (left := example.without(lost)).values]
        if (again := relearned(reader, rest, lesson.documents)).wrapper:
            wrapper = _completed(reader, again, rest, documents)
    return Revision(wrapper, lesson.documents)


def _completed(
    reader: Reader, lesson: Lesson, own: Sequence[Correction], documents: Sequence[Document]
) -> Wrapper:
    """The lesson's wrapper with marks and profiles, corrected for any examples that it misses."""
    assert lesson.wrapper is not None
    wrapper = replace(lesson.wrapper, sampled=len(lesson.documents))
    if reader.misses(wrapper, own):
        corrected = FieldCorrector(reader, own, (), lesson.documents).corrected(wrapper)
        wrapper = min(wrapper, corrected, key=lambda each: reader.misses(each, own))
    others = [document for document in documents if document not in lesson.documents]
    wrapper = told_apart(wrapper, lesson.documents, others)
    return profiled(wrapper, lesson.documents, reader.ontology)


def _in_place_of(
    reader: Reader,
    old: Wrapper,
    lesson: Lesson,
    new: Sequence[Correction],
    documents: Sequence[Document],
) -> Revision:
    own = [example for example in new if example.document in lesson.documents]
    wrapper = _completed(reader, lesson, own, documents)
    others = [d for d in documents if d not in lesson.documents]
    if others and not old.pinned:
        return Revision(
            wrapper, lesson.documents, remainder=told_apart(old, others, lesson.documents)
        )
    if others or not Replayer(old, reader.ontology).claims(documents[0]):
        return Revision(wrapper, lesson.documents, remainder=old)
    edited = with_edits(old, wrapper, lesson.documents, reader.ontology)
    wrapper = min(edited, wrapper, key=lambda each: reader.misses(each, own))
    return Revision(replace(wrapper, pinned=old.pinned, output=old.output), lesson.documents)


def _is_known(reader: Reader, wrapper: Wrapper, examples: Sequence[Correction]) -> bool:
    """Whether each example is a lone value, or a record of which half is read already."""
    for example, found in zip(examples, reader.matches(wrapper, examples), strict=True):
        given = {name for name, value in example.values.items() if is_filled(value)}
        if len(given) > 1 and 2 * len(given.intersection(found.missed())) > len(given):
            return False
    return True


def _profiled(reader: Reader, new: Wrapper, old: Wrapper, documents: Sequence[Document]) -> Wrapper:
    """The new wrapper with fresh profiles for only those fields whose finds have changed."""
    if reader.is_forum:
        return new
    before = {(rule.name, spec.name): spec for rule in old.records for spec in rule.fields}
    after = {(rule.name, spec.name): spec for rule in new.records for spec in rule.fields}
    same = {key for key, spec in after.items() if key in before and before[key].finds == spec.finds}
    new = profiled(new, documents, reader.ontology, same)
    if sum(len(reader.records(new, d)) for d in documents) >= min(ENOUGH, old.sampled or 0):
        return new
    usual = {key: spec.filled for key, spec in before.items()}
    rules = []
    for rule in new.records:
        fields = (
            spec if key in same else replace(spec, filled=usual.get(key) or _NOT_ALWAYS)
            for spec in rule.fields
            for key in [(rule.name, spec.name)]
        )
        rules.append(replace(rule, fields=tuple(fields)))
    return replace(new, records=tuple(rules))
