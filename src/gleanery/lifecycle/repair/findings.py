"""Choosing, for each field of a wrapper that fails, the finds that now lead to its value.

The candidates are the old finds, the old spare, the finds of a field that it may have swapped with,
and what the learner finds afresh. Each is replayed on the failing pages and weighed. If none is
good enough the field is lost, because a null that is flagged does less harm than a wrong value.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gleanery.documents import Document
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.repair.evidence import Case, FieldCandidate, Recovery
from gleanery.lifecycle.repair.weights import (
    AGAINST,
    ANCHORED,
    BELIEVED,
    GUESS,
    NATURAL,
    firmness,
    has_slid,
    holds_another,
    is_either_of_two,
    is_former_price,
    is_named_otherwise,
    is_of_another_thing,
    is_unproved,
    labels_in,
    weight_of,
)
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule
from gleanery.wrappers.verify import are_swapped, strangeness


@dataclass
class Finding:
    old: Column
    """What the field's finds give now."""
    best: FieldCandidate | None
    candidates: list[FieldCandidate] = field(default_factory=list)
    is_taught: bool = False
    is_displaced: bool = False
    """Whether the old finds now give the remembered values of another field."""

    @property
    def is_proved(self) -> bool:
        return self.best is not None and (
            self.is_taught or self.recovery not in (Recovery.LEARNED, Recovery.GUESSED)
        )

    @property
    def recovery(self) -> Recovery:
        return self.best.recovery if self.best else Recovery.LOST

    @property
    def field(self) -> Field:
        """The repaired field. It keeps the old one's confidence if it is proved to be the same."""
        spec, old = self._won(), self.old.field
        is_same = self.is_proved and self.recovery is not Recovery.KEPT
        if is_same and (self.is_taught or old.confidence > spec.confidence):
            return replace(spec, confidence=old.confidence, doubtful=old.doubtful, rival=None)
        return spec

    def _won(self) -> Field:
        """The best candidate's field, or one with no finds if there is none.

        If the learner found the same values, its finds and spare are used, since they were tested.
        """
        if self.best is None:
            return replace(self.old.field, finds=(), spare=None)
        won = self.best.column
        if self.best.recovery is Recovery.KEPT and (fuller := self._fuller_price()):
            return replace(won.field, finds=(*won.field.finds, fuller), spare=None)
        learned = next((c.column for c in self.candidates if c.recovery is Recovery.LEARNED), None)
        if learned is None or is_edited(self.old.field) or not won.equals(learned):
            return won.field
        if self.best.recovery is Recovery.KEPT:
            extra = learned.field.finds if len(learned.reads) > len(won.reads) else ()
            extra = () if is_former_price(learned.field, won.field) else extra
            finds = tuple(dict.fromkeys((*won.field.finds, *extra)))
            spares = (learned.field.spare, *learned.field.finds, won.field.spare)
            spare = next((s for s in spares if s and s not in finds), None)
            return replace(won.field, finds=finds, spare=spare)
        return learned.field

    @property
    def counted_spare(self) -> FieldCandidate | None:
        """The candidate for the old spare, if that finds its element by position."""
        spares = (
            candidate for candidate in self.candidates if candidate.recovery is Recovery.SPARE
        )
        return next((c for c in spares if c.column.field.finds[0].is_positional), None)

    def _fuller_price(self) -> Find | None:
        """The spare, if it also reads the entries of a list that a sale has given other markup."""
        spare = next((c.column for c in self.candidates if c.recovery is Recovery.SPARE), None)
        if spare is None or not spare.rule.repeats or spare.field.finds[0].keep != "current":
            return None
        extra = [reads[0] for cell, reads in spare.reads.items() if cell not in self.old.reads]
        is_sound = extra and strangeness(self.old.field.profile, extra) <= NATURAL
        return spare.field.finds[0] if is_sound and self.old.equals(spare) else None


