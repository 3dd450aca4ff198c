"""One way to read a class from a template, and the rule that a wrapper makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from gleanery.learning.assign import Assessment
from gleanery.learning.compare import SURE
from gleanery.learning.examples import Unmet
from gleanery.learning.page import HIDDEN, Scope
from gleanery.learning.proposals.hypotheses import Hypotheses
from gleanery.learning.readings import Region
from gleanery.learning.selectors import field_for, find_for
from gleanery.learning.study import Choice, Study
from gleanery.learning.targets import Hit
from gleanery.ontology import Class, Property
from gleanery.ontology.model import labels_of
from gleanery.records import Value
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule
from gleanery.wrappers.rules import LIKELY

_HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]'
_SECOND_BESTS = 3
_WORTH_NAMING = 0.03  # the least chance of a rival slot; below it, the rival is to have no value


@dataclass(eq=False)
class Proposal:
    assessment: Assessment
    region: Region | None = None
    """The list whose entries are the records, or the box that is one. Without it, the page is."""
    chance: float = 1.0
    """That these are the records."""
    parts: dict[str, "Proposal"] = field(default_factory=dict)
    """Nested objects, by property."""
    rule: RecordRule | None = None
    objection: str | None = None
    """Why it is not believed, if there is no rule."""
    tried: Hypotheses | None = None
    """The readings that were compared, of which this is number `reading`. A part has none."""
    reading: int = 0
    unmet: list[Unmet] = field(default_factory=list)

    @property
    def study(self) -> Study:
        return self.assessment.study

    @property
    def choices(self) -> list[Choice]:
        return self.assessment.choices

    @property
    def found(self) -> list[Choice]:
        """The choices whose values are likelier right than wrong."""
        return [choice for choice in self.choices if choice.chosen and choice.confidence >= LIKELY]

    @property
    def support(self) -> float:
        """How many right values a record can be expected to have."""
        own = sum(choice.confidence * self.filled(choice) for choice in self.choices)
        return own + sum(part.support for part in self.parts.values())

    def filled(self, choice: Choice) -> float:
        return len(choice.hits) / len(self.study.scopes)

    def lacking(self) -> str | None:
        """An objection if a required property was not found."""
        cls = self.study.cls
        found = {*self.parts, *(choice.target.prop.name for choice in self.found)}
        found.update(prop.name for prop in whole_texts(cls) if self.region)
        names = [p.name for p in cls.properties.values() if p.required and p.name not in found]
        return f"no {' or '.join(names)}, which {cls.name} requires" if names else None

    def to_rule(self, name: str) -> RecordRule:
        study, region = self.study, self.region
        found = (self.field_of(choice) for choice in self.choices if choice.hits)
        fields = {field.name: field for field in found if field}
        for prop in whole_texts(study.cls) if region and not region.data else ():
            hides = any(e.flags & HIDDEN and e.size for s in study.scopes for e in s.elements)
            hides &= not any(scope.roots[0].flags & HIDDEN for scope in study.scopes)
            find = Find(without=_HIDDEN if hides else None)
            fields[prop.name] = Field(prop.name, (find,), filled=1.0)
        rule = RecordRule(
            name,
            tuple(fields[name] for name in study.cls.properties if name in fields),
            parts=tuple(part.to_rule(name) for name, part in self.parts.items()),
        )
        if region is None:
            return rule
        rule = replace(rule, select=region.select, span=region.span, by=region.by)
        return replace(rule, data=region.data, path=region.path)

    def field_of(self, choice: Choice) -> Field | None:
        """The choice's field; if it is not sure, marked so, and with a find for its rival."""
        fields = (field_for(each, self.study) for each in chain([choice], _second_bests(choice)))
        found = next(filter(None, fields), None)
        if found is None or found.confidence >= SURE:
            return found
        rival = choice.rival if choice.rival and choice.rival.chance >= _WORTH_NAMING else None
        return replace(found, doubtful=True, rival=find_for(rival, choice) if rival else None)


def _second_bests(choice: Choice) -> Iterator[Choice]:
    """The choice with each of its next slots, for when no selector can follow the first.

    A slot may pair cells by a class that comes and goes, such as the one on a match's winner.
    One that says the same in every record is the template's own text, and is not tried.
    """
    best = max((candidate.chance for candidate in choice.chosen), default=0.0)
    offers = ((c, {hit.cell.scope: hit for hit in c.hits}) for c in choice.ranking)
    agreeing = (
        (candidate, hits)
        for candidate, hits in offers
        if candidate not in choice.chosen and hits.keys().isdisjoint(choice.empty)
        if choice.shown or len({hit.reads[0].span for hit in candidate.hits}) > 1
        if all(_values(hits, s) == _values(choice.hits, s) for s in choice.shown)
    )
    for candidate, hits in islice(agreeing, _SECOND_BESTS):
        share = 1.0 if choice.shown else min(1.0, candidate.chance / (best or 1))
        yield replace(choice, chosen=[candidate], hits=hits, confidence=choice.confidence * share)


def _values(hits: dict[Scope, Hit], scope: Scope) -> list[Value] | None:
    return hits[scope].values if scope in hits else None


def whole_texts(cls: Class) -> list[Property]:
    """In a class `from: list`, a `longtext` called `text` is all that the entry says."""
    props = cls.properties.values() if cls.origin == "list" else ()
    return [p for p in props if p.type == "longtext" and not p.many and "text" in labels_of(p)]
