"""Studying a class in pages, in the entries of a list, and in the records that it is nested in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gleanery.learning.arrays import MEMBER, MemberStudy, arrays_in
from gleanery.learning.assignment import assign
from gleanery.learning.entry_clues import ENTRY
from gleanery.learning.implied import as_it_looks
from gleanery.learning.nesting import NestedProminence, boxes_for, seen_from_outside
from gleanery.learning.page_clues import PAGE
from gleanery.learning.proposals import Proposal, doubt, lacking, whole_texts
from gleanery.learning.regions import Region, find_regions
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Rubric
from gleanery.learning.study import Known, Study
from gleanery.learning.targets import Target
from gleanery.ontology import Class, Ontology, Property
from gleanery.values import Conventions

_ENTRIES = 24  # entries that are studied; a part that one in ten has is then seen twice
_TEXTS = 1500  # fewer entries are studied if they have more text nodes than this
_NESTED_REGIONS = 4


@dataclass
class Proposer:
    """Makes proposals for one site."""

    ontology: Ontology
    site: Conventions
    known: Known = field(default_factory=dict)
    lists: bool = True
    """Whether a page may be a list."""
    _targets: dict[Property, Target] = field(default_factory=dict)

    def for_pages(self, cls: Class, pages: Sequence[Scope]) -> Proposal:
        """Each page as one record."""
        return self._propose(cls, pages, PAGE, known=self.known)

    def for_data(
        self, cls: Class, scopes: Sequence[Scope], prop: Property | None = None
    ) -> Proposal | None:
        """Each object of an array in embedded JSON as one record, or as one value of `prop`."""
        props = [p for p in cls.properties.values() if not self._is_nested(p)]
        targets = [self._target(cls, p) for p in props if p not in whole_texts(cls)]
        proposals = []
        for region in arrays_in(scopes, [target.lexicon for target in targets], prop):
            study = MemberStudy(cls, region.sample(_ENTRIES), targets, block=region.data or "")
            proposals.append(Proposal(study, assign(study, MEMBER), region))
        sound = [p for p in proposals if _found(p) >= min(2, len(targets)) and not lacking(p)]
        if not prop and cls.origin != "list":
            sound = [proposal for proposal in sound if not doubt(proposal)]
        return max(sound, key=_found, default=None)

    def for_entries(self, cls: Class, region: Region, rubric: Rubric = ENTRY) -> Proposal:
        """Each entry of the list as one record."""
        entries = region.sample(_ENTRIES)
        if (texts := sum(entry.end - entry.start for entry in entries)) > _TEXTS:
            entries = region.sample(max(4, len(entries) * _TEXTS // texts))
        return self._propose(cls, entries, rubric, region)

    def _propose(
        self,
        cls: Class,
        scopes: Sequence[Scope],
        rubric: Rubric,
        region: Region | None = None,
        known: Known | None = None,
    ) -> Proposal:
        props = [p for p in cls.properties.values() if not (region and p in whole_texts(cls))]
        nested = [p for p in props if self._is_nested(p)]
        targets = [self._target(cls, prop) for prop in props if prop not in nested]
        study = Study(cls, scopes, targets, known or {})
        proposal = Proposal(study, assign(study, rubric) if targets else [], region)
        for prop in nested:
            if prop.many:
                part = self._listed_part(prop, scopes, cls)
            else:
                part = self._single_part(prop, scopes, rubric)
            if part is not None:
                proposal.parts[prop.name] = part
        return proposal

    def _is_nested(self, prop: Property) -> bool:
        return prop.type in self.ontology.classes and not prop.pattern

    def _target(self, cls: Class, prop: Property) -> Target:
        """Kept, since a target remembers the texts that it has read."""
        if prop not in self._targets:
            self._targets[prop] = Target(self.ontology, cls, as_it_looks(prop, cls), self.site)
        return self._targets[prop]

    def _listed_part(
        self, prop: Property, scopes: Sequence[Scope], outer: Class
    ) -> Proposal | None:
        """The list within the record that is called like the property, or shows its class best."""
        cls = self.ontology.classes[prop.type]
        rank = NestedProminence(scopes, prop, cls)
        best, best_merit = None, 0.0
        # Only its name tells a list of parts that look like the whole from one of related things.
        needs_name = cls.properties.keys() <= outer.properties.keys()
        is_wanted = not needs_name or boxes_for(scopes, prop, cls)
        for region in find_regions(scopes, rank, _NESTED_REGIONS) if is_wanted else ():
            is_called = rank.is_called(region.sample(1)[0])
            if needs_name and not is_called:
                continue
            proposal = self.for_entries(cls, region)
            if not (lacking(proposal) if is_called else doubt(proposal)):
                merit = sum(map(proposal.weight, proposal.choices)) * (2 if is_called else 1)
                if merit > best_merit:
                    best, best_merit = proposal, merit
        embedded = self.for_data(cls, scopes, prop) if scopes[0].is_page else None
        return embedded if embedded and (best is None or _found(embedded) > _found(best)) else best

    def _single_part(
        self, prop: Property, scopes: Sequence[Scope], rubric: Rubric
    ) -> Proposal | None:
        """In a box that is called like the property, or else anywhere in the record."""
        cls = self.ontology.classes[prop.type]
        proposals = [self.for_entries(cls, box) for box in boxes_for(scopes, prop, cls)]
        loose = replace(cls, properties=seen_from_outside(prop, cls))
        proposals.append(self._propose(loose, scopes, rubric))
        sound = [p for p in proposals if not lacking(p) and (p.parts or _found(p))]
        return max(sound, key=_found, default=None)


def _found(proposal: Proposal) -> int:
    return sum(bool(choice.chosen) for choice in proposal.choices)
