"""Checking what a wrapper reads from one page against what it saw when it was learned.

One page seldom proves anything: a product may have no price, and a book may be called `1984`.
So this only names faults. Whether they add up to a changed site is decided over several pages.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from gleanery.documents import Document
from gleanery.language.folding import fold_in_place, phrase
from gleanery.ontology import Ontology, Property
from gleanery.ontology.model import ON_ANY_PAGE
from gleanery.records import Record, Value
from gleanery.values.dates import day_order
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import record_roots, row_at
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.profiles import ENOUGH, USUAL, Profile, number_in
from gleanery.wrappers.replay import Replayer
from gleanery.wrappers.rules import Draft, Read, Replay, Sighting

UNUSUAL = 1.0
"""Strangeness that about one sound value in fifty has."""
ODD = 2.0
"""Strangeness that a sound value hardly ever has."""
_ENTRIES = 3  # of a list, the entries whose values are looked at
_AUDITED_ENTRIES = 12
_SEVERAL = 3
_MOST = 0.75
_USUALLY = 0.5  # a list's field that is filled this often is on every page of the list
_DEEPEST_SALE = 4  # times cheaper; anything less is an accessory or an instalment


class Fault(StrEnum):
    ABSENT = "absent"
    """No value, as on some pages before."""
    VANISHED = "vanished"
    """No value, where there always was one."""
    MOVED = "moved"
    """Vanished, but the spare found it."""
    UNUSUAL = "unusual"
    DISPUTED = "disputed"
    """The spare gives another value, but is no surer; or a sale price, which is then taken."""
    ODD = "odd"
    CONTRADICTED = "contradicted"
    SWAPPED = "swapped"
    """It looks like another field's value, and that one like its own."""
    SHIFTED = "shifted"
    """It is found by its position, which now seems to be a neighbour's."""
    MISDATED = "misdated"
    """A date with day and month in the other order."""


MILD = frozenset({Fault.ABSENT, Fault.UNUSUAL, Fault.DISPUTED})
"""These mean something only when page after page has them."""
LACKING = frozenset({Fault.ABSENT, Fault.VANISHED, Fault.MOVED})

Key = tuple[str, str]
"""A class and one of its properties."""


@dataclass(slots=True)
class Verdict:
    records: list[Record]
    faults: dict[Key, Fault]
    is_hollow: bool
    """It has a title, as any page does, and none of the values that would show its kind."""

    @property
    def troubles(self) -> int:
        return sum(fault not in MILD for fault in self.faults.values()) if self.faults else 0


@dataclass(frozen=True, slots=True)
class _Watched:
    key: Key
    prop: Property
    profile: Profile | None
    spare: Find | None
    is_expected: bool
    is_usual: bool
    filled: float | None
    first: Find | None
    date_order: str | None


