"""Choosing, for each field of a wrapper that fails, which way now leads to its value.

The witnesses are the old finds, the old spare, the finds of a field that it may have swapped
with, and what the learner finds afresh. Each is replayed on the failing pages and weighed. If none
is good enough the field is lost, because a null that is flagged does less harm than a wrong value.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from statistics import fmean

from gleanery.documents import Document
from gleanery.language.folding import words
from gleanery.language.labels import equivalents
from gleanery.ontology import Ontology, Property
from gleanery.ontology.model import labels_of
from gleanery.pipeline.columns import Column
from gleanery.pipeline.vicinity import caption_of, is_in_a_teaser
from gleanery.records import Value
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule
from gleanery.wrappers.profiles import ENOUGH, Profile, as_rival
from gleanery.wrappers.verification import are_swapped, strangeness

# Weights are in steps of what one independent witness is worth. A value that is there and looks
# as it used to is worth 1; `_BELIEVED` asks for some reason beyond that.
_BELIEVED = 1.3
_KNOWN = 3.0
_ANCHORED = 1.2
_NAMED = 0.8
_PLACED = 0.1
_CROSSED = 0.6
_REWORDED = 0.5
_GUESS = 0.5
_AGAINST = 1.5
_NATURAL = 0.3  # strangeness that sound values have on average, against a profile of ten
_AGREED = 0.8
_MEASURES = ("quantity", "number", "integer")  # their looks do not tell one from another


class Way(Enum):
    KEPT = "is where it was"
    SPARE = "is now read by its spare"
    CROSSED = "has changed places with another field"
    RECALLED = "was found again by its known values"
    LEARNED = "was learned again"
    GUESSED = "was found again by its looks"
    LOST = "is no longer found"


@dataclass(frozen=True)
class Case:
    """The evidence for one repair."""

    ontology: Ontology
    failing: Sequence[Document]
    sound: Sequence[Document]
    """Pages of the same design that the wrapper still reads."""
    known: Mapping[Document, Mapping[str, Value]]
    taught: frozenset[str] = frozenset()
    runners_up: Callable[[str, str], Sequence[Field]] = lambda kind, name: ()
    """For a class and a property, the learner's next best places."""
    has_labels: bool = True
    """False if a list has lost all its labels, as when a table is turned into cards."""

    def without(self, name: str) -> list[Document]:
        """The pages that had no such value. Of a taught page, only the taught one is known."""
        known = self.known.items()
        return [page for page, had in known if name not in had and had.keys() - self.taught]


@dataclass(eq=False)
class Witness:
    way: Way
    column: Column
    weight: float = 0.0


