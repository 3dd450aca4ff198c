"""Changing only the fields that examples touch, within the records that a wrapper finds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from gleanery.documents import Document
from gleanery.learning.examples import TAUGHT
from gleanery.learning.learn import learn_within
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.corrections.correction import Correction
from gleanery.lifecycle.corrections.readers import Reader
from gleanery.lifecycle.examples import classes_for
from gleanery.records import is_filled
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.rules import is_doubtful, is_withheld


class FieldCorrector:
    """Corrects a wrapper's fields to give the `new` examples, and if it can the `kept` ones too."""

    def __init__(
        self,
        reader: Reader,
        new: Sequence[Correction],
        kept: Sequence[Correction],
        documents: Sequence[Document],
    ) -> None:
        self._reader, self._new, self._kept, self._documents = reader, new, kept, documents

    def corrected(self, old: Wrapper) -> Wrapper:
        """The wrapper with its fields relearned from the new examples.

        If that would break earlier examples, it is also tried with those, and the better result
        wins.
        """
        wrapper = self._corrected(old, self._new)
        if self._kept and self.misses(wrapper)[1] > self.misses(old)[1]:
            return min(wrapper, self._corrected(old, [*self._new, *self._kept]), key=self.misses)
        return wrapper

    def misses(self, wrapper: Wrapper) -> tuple[float, float]:
        return self._reader.misses(wrapper, self._new), self._reader.misses(wrapper, self._kept)

    def _corrected(self, wrapper: Wrapper, examples: Sequence[Correction]) -> Wrapper:
        ontology = self._reader.ontology
        for at, rule in enumerate(wrapper.records):
            cls = ontology.classes[rule.name]
            own = [e for e in examples if cls in classes_for(e.values, e.cls, ontology)]
            # Values come first, since they tell which entry a `null` is about.
            given = [(n, v) for e in own if e in self._new for n, v in e.values.items()]
            given.sort(key=lambda pair: not is_filled(pair[1]))
            names = dict.fromkeys(n for n, _ in given)
            studied = self._reader.studied(rule.name, {n for e in own for n in e.values})
            proposal = names and learn_within(rule, studied, self._documents, ontology, own)
            if not (proposal and proposal.rule):
                continue
            learned = {spec.name: spec for spec in proposal.rule.fields}
            pinned = {choice.target.prop.name for choice in proposal.choices if choice.is_taught}
            for name in names:
                wrapper = self._best(wrapper, at, name, learned.get(name), name in pinned)
        return wrapper

    def _best(
        self, wrapper: Wrapper, at: int, name: str, new: Field | None, is_pinned: bool
    ) -> Wrapper:
        """The wrapper with the first of the fields for this property that misses least."""
        rule = wrapper.records[at]
        old = next((spec for spec in rule.fields if spec.name == name), None)
        options = self._options(rule, old, new, is_pinned)
        return min((_with_field(wrapper, at, name, spec) for spec in options), key=self.misses)

    def _options(
        self, rule: RecordRule, old: Field | None, new: Field | None, is_pinned: bool
    ) -> Iterator[Field | None]:
        """The fields to try for a property, from the least change to the greatest.

        A place that the user pointed at is used even if the old field gives the same value.
        """
        name = (old or new or Field("", ())).name
        if new and is_pinned:
            new = self._in_given_currency(new)
        if old is None or not old.finds:
            yield from (new, old) if is_pinned else (old,)
            return
        is_pointed = is_pinned and any(name in example.places for example in self._new)
        sure = self._in_given_currency(_confirmed(old, new)) if is_pinned else old
        if new is None or not is_pinned:
            yield old
        elif not is_pointed or new.finds[0] in old.finds:
            yield from self._if_right(rule, sure, old)
        if new and is_pinned:
            before, after = self._count(old, rule), self._count(new, rule)
            is_trusted = not is_doubtful(old)
            if (is_trusted or after < before) and not is_withheld(old) and self._lacks(rule, old):
                yield _joined(old, new, old, new)
            if is_trusted and 2 * after < before:
                yield _joined(new, old, old, new)
            yield from (new, _joined(old, new, old, new), _joined(new, old, old, new))
        if any(not is_filled(example.values.get(name, True)) for example in self._new):
            for find in old.finds if len(old.finds) > 1 else ():
                yield _unproven(old, finds=tuple(f for f in old.finds if f != find), spare=None)
            yield from (new, None)

    def _if_right(self, rule: RecordRule, sure: Field, old: Field) -> Iterator[Field]:
        """The old field with its doubt settled, if it gives the examples' values."""
        yield old if old.name in self._missed(rule, sure) else sure

    def _lacks(self, rule: RecordRule, old: Field) -> bool:
        return old.name in self._missed(rule, _confirmed(old, None))

    def _missed(self, rule: RecordRule, spec: Field) -> set[str]:
        alone = _with_field(Wrapper("", (rule,)), 0, spec.name, spec)
        return {name for each in self._reader.matches(alone, self._new) for name in each.missed()}

    def _count(self, spec: Field, rule: RecordRule) -> int:
        return len(Column.of(spec, rule, self._documents, self._reader.ontology).reads)

    def _in_given_currency(self, spec: Field) -> Field:
        """The field with the examples' currency, since the page may show none or a shared sign."""
        values = (example.values.get(spec.name) for example in self._new)
        given = {value.get("currency") for value in values if isinstance(value, dict)} - {None}
        if len(given) != 1 or not isinstance(currency := given.pop(), str):
            return spec
        return replace(spec, conventions=replace(spec.conventions, currency=currency))


def _confirmed(old: Field, new: Field | None) -> Field:
    """The old field, no longer doubtful unless another place gives the examples' values too."""
    if new is not None and new.doubtful and old.doubtful:
        return replace(old, confidence=max(old.confidence, new.confidence), rival=new.rival)
    return replace(old, confidence=max(old.confidence, TAUGHT), doubtful=False, rival=None)


def _joined(first: Field, second: Field, old: Field, new: Field) -> Field:
    """A field with the finds of `first`, and then those of `second` as fallbacks."""
    settled = {name: value for name, value in asdict(old.conventions).items() if value}
    return _unproven(
        replace(old, confidence=max(old.confidence, min(new.confidence, 0.55))),
        finds=tuple(dict.fromkeys((*first.finds, *second.finds))),
        spare=old.spare if first is old else None,
        conventions=replace(new.conventions, **settled),
    )


def _unproven(old: Field, **changes: object) -> Field:
    """The changed field without its digest, so that it is not taken for a person's edit."""
    profile = old.profile and replace(old.profile, digest=None)
    return replace(old, profile=profile, **changes)  # type: ignore[arg-type]


def _with_field(wrapper: Wrapper, at: int, name: str, spec: Field | None) -> Wrapper:
    rules = list(wrapper.records)
    fields = {each.name: each for each in rules[at].fields} | {name: spec}
    rules[at] = replace(rules[at], fields=tuple(filter(None, fields.values())))
    return replace(wrapper, records=tuple(rules))