class Verifier:
    """A replayer that checks its work."""

    def __init__(self, wrapper: Wrapper, ontology: Ontology) -> None:
        self.wrapper = wrapper
        self.replayer = Replayer(wrapper, ontology)
        self._rules = [
            (rule, [_watched(rule, field, ontology) for field in rule.fields])
            for rule in wrapper.records
        ]
        fields = [field for _, watched in self._rules for field in watched]
        self._replaceable = {f.key for f in fields if f.is_usual and _can_stand_in(f.spare)}
        self._prices = [
            (rule, field.prop.name)
            for rule, watched in self._rules
            for field in watched
            if not rule.repeats and _shows_sales(field.spare)
        ]
        self._telling = [f.key for f in fields if f.prop.type not in ON_ANY_PAGE]

    def verify(self, document: Document, *, audit: bool = False) -> Verdict | None:
        """The page's records and their faults, or None if it is not of the wrapper's template.

        Spares are consulted if anything looks wrong, and in an `audit`.
        """
        if (replay := self.replayer.replay(document, whole=audit)) is None:
            return None
        if len(replay.drafts) == 1 and self._is_the_whole_list(replay.drafts[0]):
            return None
        faults = self.faults(replay)
        if (
            audit
            or (faults and self._needs_spares(faults))
            or (self._prices and self._is_on_sale(replay))
        ):
            if replay.is_cut:
                return self.verify(document, audit=True)
            self._consult_spares(replay, faults)
            self._look_closely(replay, faults)
        is_hollow = bool(faults and self._telling) and self._is_hollow(replay)
        return Verdict(replay.records(), faults, is_hollow)

    def faults(self, replay: Replay) -> dict[Key, Fault]:
        """Those that show without consulting the spares."""
        faults: dict[Key, Fault] = {}
        for rule, fields in self._rules:
            drafts = [draft for draft in replay.drafts if draft.rule is rule]
            strays = []
            for field in fields:
                if not (reads := _reads(drafts, field.prop.name)):
                    if not any(field.prop.name in draft.evidence for draft in drafts):
                        faults[field.key] = Fault.VANISHED if field.is_expected else Fault.ABSENT
                elif field.date_order and _is_misdated(field, reads):
                    faults[field.key] = Fault.MISDATED
                elif distance := strangeness(field.profile, reads):
                    strays.append((field, reads))
                    if distance >= UNUSUAL:
                        faults[field.key] = Fault.ODD if distance >= ODD else Fault.UNUSUAL
            for (one, ones), (other, others) in combinations(strays, 2):
                if one.prop.type == other.prop.type and one.profile and other.profile:
                    if are_swapped((one.profile, ones), (other.profile, others)):
                        faults[one.key] = faults[other.key] = Fault.SWAPPED
        return faults

    def _is_the_whole_list(self, draft: Draft) -> bool:
        """Whether a list's only entry holds its usual fields several times each.

        `.list > div` finds such an entry once a site has put a box around all the real ones.
        """
        if not draft.rule.repeats or not self.wrapper.fingerprint:
            return False
        fields = next(fields for rule, fields in self._rules if rule is draft.rule)
        finds = (f.first for f in fields if f.first and f.is_usual and not f.prop.many)
        selectors = {find.select for find in finds if find.select and find.is_named}
        counts = [len(record_roots(draft.page, draft.roots, css)) for css in selectors]
        found = [count for count in counts if count]
        return len(found) > 1 and min(found) >= _SEVERAL

    def _needs_spares(self, faults: dict[Key, Fault]) -> bool:
        return any(
            fault not in MILD or (fault is Fault.ABSENT and key in self._replaceable)
            for key, fault in faults.items()
        )

    def _is_on_sale(self, replay: Replay) -> bool:
        """Whether a price's spare gives a lower one.

        On a page with a sale the old price looks sound, so a price is always read twice.
        """
        for rule, name in self._prices:
            for draft in replay.drafts:
                if draft.rule is rule and _undercuts(
                    self.replayer.spare(replay, draft, name), draft.sightings.get(name)
                ):
                    return True
        return False

    def _consult_spares(self, replay: Replay, faults: dict[Key, Fault]) -> None:
        for rule, fields in self._rules:
            drafts = [draft for draft in replay.drafts if draft.rule is rule]
            for field in fields:
                fault = faults.get(field.key)
                if field.spare is None or fault is Fault.SWAPPED:
                    continue
                if fault in LACKING:
                    can_move = field.key in self._replaceable
                    if can_move and sum(self._fall_back(replay, draft, field) for draft in drafts):
                        faults[field.key] = Fault.MOVED
                elif drafts:
                    faults.pop(field.key, None)
                    if fault := self._second_opinion(replay, drafts[0], field, fault):
                        faults[field.key] = fault

    def _look_closely(self, replay: Replay, faults: dict[Key, Fault]) -> None:
        """What shows only in a value's neighbours, or in many entries of a list."""
        for rule, fields in self._rules:
            drafts = [draft for draft in replay.drafts if draft.rule is rule][:_AUDITED_ENTRIES]
            for field in fields:
                if faults.get(field.key) is not Fault.SWAPPED:
                    if fault := _hidden_fault(field, drafts):
                        faults[field.key] = fault
                if _is_patchy(field, drafts):
                    faults.setdefault(field.key, Fault.ABSENT)

    def _fall_back(self, replay: Replay, draft: Draft, field: _Watched) -> bool:
        sighting = self.replayer.spare(replay, draft, field.prop.name)
        if not sighting or not sighting.reads or strangeness(field.profile, sighting.reads) >= ODD:
            return False
        # Sites declare a price of 0 for what they do not sell.
        is_blank = number_in(sighting.reads[0].reading.value) == 0
        return not is_blank and self.replayer.use_spare(replay, draft, field.prop.name)

    def _second_opinion(
        self, replay: Replay, draft: Draft, field: _Watched, fault: Fault | None
    ) -> Fault | None:
        main = draft.sightings.get(field.prop.name)
        spare = self.replayer.spare(replay, draft, field.prop.name)
        if not (main and main.reads and spare and spare.reads):
            return fault
        if agree(main.reads[0].reading.value, spare.reads[0].reading.value):
            return Fault.UNUSUAL if fault else None
        if strangeness(field.profile, spare.reads) >= UNUSUAL:
            return fault
        if _shows_sales(spare.find) and _undercuts(spare, main):
            is_alone = len(record_roots(draft.page, draft.roots, spare.find.select)) == 1
            if is_alone and self.replayer.use_spare(replay, draft, field.prop.name):
                return Fault.DISPUTED
        is_backed = spare.find.is_anchored and not main.find.is_anchored
        return Fault.CONTRADICTED if is_backed or fault is Fault.ODD else Fault.DISPUTED

    def _is_hollow(self, replay: Replay) -> bool:
        return not any(
            name in draft.evidence or (name in draft.sightings and len(self._telling) == 1)
            for draft in replay.drafts
            if not draft.rule.repeats or draft.is_complete
            for name in (draft.evidence if draft.rule.repeats else [n for _, n in self._telling])
        )