@dataclass
class Finding:
    old: Column
    """What the field's finds give now."""
    best: Witness | None
    witnesses: list[Witness] = field(default_factory=list)

    @property
    def way(self) -> Way:
        return self.best.way if self.best else Way.LOST

    @property
    def field(self) -> Field:
        """The winner. If the learner found the same values, its spare is a tested one."""
        if self.best is None:
            return replace(self.old.field, finds=(), spare=None)
        won = self.best.column
        if self.best.way is Way.KEPT and (fuller := self._fuller_price()):
            return replace(won.field, finds=(*won.field.finds, fuller), spare=None)
        learned = next((w.column for w in self.witnesses if w.way is Way.LEARNED), None)
        if learned is None or is_edited(self.old.field) or not won.equals(learned):
            return won.field
        if self.best.way is Way.KEPT:
            extra = learned.field.finds if len(learned.reads) > len(won.reads) else ()
            extra = () if _is_former_price(learned.field, won.field) else extra
            finds = tuple(dict.fromkeys((*won.field.finds, *extra)))
            spares = (learned.field.spare, *learned.field.finds, won.field.spare)
            spare = next((s for s in spares if s and s not in finds), None)
            return replace(won.field, finds=finds, spare=spare)
        return learned.field

    def _fuller_price(self) -> Find | None:
        """The spare, if it also reads the entries of a list that a sale has given other markup."""
        spare = next((w.column for w in self.witnesses if w.way is Way.SPARE), None)
        if spare is None or not spare.rule.repeats or spare.field.finds[0].keep != "current":
            return None
        extra = [reads[0] for cell, reads in spare.reads.items() if cell not in self.old.reads]
        is_sound = extra and strangeness(self.old.field.profile, extra) <= _NATURAL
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
    if old.repeats and new and any(map(_labels, old.fields)):
        shown = [*learned.values(), *(each.field for each in olds.values() if each.reads)]
        case = replace(case, has_labels=any(map(_labels, shown)))
    findings = {}
    for spec in old.fields:
        rivals = [
            c for n, c in olds.items() if n != spec.name and types[n].type == types[spec.name].type
        ]
        partner = next((rival for rival in rivals if _swapped(olds[spec.name], rival, case)), None)
        witnesses = [Witness(Way.KEPT, olds[spec.name])]
        witnesses += [Witness(w, column(f)) for w, f in _others(spec, learned, partner)]
        if 2 * olds[spec.name].filled < (spec.filled or 1) or _firmness(spec) < _ANCHORED:
            seconds = case.runners_up(old.name, spec.name)
            witnesses += [Witness(Way.GUESSED, column(_as(spec, other))) for other in seconds]
        witnesses = [w for w in witnesses if w.column.reads and not _has_slid(w, case)]
        witnesses = [w for w in witnesses if frame.repeats or not _is_of_another_thing(w, case)]
        sound = Column.of(spec, old, case.sound, case.ontology)
        for witness in witnesses:
            witness.weight = _weight(
                witness, witnesses, spec, case, types[spec.name].type == "title"
            )
            if _is_named_otherwise(witness, witnesses, spec, types[spec.name]):
                witness.weight -= 2 * _AGAINST
            if partner and witness.column.equals(olds[spec.name]):
                witness.weight -= 2 * _AGAINST
            if witness.way is not Way.KEPT and not witness.column.field.finds[0].is_anchored:
                agreement = column(witness.column.field, case.sound).agreement(sound)
                witness.weight -= _AGAINST * (agreement is not None and agreement < 0.5)
        findings[spec.name] = Finding(olds[spec.name], None, witnesses)
    _elect(findings, case)
    return findings


def _others(
    spec: Field, learned: Mapping[str, Field], partner: Column | None
) -> Iterator[tuple[Way, Field]]:
    unproven = replace(spec, profile=spec.profile and replace(spec.profile, digest=None))
    if spec.spare and not is_edited(spec):
        yield Way.SPARE, replace(unproven, finds=(spec.spare,), spare=None)
    if partner:
        yield Way.CROSSED, replace(unproven, finds=partner.field.finds, spare=partner.field.spare)
    if spec.name in learned:
        yield Way.LEARNED, _as(spec, learned[spec.name])


def _as(old: Field, new: Field) -> Field:
    """A new way to the values that the old field's profile describes."""
    order = new.conventions.date_order or old.conventions.date_order
    return replace(
        new,
        conventions=replace(new.conventions, date_order=order),
        profile=old.profile and replace(old.profile, digest=None),
    )


def _pruned(spec: Field, rule: RecordRule, case: Case) -> Field:
    """Without the alternatives that only fill the pages that have no such value."""
    first, *others = spec.finds
    if first.is_anchored:  # where its label is missing, a mere position holds something else
        others = [find for find in others if find.is_anchored or find.is_named]
    others = [find for find in others if not _is_former_price(replace(spec, finds=(find,)), spec)]
    bare = case.without(spec.name)
    others = [
        find
        for find in others
        if not Column.of(replace(spec, finds=(find,)), rule, bare, case.ontology).reads
    ]
    return replace(spec, finds=(first, *others))


