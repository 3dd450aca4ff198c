"""Learning a template anew, within what its examples allow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gleanery.documents import Document
from gleanery.learning.alternatives import with_rivals
from gleanery.learning.learn import Lesson, learn, learn_within, learned_classes
from gleanery.lifecycle.completion import profiled
from gleanery.lifecycle.corrections.correction import Correction, kept_by, page_of
from gleanery.lifecycle.corrections.readers import Reader
from gleanery.lifecycle.routing import SAMPLE
from gleanery.ontology import Class, Ontology
from gleanery.records import properties_of
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field, RecordRule, Wrapper


def with_pages(examples: Sequence[Correction], pages: Sequence[Document]) -> list[Document]:
    """The examples' pages, and as many of the others as a study takes."""
    own = list(dict.fromkeys(example.document for example in examples))
    taken = {document.source for document in own} | {e.page for e in examples if e.kept}
    others = [d for d in pages if taken.isdisjoint((d.source, page_of(d)))]
    room = max(2, SAMPLE - len(own))
    return [*own, *others[:: max(1, len(others) // room)][:room]]


def holding(
    wrapper: Wrapper, reader: Reader, copies: Mapping[str, bytes], pages: Sequence[Document] = ()
) -> list[Correction]:
    """The wrapper's examples, except those on pages from before a redesign that it cannot read."""
    kept = kept_by(wrapper, reader.ontology, copies, pages)
    return [example for example in kept if reader.records(wrapper, example.document)]


def relearned(
    reader: Reader, examples: Sequence[Correction], documents: Sequence[Document]
) -> Lesson:
    """What is learned, with the examples, for the template of the first page.

    If the examples are entries of two different lists, the wrapper reads both.
    """
    lesson = _lesson(reader, examples, documents)
    own = [example for example in examples if example.document in lesson.documents]
    if (wrapper := lesson.wrapper) is None or len(own) < 2:
        return lesson
    matches = zip(own, reader.matches(wrapper, own), strict=True)
    apart = [e for e, found in matches if 2 * len(found.missed()) > len(e.values) and not e.soft]
    if 0 < len(apart) < len(own) and (other := _lesson(reader, apart, lesson.documents).wrapper):
        for both in _united(wrapper, other):
            if all(_reads_as(both, (wrapper, other), d, reader) for d in lesson.documents):
                return replace(lesson, wrapper=both)
    return lesson


def adapted(wrapper: Wrapper, ontology: Ontology, fingerprint: str) -> Wrapper:
    """The wrapper without what an edited ontology no longer has."""
    rules = (_adapted(r, cls, ontology) for r in wrapper.records if (cls := _heir(r, ontology)))
    return replace(wrapper, records=tuple(rules), fingerprint=fingerprint, cut=None)


def renewed(
    old: Wrapper, reader: Reader, copies: Mapping[str, bytes], pages: Sequence[Document]
) -> Wrapper | None:
    """A taught wrapper for an edited ontology; None if that has none of its classes.

    Its records and the fields that people settled stay, and the others are learned again.
    """
    ontology = reader.ontology
    if not (wrapper := adapted(old, ontology, reader.fingerprint)).records:
        return None
    pages = [page for page in pages if reader.records(wrapper, page)]
    examples = holding(wrapper, reader, copies, pages)
    if not (documents := with_pages(examples, pages)):
        return replace(wrapper, sampled=1)
    rules = [_renewed(rule, wrapper, reader, examples, documents) for rule in wrapper.records]
    if not reader.is_forum and len(learned_classes(ontology)) > len(rules):
        new = _lesson(reader, examples, documents).wrapper
        rules += [r for r in (new.records if new else ()) if all(r.name != o.name for o in rules)]
    wrapper = replace(wrapper, records=tuple(rules), sampled=len(documents))
    return wrapper if reader.is_forum else profiled(wrapper, documents, ontology)


def _renewed(
    rule: RecordRule,
    wrapper: Wrapper,
    reader: Reader,
    examples: Sequence[Correction],
    documents: Sequence[Document],
) -> RecordRule:
    cls, taught = reader.ontology.classes[rule.name], {each.name for each in wrapper.taught}
    kept = {f.name: f for f in rule.fields if reader.is_forum or f.name in taught or is_edited(f)}
    studied = reader.studied(rule.name, reader.learned(cls))
    proposal = studied.properties and learn_within(
        rule, studied, documents, reader.ontology, examples
    )
    if not proposal or proposal.rule is None:
        return rule
    shown = {name for example in examples for name in example.values}
    # A taught property with no field has none, unless its example was waiting for this ontology.
    learned = {f.name: f for f in proposal.rule.fields if f.name not in taught - shown}
    fields = {n: f for n, f in learned.items() if n not in wrapper.denied}
    fields |= {name: _retyped(spec, learned.get(name)) for name, spec in kept.items()}
    ordered = tuple(fields[name] for name in cls.properties if name in fields)
    return replace(rule, fields=ordered, parts=proposal.rule.parts or rule.parts)


def _retyped(old: Field, new: Field | None) -> Field:
    """The old field, with the new one's conventions if both read the same place.

    The edit of the ontology may have changed the property's type.
    """
    if new is None or is_edited(old):
        return old
    conventions = replace(
        new.conventions, currency=old.conventions.currency or new.conventions.currency
    )
    return replace(old, conventions=conventions) if new.finds[0] in old.finds else old


def _heir(rule: RecordRule, ontology: Ontology) -> Class | None:
    """The rule's class; or, if that was renamed, the only one that has most of its fields."""
    if rule.name in ontology.classes:
        return ontology.classes[rule.name]
    names = {spec.name for spec in rule.fields}
    like = [c for c in ontology.concrete if 2 * len(names & c.properties.keys()) > len(names)]
    return like[0] if len(like) == 1 else None


def _adapted(rule: RecordRule, cls: Class, ontology: Ontology) -> RecordRule:
    types = {name: ontology.classes.get(prop.type) for name, prop in cls.properties.items()}
    parts = (
        replace(_adapted(part, inner, ontology), name=part.name)
        for part in rule.parts
        if (inner := types.get(part.name))
    )
    fields = (f for f in rule.fields if f.name in types and f.pattern in (None, *ontology.patterns))
    return replace(rule, name=cls.name, fields=tuple(fields), parts=tuple(parts))


def _lesson(
    reader: Reader, examples: Sequence[Correction], documents: Sequence[Document]
) -> Lesson:
    lessons = learn(documents, reader.ontology, examples)
    lesson = with_rivals(next(each for each in lessons if documents[0] in each.documents))
    wrapper = lesson.wrapper and replace(lesson.wrapper, fingerprint=reader.fingerprint)
    return replace(lesson, wrapper=wrapper)


def _united(one: Wrapper, other: Wrapper) -> Iterator[Wrapper]:
    """Wrappers that read both lists with one rule: one for each order of the two rules' finds."""
    if len(one.records) == len(other.records) == 1:
        a, b = one.records[0], other.records[0]
        if a.select and b.select and (a.name, a.span, a.by) == (b.name, b.span, b.by):
            for first, second in ((a, b), (b, a)):
                fields = {spec.name: spec for spec in first.fields}
                for spec in second.fields:
                    own = fields.setdefault(spec.name, spec)
                    finds = tuple(dict.fromkeys((*own.finds, *spec.finds)))
                    fields[spec.name] = replace(own, finds=finds, spare=None)
                rule = replace(a, select=f"{a.select}, {b.select}", fields=tuple(fields.values()))
                yield replace(one, records=(rule,))


def _reads_as(both: Wrapper, each: Sequence[Wrapper], document: Document, reader: Reader) -> bool:
    def read(*wrappers: Wrapper) -> list[str]:
        return sorted(repr(properties_of(r)) for w in wrappers for r in reader.records(w, document))

    return read(both) == read(*each)