def examine(old: RecordRule, new: RecordRule | None, case: Case) -> dict[str, Finding]:
    """A finding for each field of `old`, within the records as `new` finds them."""
    frame = new or old

    def column(spec: Field, documents: Sequence[Document] = case.failing) -> Column:
        return Column.of(spec, frame, documents, case.ontology)

    olds = {spec.name: column(spec) for spec in old.fields}
    learned = (
        {spec.name: _pruned(spec, frame, case) for spec in new.fields if spec.finds} if new else {}
    )
    types = case.ontology.classes[old.name].properties
    if old.repeats and new and any(map(labels_in, old.fields)):
        shown = [*learned.values(), *(each.field for each in olds.values() if each.reads)]
        case = replace(case, has_labels=any(map(labels_in, shown)))
    findings = {}
    for spec in old.fields:
        rivals = [
            c for n, c in olds.items() if n != spec.name and types[n].type == types[spec.name].type
        ]
        partner = next((rival for rival in rivals if _swapped(olds[spec.name], rival, case)), None)
        is_displaced = holds_another(olds[spec.name], case)
        if partner is None and case.recall(olds[spec.name]) == 0:
            partner = next((c for n, c in olds.items() if _has_gone_to(spec, c, n, case)), None)
        candidates = [] if is_displaced else [FieldCandidate(Recovery.KEPT, olds[spec.name])]
        candidates += [FieldCandidate(r, column(f)) for r, f in _others(spec, learned, partner)]
        if 2 * olds[spec.name].filled < (spec.filled or 1) or firmness(spec) < ANCHORED:
            seconds = case.runners_up(old.name, spec.name)
            candidates += [
                FieldCandidate(Recovery.GUESSED, column(_as(spec, other))) for other in seconds
            ]
        candidates = [c for c in candidates if c.column.reads and not has_slid(c, case)]
        candidates = [c for c in candidates if not is_either_of_two(c, spec, case)]
        candidates = [c for c in candidates if not holds_another(c.column, case)]
        candidates = [c for c in candidates if frame.repeats or not is_of_another_thing(c, case)]
        others = [column for name, column in olds.items() if name != spec.name]
        prop = types[spec.name]
        candidates = [c for c in candidates if not is_unproved(c, candidates, others, prop, case)]
        for candidate in candidates:
            if candidate.recovery is not Recovery.KEPT and (
                now := _as_now_labelled(candidate.column, candidates)
            ):
                candidate.column = column(now)
        sound = Column.of(spec, old, case.sound, case.ontology)
        for candidate in candidates:
            candidate.weight = weight_of(
                candidate, candidates, spec, case, types[spec.name].type == "title"
            )
            # An example may have chosen a price with any label, such as the members' one.
            is_free = prop.type == "money" and spec.name in case.taught
            if not is_free and is_named_otherwise(candidate, candidates, spec, prop):
                candidate.weight -= 2 * AGAINST
            if partner and candidate.column.equals(olds[spec.name]):
                candidate.weight -= 2 * AGAINST
            if (
                candidate.recovery is not Recovery.KEPT
                and not candidate.column.field.finds[0].is_anchored
            ):
                agreement = column(candidate.column.field, case.sound).agreement(sound)
                candidate.weight -= AGAINST * (agreement is not None and agreement < 0.5)
        findings[spec.name] = Finding(
            olds[spec.name], None, candidates, spec.name in case.taught, is_displaced
        )
    _elect(findings, case)
    if _is_only_renamed(findings):
        for finding in findings.values():
            if spare := finding.counted_spare:
                spare.weight += GUESS
        _elect(findings, case)
    return findings


def _is_only_renamed(findings: Mapping[str, Finding]) -> bool:
    """Whether only classes or labels have changed, so that positions can still be trusted.

    That is so if two or more lost fields were found where their positional spares lead, and no
    field was found elsewhere.
    """
    tested = [
        (not finding.old.reads, spare.column.equals(finding.best.column))
        for finding in findings.values()
        if finding.best and (spare := finding.counted_spare)
    ]
    return all(holds for _, holds in tested) and sum(is_lost for is_lost, _ in tested) >= 2


