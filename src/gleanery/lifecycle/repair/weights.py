"""Weighing a candidate for a field that is being repaired, and the tests that rule one out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from gleanery.language.folding import words
from gleanery.language.labels import equivalents
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.repair.evidence import Case, FieldCandidate, Recovery
from gleanery.lifecycle.repair.vicinity import caption_of, is_in_a_teaser
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field
from gleanery.wrappers.page import parts_of
from gleanery.wrappers.profiles import ENOUGH, Profile, as_rival
from gleanery.wrappers.rules import LIKELY
from gleanery.wrappers.verify import strangeness

# Weights are in steps of what one agreeing candidate is worth. A value that is there and looks
# as it used to is worth 1; `BELIEVED` asks for some reason beyond that.
BELIEVED = 1.3
_KNOWN = 3.0
ANCHORED = 1.2
_NAMED = 0.8
_PLACED = 0.1
_CROSSED = 0.6
_REWORDED = 0.5
GUESS = 0.5
AGAINST = 1.5
NATURAL = 0.3  # strangeness that sound values have on average, against a profile of ten
_AGREED = 0.8
_SURE = 0.9  # the least confidence of a place that only the learner speaks for
_NAME = re.compile(r"[.#][\w-]+")
_MEASURES = ("quantity", "number", "integer", "money")  # their looks do not tell one from another


def weight_of(
    candidate: FieldCandidate,
    all_of: Sequence[FieldCandidate],
    spec: Field,
    case: Case,
    is_title: bool,
) -> float:
    column, profile = candidate.column, None if is_edited(spec) else spec.profile
    weight = min(1.0, column.filled / (spec.filled or 1.0)) + _standing(candidate, spec, case)
    # A sale crosses out the very price that is known.
    is_former = candidate.recovery is not Recovery.KEPT and is_former_price(column.field, spec)
    recall = None if is_former else case.recall(column)
    weight += _KNOWN * (recall or 0.0) - GUESS * (
        recall == 0 and candidate.recovery is Recovery.GUESSED
    )
    if not column.field.finds[0].is_anchored:
        weight -= AGAINST * any((page, 0) in column.reads for page in case.without(spec.name))
    weight += any(
        other is not candidate
        and not {other.recovery, candidate.recovery} <= {Recovery.LEARNED, Recovery.GUESSED}
        and (Recovery.GUESSED is not other.recovery or other.column.field.confidence >= LIKELY)
        and (other.column.agreement(column) or 0) >= _AGREED
        and 2 * len(other.column.reads) >= len(column.reads)
        for other in all_of
    )
    distance = max(0.0, _distance(candidate, spec, profile) - NATURAL)
    if profile and column.is_displaced(profile):
        weight -= 2 * AGAINST
    if is_title:  # it is surely somewhere, and names differ from one shelf to the next
        weight += GUESS + distance / 2 * (candidate.recovery is Recovery.KEPT)
    weight -= distance + (
        candidate.recovery is not Recovery.KEPT and _is_wide(column, all_of, profile)
    )
    if profile and profile.values >= ENOUGH and profile.variety > 0.7:
        weight -= AGAINST * column.is_constant
    return weight


def _distance(candidate: FieldCandidate, spec: Field, profile: Profile | None) -> float:
    """How unlike the field's profile the candidate's values are.

    An amount that moved into or out of embedded data, or changed its unit, is written differently,
    so only its size is compared.
    """
    found, reads = candidate.column.field, candidate.column.firsts
    if (
        profile
        and profile.low is not None
        and candidate.recovery is Recovery.LEARNED
        and spec.finds
    ):
        old, new = spec.finds[0], found.finds[0]
        has_moved = bool(old.data or old.attribute) != bool(new.data or new.attribute)
        if has_moved or (new.is_anchored and found.conventions.unit != spec.conventions.unit):
            return fmean(profile.excess(read.reading) for read in reads)
    return strangeness(profile, reads)


def is_unproved(
    candidate: FieldCandidate,
    all_of: Sequence[FieldCandidate],
    others: Sequence[Column],
    prop: Property,
    case: Case,
) -> bool:
    """Whether only the learner supports the candidate, while the `others` fields still read well.

    The field is then likelier gone than moved, and the learner offers whatever is most like it.
    """
    column = candidate.column
    if candidate.recovery not in (Recovery.LEARNED, Recovery.GUESSED) or prop.name in case.pointed:
        return False
    if (recall := case.recall(column)) or column.field.finds[0].is_anchored:
        return False
    olds = (
        other.column
        for other in all_of
        if other.recovery not in (Recovery.LEARNED, Recovery.GUESSED)
    )
    if any((other.agreement(column) or 0) >= _AGREED for other in olds):
        return False
    if 3 * sum(bool(other.reads) for other in others) < 2 * len(others):
        return False
    if any(_is_cut_from(other, column) for other in others):
        return True
    is_unchanged = recall == 0 and any(map(case.recall, others))
    return column.field.confidence < _SURE or (is_unchanged and not prop.is_price)


def _is_cut_from(other: Column, column: Column) -> bool:
    """Whether most of `column`'s values are parts of `other`'s, like a model number in a name."""
    inside = sum(
        reads[0].text == theirs[0].span != reads[0].span
        for at, reads in column.reads.items()
        if (theirs := other.reads.get(at))
    )
    return 2 * inside > len(column.reads)


def holds_another(column: Column, case: Case) -> bool:
    """Whether a list's column has none of its own remembered values, and those of another field.

    One price can become another, as in a sale.
    """
    properties = case.ontology.classes[column.rule.name].properties
    own = properties[column.field.name]
    if not column.rule.repeats or column.is_constant or case.recall(column) != 0:
        return False
    others = (p for p in properties.values() if p is not own and not (p.is_price and own.is_price))
    return any(
        case.recall(replace(column, field=replace(column.field, name=p.name))) for p in others
    )


def is_of_another_thing(candidate: FieldCandidate, case: Case) -> bool:
    """Whether the candidate reads a teaser for another thing.

    Where a product has no price, the learner may offer that of the first related product.
    """
    column, select = candidate.column, candidate.column.field.finds[0].select
    if candidate.recovery is Recovery.KEPT or not select or column.field.finds[0].is_anchored:
        return False
    listed = sum(is_in_a_teaser(page.tree.css_first(select)) for page, _ in column.reads)
    return 2 * listed > len(column.reads) and not case.recall(column)


def has_slid(candidate: FieldCandidate, case: Case) -> bool:
    """Whether a new candidate gives a value on a page that should have none.

    Either an example says that the page has none, or the candidate goes by position and gives what
    the page had for another property.
    """
    column = candidate.column
    denied = case.denied.get(column.field.name, ())
    if candidate.recovery is not Recovery.KEPT and any(
        (page, 0) in column.reads for page in denied
    ):
        return True
    return (
        candidate.recovery is not Recovery.KEPT
        and not column.field.finds[0].is_anchored
        and any(
            reads[0].reading.value in case.known[page].values()
            for page in case.without(column.field.name)
            if (reads := column.reads.get((page, 0)))
        )
    )


def is_either_of_two(candidate: FieldCandidate, spec: Field, case: Case) -> bool:
    """Whether the candidate reads a line that has lost one of two parts that looked alike.

    Of `9 kg · 60 cm · 80 cm`, nothing tells which measure `9 kg · 80 cm` has kept.
    """
    column, profile = candidate.column, spec.profile
    if not profile or not 0 < profile.position <= len(row := profile.row):
        return False
    if row.count(row[profile.position - 1]) < 2 or column.field.finds[0].is_anchored:
        return False
    is_shorter = all(1 < len(parts_of(read.text)) < len(row) for read in column.firsts)
    return is_shorter and not case.recall(column)


def is_named_otherwise(
    candidate: FieldCandidate, all_of: Sequence[FieldCandidate], spec: Field, prop: Property
) -> bool:
    """Whether the candidate's label is known to name a different measure.

    `Depth` in the row that `Width` had does; `Breadth` or `Breite` does not.
    """
    if candidate.recovery in (Recovery.KEPT, Recovery.CROSSED) or prop.type not in _MEASURES:
        return False
    own = set().union(*map(_senses, (*labels_of(prop), *labels_in(spec))))
    same = (other.column.field for other in all_of if candidate.column.equals(other.column))
    labels = [label for other in same for label in labels_in(other)]
    find, (page, _) = candidate.column.field.finds[0], next(iter(candidate.column.reads))
    if find.is_positional and find.select and not candidate.column.rule.repeats:
        labels.append(caption_of(page.tree.css_first(find.select)))
    senses = set().union(*map(_senses, labels))
    return bool(own and senses) and own.isdisjoint(senses)


def labels_in(spec: Field) -> list[str]:
    return [
        label for find in (*spec.finds, spec.spare) if find and (label := find.label or find.column)
    ]


def _senses(label: str) -> set[str]:
    """The label's synonyms and translations; none if it is not a known label."""
    known = equivalents(label)
    return set(known) if len(known) > 1 else set()


