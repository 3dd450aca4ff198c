"""Records as replay leaves them: with what was seen for each field, and open to correction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from selectolax.lexbor import LexborNode

from gleanery.ontology import Class, Property
from gleanery.records import Evidence, Proof, Record, Value, is_filled
from gleanery.values import Reading
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Page
from gleanery.wrappers.model import RecordRule
from gleanery.wrappers.rules.fields import Read

FIXED = "fixed in the wrapper"
"""The path of a constant's evidence."""


@dataclass(slots=True)
class Sighting:
    """A field's place on the page: empty if it has no `texts`, not understood if no `reads`."""

    find: Find
    texts: list[str]
    reads: list[Read]
    context: str = ""


@dataclass(frozen=True, slots=True)
class Origin:
    """What all the values from one find of a field have in common."""

    name: str
    find: Find
    path: str
    confidence: float


Note: TypeAlias = tuple[Origin, str, str, str, Value, int, int, float]
"""A single value in short: its text as found, the context, that text on one line, and the value,
span and score of its reading.

A sighting and its evidence are seven objects, and of a long list only a few are ever looked at.
"""


@dataclass(slots=True, eq=False)
class Draft:
    rule: RecordRule
    cls: Class
    page: Page
    roots: Sequence[LexborNode]
    values: dict[str, Value]
    required: Mapping[str, int]
    """How many values each of the required properties must have."""
    warnings: dict[str, str]
    notes: list[Note]
    """For the latest values, which are not yet among the evidence and the sightings."""
    _evidence: dict[str, list[Evidence]]
    _sightings: dict[str, Sighting]
    parts: dict[str, list["Draft"]]
    withheld: tuple[str, ...] = ()
    """The properties whose values are verified like any other, but are left out of the record."""

    @classmethod
    def blanks(
        cls, rule: RecordRule, of: Class, places: Iterable[tuple[Page, Sequence[LexborNode]]]
    ) -> list["Draft"]:
        """A record with no values yet for each of these pages and nodes."""
        empty = dict.fromkeys(of.properties)
        required = {n: p.min_count or 1 for n, p in of.properties.items() if p.required}
        drafts = [
            cls(rule, of, page, roots, empty.copy(), required, {}, [], {}, {}, {})
            for page, roots in places
        ]
        for name in (name for name, prop in of.properties.items() if prop.many):
            for draft in drafts:
                draft.values[name] = []
        return drafts

    @property
    def evidence(self) -> dict[str, list[Evidence]]:
        if self.notes:
            self._write_out()
        return self._evidence

    @property
    def sightings(self) -> dict[str, Sighting]:
        """A field whose place is not on the page has none."""
        if self.notes:
            self._write_out()
        return self._sightings

    @property
    def is_complete(self) -> bool:
        """Whether it has a value from the page, and all that its class requires."""
        for name, least in self.required.items():
            if self._count(name) < least or name in self.withheld:
                return False
        for note in self.notes:
            if note[0].find.take != "above" and note[0].name not in self.withheld:
                return True
        return self._first_evidence() is not None

    def miss(self, name: str, sighting: Sighting) -> None:
        """Keep the first of a field's places that is on the page but gives no value."""
        self._sightings.setdefault(name, sighting)

    def put(
        self, prop: Property, reads: list[Read], context: str, path: str, confidence: float
    ) -> None:
        """Set a property, and those empty ones that its pattern read on the way."""
        if prop.many:
            reads = reads[: prop.max_count]
            self.values[prop.name] = [read.reading.value for read in reads]
        else:
            reads = reads[:1]
            self.values[prop.name] = reads[0].reading.value
        entries = self.evidence[prop.name] = []
        for read in reads:
            reading, text = read.reading, read.text
            entry = Evidence(text[reading.start : reading.end], context or text, path, confidence)
            entry.precision = reading.precision
            entries.append(entry)
            if reading.warning:
                self.warnings[prop.name] = reading.warning
            for name, filling in reading.fills.items() if reading.fills else ():
                if name in self.values and not is_filled(self.values[name]):
                    other = self.cls.properties[name]
                    self.put(other, [Read(filling, read.text)], context, path, confidence)

    def nest(self, prop: Property, parts: list["Draft"]) -> None:
        """Add nested objects, of which the complete ones become the property's value."""
        self.parts.setdefault(prop.name, []).extend(parts)
        kept = [part for part in self.parts[prop.name] if part.is_complete]
        if kept := kept[: prop.max_count if prop.many else 1]:
            self.values[prop.name] = [p._given() for p in kept] if prop.many else kept[0]._given()
            self.evidence[prop.name] = [e for part in kept if (e := part._first_evidence())]
            if doubts := [f"{name}: {text}" for p in kept for name, text in p.warnings.items()]:
                self.warnings[prop.name] = doubts[0]

    def doubt(self, name: str, warning: str, *, withhold: bool) -> None:
        """Say that a value may be wrong, beside anything else that was said of it."""
        said = self.warnings.get(name)
        self.warnings[name] = f"{said}; {warning}" if said and not withhold else warning
        self.withheld += (name,) * withhold

    def clear(self, name: str, warning: str | None = None) -> None:
        """Withdraw a value, and say why."""
        self.values[name] = [] if self.cls.properties[name].many else None
        self.evidence.pop(name, None)
        self.warnings.pop(name, None)
        if warning:
            self.warnings[name] = warning

    def record(self) -> Record:
        document = self.page.document
        evidence: Proof
        if not self._evidence:
            evidence = partial(_evidence_in, self.notes, self.withheld)
        elif self.withheld:
            evidence = {n: found for n, found in self.evidence.items() if n not in self.withheld}
        else:
            evidence = self.evidence
        return Record.assemble(
            self.cls.name, document.source, document.url, self._given(), evidence, self.warnings
        )

    def _write_out(self) -> None:
        notes, self.notes = self.notes, []
        self._evidence |= _evidence_in(notes, ())
        for origin, text, context, line, value, start, end, score in notes:
            reads = [Read(Reading(value, start, end, score), line)]
            self._sightings[origin.name] = Sighting(origin.find, [text], reads, context)

    def _count(self, name: str) -> int:
        for note in self.notes:
            if note[0].name == name:
                return 1
        return len(self._evidence.get(name, ()))

    def _given(self) -> dict[str, Value]:
        if not self.withheld:
            return self.values
        properties = self.cls.properties
        return self.values | {n: [] if properties[n].many else None for n in self.withheld}

    def _first_evidence(self) -> Evidence | None:
        """The evidence of the first value that is the record's own, unlike its group's heading."""
        for name, entries in self.evidence.items():
            seen = self.sightings.get(name)
            is_shared = seen is not None and seen.find.take == "above"
            if entries[0].path != FIXED and name not in self.withheld and not is_shared:
                return entries[0]
        return None


def _evidence_in(notes: list[Note], but: tuple[str, ...]) -> dict[str, list[Evidence]]:
    return {
        origin.name: [Evidence(line[start:end], context or line, origin.path, origin.confidence)]
        for origin, _, context, line, _, start, end, _ in notes
        if origin.name not in but
    }


@dataclass(slots=True)
class Replay:
    """What a wrapper made of one page."""

    page: Page
    drafts: list[Draft]
    """In page order for each rule, whether complete or not."""

    @property
    def is_cut(self) -> bool:
        return self.page.is_cut

    def records(self) -> list[Record]:
        return [draft.record() for draft in self.drafts if draft.is_complete]
