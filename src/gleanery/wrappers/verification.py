"""Checking what a wrapper reads from one page against what it saw when it was learned.

One page seldom proves anything: a product may have no price, and a book may be called `1984`.
So this only names faults. Whether they add up to a changed site is decided over several pages.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from hashlib import blake2s
from itertools import combinations

from gleanery.documents import Document
from gleanery.language.folding import phrase
from gleanery.ontology import Ontology, Property
from gleanery.records import Record, Value
from gleanery.wrappers.drafts import Draft, Replay
from gleanery.wrappers.fields import Read
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.profiles import Profile, number_in
from gleanery.wrappers.replay import Replayer

UNUSUAL = 1.0
"""Strangeness that about one sound value in fifty has."""
ODD = 2.0
"""Strangeness that a sound value hardly ever has."""
_ENTRIES = 3  # of a list, the entries whose values are looked at
_USUALLY = 0.5  # a list's field that is filled this often is on every page of the list
_COMMON_TYPES = ("title", "url", "image")  # pages of every kind have these


class Fault(StrEnum):
    ABSENT = "absent"
    """No value, as on some pages before."""
    VANISHED = "vanished"
    """No value, where there always was one."""
    MOVED = "moved"
    """Vanished, but the spare found it."""
    UNUSUAL = "unusual"
    DISPUTED = "disputed"
    """The spare gives another value, but has no label or declaration to back it."""
    ODD = "odd"
    CONTRADICTED = "contradicted"
    SWAPPED = "swapped"
    """It looks like another field's value, and that one like its own."""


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
        self._telling = [f.key for f in fields if f.prop.type not in _COMMON_TYPES]

    def verify(self, document: Document, *, audit: bool = False) -> Verdict | None:
        """The page's records and their faults, or None if it is not of the wrapper's template.

        Spares are consulted for the fields that look wrong; in an `audit`, for all of them.
        """
        if (replay := self.replayer.replay(document, whole=audit)) is None:
            return None
        faults = self.faults(replay)
        if audit or (faults and not MILD.issuperset(faults.values())):
            if replay.is_cut:
                return self.verify(document, audit=True)
            self._consult_spares(replay, faults, audit)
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
                elif distance := strangeness(field.profile, reads):
                    strays.append((field, reads))
                    if distance >= UNUSUAL:
                        faults[field.key] = Fault.ODD if distance >= ODD else Fault.UNUSUAL
            for (one, ones), (other, others) in combinations(strays, 2):
                if one.prop.type == other.prop.type and one.profile and other.profile:
                    if are_swapped((one.profile, ones), (other.profile, others)):
                        faults[one.key] = faults[other.key] = Fault.SWAPPED
        return faults

    def _consult_spares(self, replay: Replay, faults: dict[Key, Fault], audit: bool) -> None:
        for rule, fields in self._rules:
            drafts = [draft for draft in replay.drafts if draft.rule is rule]
            for field in fields:
                fault = faults.get(field.key)
                if field.spare is None or fault in (Fault.ABSENT, Fault.SWAPPED):
                    continue
                if fault is Fault.VANISHED:
                    if sum(self._fall_back(replay, draft, field) for draft in drafts):
                        faults[field.key] = Fault.MOVED
                elif (audit or fault) and drafts:
                    faults.pop(field.key, None)
                    if fault := self._second_opinion(replay, drafts[0], field, fault):
                        faults[field.key] = fault

    def _fall_back(self, replay: Replay, draft: Draft, field: _Watched) -> bool:
        """A spare that goes by position would read the next row on a page that lacks this one."""
        if field.spare is None or not is_anchored(field.spare):
            return False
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
        is_backed = is_anchored(spare.find) and not is_anchored(main.find)
        return Fault.CONTRADICTED if is_backed or fault is Fault.ODD else Fault.DISPUTED

    def _is_hollow(self, replay: Replay) -> bool:
        return not any(
            name in draft.evidence or (name in draft.sightings and len(self._telling) == 1)
            for draft in replay.drafts
            if draft.rule.select is None or draft.is_complete
            for name in (draft.evidence if draft.rule.select else [n for _, n in self._telling])
        )


def strangeness(profile: Profile | None, reads: Sequence[Read]) -> float:
    """How far these values stray from a profile, on average."""
    if profile is None or not reads:
        return 0.0
    if len(reads) == 1:
        return profile.strangeness(reads[0].text, reads[0].reading)
    return sum(profile.strangeness(read.text, read.reading) for read in reads) / len(reads)


def are_swapped(one: tuple[Profile, Sequence[Read]], other: tuple[Profile, Sequence[Read]]) -> bool:
    """Each field's values suit the other's profile far better than their own."""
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


def is_anchored(find: Find) -> bool:
    """Whether the page itself says what the value is, by a label or a declaration."""
    declares = any(word in (find.select or "") for word in ("[itemprop=", "[property="))
    return bool(find.label or find.column or find.data or find.address or declares)


def digest_of_finds(field: Field) -> str:
    given = [[part for part in astuple(find) if part is not None] for find in field.finds]
    return blake2s(repr(given).encode(), digest_size=4).hexdigest()


def is_edited(field: Field) -> bool:
    """A person has changed its finds, so what was learned about its values no longer holds."""
    profile = field.profile
    return bool(field.finds and profile and profile.finds not in (None, digest_of_finds(field)))


def _watched(rule: RecordRule, field: Field, ontology: Ontology) -> _Watched:
    prop = ontology.classes[rule.name].properties[field.name]
    is_expected = (field.filled or 0) >= (_USUALLY if rule.select else 1)
    if is_edited(field):
        return _Watched((rule.name, field.name), prop, None, None, is_expected)
    return _Watched((rule.name, field.name), prop, field.profile, field.spare, is_expected)


def _reads(drafts: Sequence[Draft], name: str) -> list[Read]:
    reads = []
    for draft in drafts:
        if (sighting := draft.sightings.get(name)) is not None and sighting.reads:
            reads.append(sighting.reads[0])
            if len(reads) == _ENTRIES:
                break
    return reads