def _is_wide(column: Column, others: Sequence[FieldCandidate], profile: Profile | None) -> bool:
    """Whether the column's values are a better candidate's with more text around them.

    A better one is the old spare, or one that suits the profile more.
    """
    bar = strangeness(profile, column.firsts) - NATURAL / 2
    return any(
        other.recovery is Recovery.SPARE or strangeness(profile, other.column.firsts) < bar
        for other in others
        if column.surrounds(other.column)
    )


def _standing(candidate: FieldCandidate, spec: Field, case: Case) -> float:
    """How far a candidate is believed before its values are looked at."""
    found = candidate.column.field
    if candidate.recovery is Recovery.CROSSED:
        return _CROSSED
    if candidate.recovery is Recovery.LEARNED and spec.name in case.pointed:
        return ANCHORED + GUESS - AGAINST * is_former_price(found, spec)
    if candidate.recovery in (Recovery.LEARNED, Recovery.GUESSED):
        # Where a field is gone, the learner offers what used to be the runner-up, with less belief.
        loss = max(0.0, spec.confidence - found.confidence)
        belief = found.confidence - 2 * loss - (spec.name in case.taught)
        kinship = _kinship(found, spec, case.has_labels)
        if candidate.recovery is Recovery.GUESSED and found.finds[0].label in {
            f.label for f in spec.finds
        }:
            kinship = min(0.0, kinship)  # a runner-up with the very label is a related thing's
        if (
            candidate.recovery is Recovery.GUESSED
        ):  # under a label of its own, it is some other value
            belief -= GUESS * (2 if found.finds[0].label and not kinship else 1)
        if (case.recall(candidate.column) or 0) >= _AGREED and not candidate.column.is_constant:
            belief = max(belief, 0.0)  # remembered values outweigh what the learner thinks
        return belief + kinship - AGAINST * is_former_price(found, spec)
    return ANCHORED if is_edited(spec) else firmness(found)