def strangeness(profile: Profile | None, reads: Sequence[Read]) -> float:
    """How far these values stray from a profile, on average."""
    if profile is None or not reads:
        return 0.0
    if len(reads) == 1:
        return profile.strangeness(reads[0].text, reads[0].reading)
    return sum(profile.strangeness(read.text, read.reading) for read in reads) / len(reads)


def are_swapped(one: tuple[Profile, Sequence[Read]], other: tuple[Profile, Sequence[Read]]) -> bool:
    """Whether each field's values suit the other's profile far better than their own."""
    straight = strangeness(*one), strangeness(*other)
    crossed = strangeness(one[0], other[1]) + strangeness(other[0], one[1])
    return min(straight) >= 0.5 and sum(straight) >= 1.5 and crossed <= sum(straight) / 3


def agree(one: Value, other: Value) -> bool:
    """Whether two places give one value, though each may write it in its own way."""
    if one == other:
        return True
    if isinstance(one, str) and isinstance(other, str):
        one, other = phrase(one), phrase(other)
        return one == other or (min(len(one), len(other)) > 3 and (one in other or other in one))
    return number_in(one) is not None and number_in(one) == number_in(other)


def order_shown(read: Read) -> str | None:
    """`dmy` or `mdy`, if the date can be read in only one of them."""
    return day_order(fold_in_place(read.span))


def _is_misdated(field: _Watched, reads: Sequence[Read]) -> bool:
    return any(order_shown(read) not in (None, field.date_order) for read in reads)


def _is_patchy(field: _Watched, drafts: Sequence[Draft]) -> bool:
    """Whether many entries lack a price that all once had, as when a sale moves it."""
    if not field.prop.is_price or field.filled != 1:
        return False
    name = field.prop.name
    # A former price that was cleared for being no higher is still in its place.
    priced = sum(name in draft.evidence or bool(_reads([draft], name)) for draft in drafts)
    return priced <= _MOST * len(drafts)


def _hidden_fault(field: _Watched, drafts: Sequence[Draft]) -> Fault | None:
    seen = [
        (draft, sighting.reads[0])
        for draft in drafts
        if (sighting := draft.sightings.get(field.prop.name))
        and sighting.reads
        and sighting.find == field.first
    ]
    if field.date_order and _is_misdated(field, [read for _, read in seen]):
        return Fault.MISDATED
    profile, find = field.profile, field.first
    if not (seen and profile and find and find.is_positional):
        return None
    most = _MOST * len(seen)
    if profile.row:
        rows = ((row_at(find, draft.roots), read.reading) for draft, read in seen)
        if sum(profile.is_displaced(*each) for each in rows) >= most:
            return Fault.SHIFTED
    if min(len(seen), profile.values) > ENOUGH:
        if sum(profile.disowns(read.reading) for _, read in seen) >= most:
            return Fault.SHIFTED
    return None


def _can_stand_in(spare: Find | None) -> bool:
    return spare is not None and spare.is_unmistakable


def _shows_sales(spare: Find | None) -> bool:
    """Whether it is for the element that a shop keeps for the price to pay."""
    return bool(spare and spare.keep == "current" and spare.is_named and not spare.label)


def _undercuts(spare: Sighting | None, main: Sighting | None) -> bool:
    if not (main and main.reads and spare and spare.reads):
        return False
    now, before = (number_in(each.reads[0].reading.value) or 0 for each in (spare, main))
    return before / _DEEPEST_SALE < now < before


def _watched(rule: RecordRule, field: Field, ontology: Ontology) -> _Watched:
    prop = ontology.classes[rule.name].properties[field.name]
    is_expected = (field.filled or 0) >= (_USUALLY if rule.repeats else 1)
    profile, spare = (None, None) if is_edited(field) else (field.profile, field.spare)
    is_usual = is_expected or (field.filled or 0) >= USUAL
    first, order = next(iter(field.finds), None), field.conventions.date_order
    key = rule.name, field.name
    return _Watched(key, prop, profile, spare, is_expected, is_usual, field.filled, first, order)


def _reads(drafts: Sequence[Draft], name: str) -> list[Read]:
    reads = []
    for draft in drafts:
        if (sighting := draft.sightings.get(name)) is not None and sighting.reads:
            reads.append(sighting.reads[0])
            if len(reads) == _ENTRIES:
                break
    return reads
