"""Completing a wrapper from the pages that it reads: profiles, marks, URL patterns and the cut."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from gleanery.documents import Document
from gleanery.lifecycle.columns import Column
from gleanery.ontology import Ontology
from gleanery.wrappers.digests import digest_of_finds, is_edited
from gleanery.wrappers.locate import usual_row
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.profiles import ENOUGH, Profile, profile_of
from gleanery.wrappers.replay import generalise
from gleanery.wrappers.verify import UNUSUAL, Key, strangeness

_MAX_MARKS = 6
_RELIABLE = 0.9  # a spare that agrees less often than this would raise false alarms


def profiled(
    wrapper: Wrapper, documents: Sequence[Document], ontology: Ontology, but: Collection[Key] = ()
) -> Wrapper:
    """The wrapper with each field's profile taken from these pages, except the fields in `but`."""
    rules = []
    for rule in wrapper.records:
        fields = (
            field if (rule.name, field.name) in but else _profiled(field, rule, documents, ontology)
            for field in rule.fields
        )
        rules.append(replace(rule, fields=tuple(fields)))
    return replace(wrapper, records=tuple(rules))


def _profiled(
    field: Field, rule: RecordRule, documents: Sequence[Document], ontology: Ontology
) -> Field:
    if is_edited(field) or not field.finds:
        return field
    column = Column.of(field, rule, documents, ontology)
    profile = profile_of([(read.text, read.reading) for read in column.firsts])
    if profile and ontology.classes[rule.name].properties[field.name].type == "image":
        profile = replace(profile, shapes=())  # a picture's name is whatever it was uploaded as
    if (old := field.profile) is not None:
        is_unchanged = strangeness(old, column.firsts) < UNUSUAL
        if profile is None or profile.values < (
            old.values if is_unchanged else min(ENOUGH, old.values)
        ):
            profile = old
        profile = replace(profile, rivals=old.rivals)
    if profile is not None:
        profile = _with_row(profile, field, column)
    spare = field.spare
    if spare and spare.label and column.is_constant:
        spare = None  # any menu that has this one value would agree with it
    if spare is not None:
        other = Column.of(replace(field, finds=(spare,)), rule, documents, ontology)
        if (agreement := other.agreement(column)) is not None and agreement < _RELIABLE:
            spare = None
    return replace(
        field,
        spare=spare,
        filled=int(100 * column.filled) / 100 if column.reads else field.filled,
        profile=profile and replace(profile, digest=digest_of_finds(field)),
    )


def _with_row(profile: Profile, field: Field, column: Column) -> Profile:
    """The profile with the row that the field usually stands in.

    A few pages cannot show that a row is constant, so with few the old profile's row is kept.
    """
    old = field.profile
    if row := usual_row(list(column.rows.values())):
        return replace(profile, row=row.looks, position=row.place)
    if old and old.digest and len(column.reads) < old.values:
        return replace(profile, row=old.row, position=old.position)
    return replace(profile, row=(), position=0)


def told_apart(wrapper: Wrapper, own: Sequence[Document], others: Sequence[Document]) -> Wrapper:
    """The wrapper with the marks and URL patterns that tell its pages from the site's others."""
    found = {
        mark: sum(other.tree.css_first(mark) is not None for other in others)
        for mark in wrapper.marks
    }
    marks = [mark for mark in wrapper.marks if not found[mark]] or wrapper.marks
    resources = generalise(map(_address, own), map(_address, others))
    return replace(wrapper, marks=tuple(marks[:_MAX_MARKS]), resources=resources)


def with_fields(wrapper: Wrapper, fields: Mapping[Key, Field]) -> Wrapper:
    """The wrapper with these fields in place of their namesakes, or added."""

    def changed(rule: RecordRule) -> RecordRule:
        specs = {spec.name: spec for spec in rule.fields}
        specs |= {name: spec for (kind, name), spec in fields.items() if kind == rule.name}
        return replace(rule, fields=tuple(specs.values()))

    return replace(wrapper, records=tuple(map(changed, wrapper.records)))


def with_edits(
    old: Wrapper, new: Wrapper, documents: Sequence[Document], ontology: Ontology
) -> Wrapper:
    """The new wrapper with the fields that a person edited in the old, where they still read."""
    rules = {rule.name: rule for rule in new.records}
    edited = {
        (rule.name, spec.name): spec
        for rule in old.records
        for spec in rule.fields
        if is_edited(spec)
        and rule.name in rules
        and spec.name in ontology.classes[rule.name].properties
        and Column.of(spec, rules[rule.name], documents, ontology).reads
    }
    return with_fields(new, edited)


def _address(document: Document) -> str:
    """The page's URL, or only the name of a saved page's file, since its folder may be moved."""
    return document.url or f"/{PurePath(document.source).name}"
