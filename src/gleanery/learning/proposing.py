"""Studying a class in pages, in the entries of a list, and in the records that it is nested in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gleanery.learning.arrays import MEMBER, MemberStudy, arrays_in
from gleanery.learning.assignment import assign
from gleanery.learning.entry_clues import ENTRY
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.nesting import NestedProminence, boxes_for, seen_from_outside
from gleanery.learning.page_clues import PAGE
from gleanery.learning.proposals import Proposal, doubt, lacking, whole_texts
from gleanery.learning.regions import Region, find_regions
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Rubric
from gleanery.learning.study import Known, Study, Target
from gleanery.ontology import Class, Ontology, Property
from gleanery.ontology.model import labels_of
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
                part = self._listed_part(prop, scopes)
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
            self._targets[prop] = Target(self.ontology, cls, _as_it_looks(prop, cls), self.site)
        return self._targets[prop]

    def _listed_part(self, prop: Property, scopes: Sequence[Scope]) -> Proposal | None:
        """The list within the record that is called like the property, or shows its class best."""
        cls = self.ontology.classes[prop.type]
        rank = NestedProminence(scopes, prop, cls)
        best, best_merit = None, 0.0
        for region in find_regions(scopes, rank, _NESTED_REGIONS):
            proposal = self.for_entries(cls, region)
            is_called = rank.is_called(region.sample(1)[0])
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


def _as_it_looks(prop: Property, cls: Class) -> Property:
    """With what an ontology leaves unsaid: a `name` is the title, a company's title is labelled
    `Company name`, and a description is a long text."""
    if _is_free_text(prop) and prop.name.lower() in ("title", "name") and not _has_title(cls):
        prop = replace(prop, type="title")
    if prop.type == "title":
        labels = (f"{thing} {word}" for thing in labels_of(cls) for word in ("name", "title"))
        return replace(prop, labels=(*prop.labels, *labels))
    if not _is_free_text(prop):
        return prop
    is_long = any(Lexicon(prop).label(name) > 0.8 for name in ("description", "summary"))
    return replace(prop, type="longtext") if is_long else prop


def _is_free_text(prop: Property) -> bool:
    is_narrowed = prop.regex or prop.pattern or prop.vocabulary or prop.examples or prop.max_words
    return prop.type == "text" and not prop.many and not is_narrowed


def _has_title(cls: Class) -> bool:
    """`title` beside `name` is a job's or a person's."""
    named = [prop for prop in cls.properties.values() if prop.name.lower() in ("title", "name")]
    return cls.abstract or len(named) > 1 or any(p.type == "title" for p in cls.properties.values())


def _found(proposal: Proposal) -> int:
    return sum(bool(choice.chosen) for choice in proposal.choices)