def is_former_price(new: Field, old: Field) -> bool:
    """Whether `new` reads a crossed-out price, where `old` read the current one.

    The learner gives a visible price `keep="current"` unless it is itself crossed out.
    """
    find = new.finds[0]
    is_shown = find.needs_tree and not find.attribute
    return is_shown and find.keep != "current" and any(f.keep == "current" for f in old.finds)


def _kinship(new: Field, old: Field, has_labels: bool) -> float:
    """The weight that the new field's label adds or takes away.

    It is positive for a rewording of the old label, and negative for a label or class that named
    another value, or for a bare position in place of a label.
    """
    labels = [find.label for find in (*old.finds, old.spare) if find and find.label]
    rivals = old.profile.rivals if old.profile else ()
    if any(
        find and find.label and as_rival(find.label) in rivals for find in (*new.finds, new.spare)
    ):
        return -AGAINST
    last = (new.finds[0].select or "").rpartition(" ")[2]
    if not new.finds[0].is_anchored and not set(rivals).isdisjoint(_NAME.findall(last)):
        return -AGAINST
    if (label := new.finds[0].label) is None:
        return -GUESS * (has_labels and firmness(new) == _PLACED and firmness(old) == ANCHORED)
    return _REWORDED * any(set(words(label)) & set(words(other)) for other in labels)


def firmness(spec: Field) -> float:
    if not spec.finds:
        return _PLACED
    find = spec.finds[0]
    return ANCHORED if find.is_anchored else _NAMED if find.is_named else _PLACED
