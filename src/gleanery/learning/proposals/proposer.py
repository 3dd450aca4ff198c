"""Proposing how to read each class from one site's templates, nested objects included."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gleanery.learning.assign import assess
from gleanery.learning.compare import Standing, Trial
from gleanery.learning.examples import Example, Examples, Pins
from gleanery.learning.features import cue_for
from gleanery.learning.page import Scope
from gleanery.learning.proposals.hypotheses import STUDIED, Hypotheses, calibrate
from gleanery.learning.proposals.proposal import Proposal, whole_texts
from gleanery.learning.proposals.ranking import ranked_readings
from gleanery.learning.readings import (
    NestedProminence,
    Prominence,
    Reading,
    Region,
    array_at,
    arrays_in,
    boxes_for,
    find_regions,
    region_at,
    region_of,
    sample_of,
    seen_from_outside,
)
from gleanery.learning.study import Study
from gleanery.learning.targets import Target, as_it_looks
from gleanery.ontology import Class, Ontology, Property
from gleanery.ontology.model import ON_ANY_PAGE
from gleanery.values import Conventions
from gleanery.wrappers.model import RecordRule

_NESTED_REGIONS = 4
_NESTED_ENTRIES = 16
_CALLED = 0.95  # the chance of a nested list or box that bears its property's name
_UNCALLED = 0.75
_CUED = 0.4
# With any of these facts of a list, titles and links alone are enough for its records.
_NAMING = (
    "class is in the title",
    "class is declared",
    "class is in its names",
    "class is over it",
)
_FALLBACK = 0.1  # from which a reading is tried when a likelier one gives no wrapper
_SHOWN = 0.98  # that of a reading which an example has chosen
_REMEMBERED = 0.6  # the share of a list's remembered values by which it is known again


@dataclass
class Proposer:
    ontology: Ontology
    site: Conventions
    rank: Prominence
    examples: Sequence[Example] = ()
    lists: bool = True
    """Whether a page may be a list."""
    _targets: dict[Property, Target] = field(default_factory=dict)

    def hypotheses(self, cls: Class, pages: Sequence[Scope]) -> Hypotheses:
        targets = self.targets(cls)
        examples = Examples(self.examples, cls, targets, pages)
        return Hypotheses(cls, targets, pages, self.rank, examples, lists=self.lists)

    def targets(self, cls: Class) -> list[Target]:
        """The class's targets, sorted by name so that the order of the ontology decides nothing."""
        props = [
            p for p in cls.properties.values() if not (self._is_nested(p) or p in whole_texts(cls))
        ]
        for prop in (prop for prop in props if prop not in self._targets):
            self._targets[prop] = Target(self.ontology, cls, as_it_looks(prop, cls), self.site)
        return sorted((self._targets[prop] for prop in props), key=lambda t: t.prop.name)

    def propose(self, tried: Hypotheses) -> Proposal:
        """The proposal from the likeliest sound reading, with an objection if there is none."""
        ranked = ranked_readings(tried)
        is_likely = tried.shows_anything or tried.examples.leading_on(tried.searched)
        sound = [at for at in ranked if at == ranked[0] or tried.chances[at] >= _FALLBACK]
        first = None
        for at in sound[:3] if is_likely else ():
            if (proposal := self.by_reading(tried, at)) is not None:
                if proposal.objection is None:
                    return proposal
                first = first or proposal
        return first or self._nothing(tried, ranked)

    def by_reading(
        self, tried: Hypotheses, at: int, *, is_vouched_for: bool = False
    ) -> Proposal | None:
        """The class as one reading gives it; None if no selector finds that list.

        If it `is_vouched_for`, the comparison of readings takes nothing from its confidence.
        """
        reading, examples = tried.readings[at], tried.examples
        region = None if reading.is_page else _region(reading, tried.pages, self.rank)
        if region is None and not reading.is_page:
            return None
        study = tried.study_of(reading) if region is None else self._study(tried, region)
        pins = Pins(examples, study) if examples.placed else None
        assessment = assess(study, pins) if pins or region else tried.assessments[at]
        is_shown = bool(examples.hard and pins and pins.share_of(examples.hard))
        is_held = pins and pins.share_of(examples.leading_on(tried.searched)) >= _REMEMBERED
        standing = tried.standing(at)
        if is_shown or is_held or is_vouched_for:
            calibrate(assessment, standing := replace(standing, anything=_SHOWN, own=_SHOWN))
        else:
            tried.calibrate(assessment, at)
        proposal = Proposal(assessment, region, standing.chance, tried=tried, reading=at)
        for choice in assessment.choices if pins else ():
            pins.settle(choice)  # type: ignore[union-attr]
        proposal.unmet = list(pins.unmet()) if pins else []
        self._add_parts(proposal)
        has_text = bool(region and whole_texts(tried.cls))
        has_text &= bool(proposal.found) or not tried.trials[at].fact("is of paragraphs")
        proposal.objection = proposal.lacking()
        is_bare = not proposal.found or _rests_on_a_figure(proposal)
        is_bare |= not (is_shown or is_held or is_vouched_for) and _rests_on_a_title(
            proposal, tried.trials[at]
        )
        if is_bare and not (proposal.objection or proposal.parts or has_text):
            proposal.objection = _too_little(tried.cls)
        return proposal

    def within(self, tried: Hypotheses, rule: RecordRule) -> Proposal | None:
        """The class in the records that a given rule finds; None if it finds none."""
        region = array_at(tried.pages, rule.data, rule.path) if rule.data else None
        if rule.select:
            region = region_at(tried.pages, rule.select, rule.span, rule.by)
        if region is not None and not region.all:
            return None
        study = (
            self._study(tried, region) if region else Study(tried.cls, tried.pages, tried.targets)
        )
        pins = Pins(tried.examples, study)
        proposal = Proposal(assess(study, pins), region, _SHOWN)
        calibrate(proposal.assessment, Standing(_SHOWN, _SHOWN))
        for choice in proposal.choices:
            pins.settle(choice)
        self._add_parts(proposal)
        return proposal

    def _study(self, tried: Hypotheses, region: Region) -> Study:
        return Study(tried.cls, tried.sample(region.all, STUDIED), tried.targets, region.data)

    def _nothing(self, tried: Hypotheses, ranked: list[int]) -> Proposal:
        if not ranked:
            empty = assess(Study(tried.cls, tried.pages, []))
            return Proposal(empty, None, 0.0, objection=_too_little(tried.cls))
        best, reading = ranked[0], tried.readings[ranked[0]]
        region = (
            None
            if reading.is_page
            else Region(None, reading.span, {tried.searched: reading.scopes}, 0, 0)
        )
        proposal = Proposal(
            tried.assessments[best], region, float(tried.chances[best]), tried=tried, reading=best
        )
        tried.calibrate(proposal.assessment, best)
        if reading.is_page:
            self._add_parts(proposal)
        if not proposal.parts or proposal.lacking():
            proposal.objection = proposal.lacking() or _too_little(tried.cls)
        return proposal

    def _is_nested(self, prop: Property) -> bool:
        return prop.type in self.ontology.classes and not prop.pattern

    def _add_parts(self, proposal: Proposal) -> None:
        cls, scopes = proposal.study.cls, proposal.study.scopes
        for prop in filter(self._is_nested, cls.properties.values()):
            part = (
                self._listed_part(prop, scopes, cls)
                if prop.many
                else self._single_part(prop, scopes)
            )
            if part is not None:
                proposal.parts[prop.name] = part

    def _part(
        self, cls: Class, scopes: Sequence[Scope], region: Region | None, chance: float
    ) -> Proposal | None:
        """The class within these scopes, if enough of it is found there."""
        study = Study(
            cls,
            sample_of(scopes, _NESTED_ENTRIES),
            self.targets(cls),
            region.data if region else None,
        )
        proposal = Proposal(assess(study), region, chance)
        calibrate(proposal.assessment, Standing(_SHOWN, chance))
        self._add_parts(proposal)
        found = sum(proposal.filled(choice) >= 0.4 for choice in proposal.found) + len(
            proposal.parts
        )
        least = 1 if chance == _CALLED or region is None else min(2, len(study.targets))
        return proposal if found >= least and not proposal.lacking() else None

    def _listed_part(
        self, prop: Property, scopes: Sequence[Scope], outer: Class
    ) -> Proposal | None:
        """The list within the record that is called like the property, or shows its class best."""
        cls = self.ontology.classes[prop.type]
        rank = NestedProminence(scopes, prop, cls)
        # Only its name tells a list of parts that look like the whole from one of related things.
        needs_name = cls.properties.keys() <= outer.properties.keys()
        is_wanted = not needs_name or boxes_for(scopes, prop, cls)
        parts = []
        for region in find_regions(scopes, rank, _NESTED_REGIONS) if is_wanted else ():
            first = region.sample(1)[0]
            if not rank.is_about_others(first) and (
                (is_called := rank.is_called(first)) or not needs_name
            ):
                parts.append(
                    self._part(cls, region.all, region, _CALLED if is_called else _UNCALLED)
                )
        if scopes[0].is_page:
            arrays = arrays_in(scopes, [target.lexicon for target in self.targets(cls)], prop)
            parts += [self._part(cls, array.all, array, _CALLED) for array in arrays if array.all]
        return max(filter(None, parts), key=_merit, default=None)

    def _single_part(self, prop: Property, scopes: Sequence[Scope]) -> Proposal | None:
        """The nested object, from a box named like the property or from the whole record."""
        cls = self.ontology.classes[prop.type]
        boxes = (box for box in boxes_for(scopes, prop, cls) if box.all)
        parts = [self._part(cls, box.all, box, _CALLED) for box in boxes]
        loose = replace(cls, properties=seen_from_outside(prop, cls))
        if part := self._part(loose, scopes, None, _UNCALLED):
            # With no box to bound it, only its labels tell its values from the outer record's.
            for choice in part.choices:
                if choice.chosen and cue_for(choice.chosen[0].hits[0].cell, choice.target) < _CUED:
                    choice.chosen, choice.hits = [], {}
            parts += [part] if part.found and not part.lacking() else []
        return max(
            filter(None, parts), key=lambda part: (len(part.found), part.chance), default=None
        )