def _others(
    spec: Field, learned: Mapping[str, Field], partner: Column | None
) -> Iterator[tuple[Recovery, Field]]:
    unproven = replace(spec, profile=spec.profile and replace(spec.profile, digest=None))
    if spec.spare and not is_edited(spec):
        yield Recovery.SPARE, replace(unproven, finds=(spec.spare,), spare=None)
    if partner:
        yield (
            Recovery.CROSSED,
            replace(unproven, finds=partner.field.finds, spare=partner.field.spare),
        )
    if spec.name in learned:
        yield Recovery.LEARNED, _as(spec, learned[spec.name])


def _as_now_labelled(own: Column, candidates: Sequence[FieldCandidate]) -> Field | None:
    """The field with the unit or currency of a labelled candidate for the same text, or None.

    Under `Price (€)`, a bare amount is no longer in pounds, whichever find leads to it.
    """
    old = own.field.conventions
    for other in () if labels_in(own.field) else (candidate.column for candidate in candidates):
        now = other.field.conventions
        new = replace(old, unit=now.unit or old.unit, currency=now.currency or old.currency)
        if new != old and labels_in(other.field) and own.is_written_as(other):
            return replace(own.field, conventions=new)
    return None


def _as(old: Field, new: Field) -> Field:
    """The new field with the old one's profile, and its date order if it has none of its own."""
    order = new.conventions.date_order or old.conventions.date_order
    return replace(
        new,
        conventions=replace(new.conventions, date_order=order),
        profile=old.profile and replace(old.profile, digest=None),
    )


def _pruned(spec: Field, rule: RecordRule, case: Case) -> Field:
    """The field without the fallback finds that would give some other value.

    Those are bare positions behind a label, former prices, and finds that fill pages known to have
    no such value.
    """
    first, *others = spec.finds
    if first.is_anchored:  # where its label is missing, a mere position holds something else
        others = [find for find in others if find.is_anchored or find.is_named]
    others = [find for find in others if not is_former_price(replace(spec, finds=(find,)), spec)]
    bare = case.without(spec.name)
    others = [
        find
        for find in others
        if not Column.of(replace(spec, finds=(find,)), rule, bare, case.ontology).reads
    ]
    return replace(spec, finds=(first, *others))


def _has_gone_to(spec: Field, other: Column, name: str, case: Case) -> bool:
    """Whether another field's finds now give the entries' remembered values of this one."""
    moved = replace(spec, finds=other.field.finds)
    if name == spec.name or not other.rule.repeats or not holds_another(other, case):
        return False
    return bool(case.recall(Column.of(moved, other.rule, case.failing, case.ontology)))


def _swapped(one: Column, other: Column, case: Case) -> bool:
    as_other = case.recall(replace(one, field=other.field))
    as_one = case.recall(replace(other, field=one.field))
    if as_one is not None and as_other is not None:
        if min(as_one, as_other) >= 0.5 > (case.recall(one) or 0):
            return True
    if not (one.field.profile and other.field.profile):
        return False
    return are_swapped((one.field.profile, one.firsts), (other.field.profile, other.firsts))


def _elect(findings: Mapping[str, Finding], case: Case) -> None:
    """Give each finding its best candidate, taking the highest weights first.

    A place that another field has won needs a higher weight.
    """
    contest = [(candidate, f) for f in findings.values() for candidate in f.candidates]
    for candidate, finding in sorted(contest, key=lambda entry: -entry[0].weight):
        if finding.best is not None or candidate.weight < BELIEVED:
            continue
        column = candidate.column
        is_taken = any(f.best and column.equals(f.best.column) for f in findings.values())
        if is_taken and candidate.weight < BELIEVED + 1:
            continue
        finding.best = candidate
        kept = next((c for c in finding.candidates if c.recovery is Recovery.KEPT), None)
        if kept and kept.column.equals(column) and column.equals(kept.column):
            finding.best = kept
        elif candidate.recovery in (Recovery.LEARNED, Recovery.GUESSED) and case.recall(column):
            finding.best = FieldCandidate(Recovery.RECALLED, column, candidate.weight)