def _swapped(one: Column, other: Column, case: Case) -> bool:
    as_other = replace(one, field=other.field).recall(case.known)
    as_one = replace(other, field=one.field).recall(case.known)
    if as_one is not None and as_other is not None:
        if min(as_one, as_other) >= 0.5 > (one.recall(case.known) or 0):
            return True
    if not (one.field.profile and other.field.profile):
        return False
    return are_swapped((one.field.profile, one.firsts), (other.field.profile, other.firsts))


def _weight(
    witness: Witness, all_of: Sequence[Witness], spec: Field, case: Case, is_title: bool
) -> float:
    column, profile = witness.column, None if is_edited(spec) else spec.profile
    weight = min(1.0, column.filled / (spec.filled or 1.0)) + _standing(witness, spec, case)
    recall = column.recall(case.known)
    weight += _KNOWN * (recall or 0.0) - _GUESS * (recall == 0 and witness.way is Way.GUESSED)
    if not column.field.finds[0].is_anchored:
        weight -= _AGAINST * any((page, 0) in column.reads for page in case.without(spec.name))
    weight += any(
        other is not witness
        and not {other.way, witness.way} <= {Way.LEARNED, Way.GUESSED}
        and Way.GUESSED is not other.way
        and (other.column.agreement(column) or 0) >= _AGREED
        and 2 * len(other.column.reads) >= len(column.reads)
        for other in all_of
    )
    distance = max(0.0, _distance(witness, spec, profile) - _NATURAL)
    if profile and column.is_displaced(profile):
        weight -= 2 * _AGAINST
    if is_title:  # it is surely somewhere, and names differ from one shelf to the next
        weight += _GUESS + distance / 2 * (witness.way is Way.KEPT)
    weight -= distance + (witness.way is not Way.KEPT and _is_wide(column, all_of, profile))
    if profile and profile.values >= ENOUGH and profile.variety > 0.7:
        weight -= _AGAINST * column.is_constant
    return weight


def _distance(witness: Witness, spec: Field, profile: Profile | None) -> float:
    """An amount is written anew when it moves into or out of embedded data, or its unit does."""
    found, reads = witness.column.field, witness.column.firsts
    if profile and profile.low is not None and witness.way is Way.LEARNED and spec.finds:
        old, new = spec.finds[0], found.finds[0]
        has_moved = bool(old.data or old.attribute) != bool(new.data or new.attribute)
        if has_moved or (new.is_anchored and found.conventions.unit != spec.conventions.unit):
            return fmean(profile.excess(read.reading) for read in reads)
    return strangeness(profile, reads)


def _is_of_another_thing(witness: Witness, case: Case) -> bool:
    """Where a product has no price, the learner may offer that of the first "related" one."""
    column, select = witness.column, witness.column.field.finds[0].select
    if witness.way is Way.KEPT or not select or column.field.finds[0].is_anchored:
        return False
    listed = sum(is_in_a_teaser(page.tree.css_first(select)) for page, _ in column.reads)
    return 2 * listed > len(column.reads) and not column.recall(case.known)


def _has_slid(witness: Witness, case: Case) -> bool:
    """On a page that had no such value, its position gives that of another property."""
    column = witness.column
    return (
        witness.way is not Way.KEPT
        and not column.field.finds[0].is_anchored
        and any(
            reads[0].reading.value in case.known[page].values()
            for page in case.without(column.field.name)
            if (reads := column.reads.get((page, 0)))
        )
    )


def _is_named_otherwise(
    witness: Witness, all_of: Sequence[Witness], spec: Field, prop: Property
) -> bool:
    """`Depth` in the row that `Width` had is another value; `Breadth` or `Breite` is not."""
    if witness.way in (Way.KEPT, Way.CROSSED) or prop.type not in _MEASURES:
        return False
    own = set().union(*map(_senses, (*labels_of(prop), *_labels(spec))))
    same = (other.column.field for other in all_of if witness.column.equals(other.column))
    labels = [label for other in same for label in _labels(other)]
    find, (page, _) = witness.column.field.finds[0], next(iter(witness.column.reads))
    if find.is_positional and find.select and not witness.column.rule.repeats:
        labels.append(caption_of(page.tree.css_first(find.select)))
    senses = set().union(*map(_senses, labels))
    return bool(own and senses) and own.isdisjoint(senses)