def _region(reading: Reading, pages: Sequence[Scope], rank: Prominence) -> Region | None:
    return (
        array_at(pages, reading.data, reading.path)
        if reading.data
        else region_of(reading, pages, rank)
    )


def _merit(part: Proposal) -> float:
    """The support of a nested list, doubled if it bears the property's name."""
    return part.support * (2 if part.chance == _CALLED else 1)


def _rests_on_a_title(proposal: Proposal, trial: Trial) -> bool:
    """Whether, of several properties, it has only what any page has, and never names the class."""
    telling = [c for c in proposal.choices if c.target.prop.type not in ON_ANY_PAGE]
    if any(choice in proposal.found for choice in telling):
        return False
    if proposal.region is None:
        return len(telling) >= 2 and trial.fact("class is declared") <= 0
    is_an_index = all(entry.end - entry.start == 1 for entry in proposal.study.scopes)
    is_excused = not is_an_index and max(map(trial.fact, _NAMING)) >= _CUED
    return len(telling) >= 3 and not (is_excused or proposal.study.cls.origin == "list")


def _rests_on_a_figure(proposal: Proposal) -> bool:
    """Whether, of several properties, a page has only an unlabelled number out of a sentence."""
    telling = [c for c in proposal.choices if c.target.prop.type not in ON_ANY_PAGE]
    found = [choice for choice in telling if choice in proposal.found]
    if proposal.region or len(telling) < 3 or len(found) != 1 or found[0].is_taught:
        return False
    target, hits = found[0].target, found[0].hits.values()
    return target.prop.type in ("integer", "number") and all(
        cue_for(hit.cell, target) < _CUED
        and len(hit.cell.scope.layout.text(hit.cell.start, hit.cell.end).split()) > 2
        for hit in hits
    )


def _too_little(cls: Class) -> str:
    if cls.origin == "list":
        return f"it has no list of {cls.name}, other than menus and side strips"
    props = cls.properties.values()
    telling = [prop.name for prop in props if prop.type not in ON_ANY_PAGE]
    return f"nothing on it looks like {cls.name}'s {', '.join(telling or cls.properties)}"