def _labels(spec: Field) -> list[str]:
    return [
        label for find in (*spec.finds, spec.spare) if find and (label := find.label or find.column)
    ]


def _senses(label: str) -> set[str]:
    """Its synonyms and translations; none if the label is not a known one."""
    known = equivalents(label)
    return set(known) if len(known) > 1 else set()


def _is_wide(column: Column, others: Sequence[Witness], profile: Profile | None) -> bool:
    """Its values hold another witness's and more, and that is the spare or suits the profile."""
    bar = strangeness(profile, column.firsts) - _NATURAL / 2
    return any(
        other.way is Way.SPARE or strangeness(profile, other.column.firsts) < bar
        for other in others
        if column.surrounds(other.column)
    )


def _standing(witness: Witness, spec: Field, case: Case) -> float:
    """How far a witness is believed before its values are looked at."""
    found = witness.column.field
    if witness.way is Way.CROSSED:
        return _CROSSED
    if witness.way in (Way.LEARNED, Way.GUESSED):
        # Where a field is gone, the learner offers what used to be the runner-up, with less belief.
        loss = max(0.0, spec.confidence - found.confidence)
        belief = found.confidence - 2 * loss - (spec.name in case.taught)
        kinship = _kinship(found, spec, case.has_labels)
        if witness.way is Way.GUESSED and found.finds[0].label in {f.label for f in spec.finds}:
            kinship = min(0.0, kinship)  # a runner-up with the very label is a related thing's
        if witness.way is Way.GUESSED:  # under a label of its own, it is some other value
            belief -= _GUESS * (2 if found.finds[0].label and not kinship else 1)
        return belief + kinship - _AGAINST * _is_former_price(found, spec)
    return _ANCHORED if is_edited(spec) else _firmness(found)


def _is_former_price(new: Field, old: Field) -> bool:
    """A shown price is learned with `keep="current"`, unless it is itself crossed out."""
    find = new.finds[0]
    is_shown = find.needs_tree and not find.attribute
    return is_shown and find.keep != "current" and any(f.keep == "current" for f in old.finds)


def _kinship(new: Field, old: Field, has_labels: bool) -> float:
    """A label that was reworded speaks for a place. One that named another value speaks against."""
    labels = [find.label for find in (*old.finds, old.spare) if find and find.label]
    rivals = old.profile.rivals if old.profile else ()
    if any(
        find and find.label and as_rival(find.label) in rivals for find in (*new.finds, new.spare)
    ):
        return -_AGAINST
    if (label := new.finds[0].label) is None:
        return -_GUESS * (has_labels and _firmness(new) == _PLACED and _firmness(old) == _ANCHORED)
    return _REWORDED * any(set(words(label)) & set(words(other)) for other in labels)


def _firmness(spec: Field) -> float:
    if not spec.finds:
        return _PLACED
    find = spec.finds[0]
    return _ANCHORED if find.is_anchored else _NAMED if find.is_named else _PLACED


def _elect(findings: Mapping[str, Finding], case: Case) -> None:
    """The weightiest witnesses first, and no two fields newly in one place."""
    contest = [(witness, f) for f in findings.values() for witness in f.witnesses]
    for witness, finding in sorted(contest, key=lambda entry: -entry[0].weight):
        if finding.best is not None or witness.weight < _BELIEVED:
            continue
        column = witness.column
        is_taken = any(f.best and column.equals(f.best.column) for f in findings.values())
        if is_taken and witness.weight < _BELIEVED + 1:
            continue
        finding.best = witness
        kept = next((w for w in finding.witnesses if w.way is Way.KEPT), None)
        if kept and kept.column.equals(column) and column.equals(kept.column):
            finding.best = kept
        elif witness.way is Way.LEARNED and column.recall(case.known):
            finding.best = Witness(Way.RECALLED, column, witness.weight)
