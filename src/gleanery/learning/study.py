"""What is known while one class is learned from some scopes: its cells, slots and candidates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gleanery.language.folding import words
from gleanery.learning.cells import Cell, Slot, Slots, cells_in, pool
from gleanery.learning.page import Scope
from gleanery.learning.targets import Hit, Target
from gleanery.ontology import Class

_PROBES = 3


@dataclass(eq=False)
class Study:
    cls: Class
    scopes: Sequence[Scope]
    targets: Sequence[Target]
    block: str | None = None
    """If each scope is an object in embedded JSON, the name of their block."""
    cues: dict[object, dict[Target, float]] = field(default_factory=dict, init=False)
    """The cache of `cues_of`, so that not every property is asked again for every other."""
    best_labels: dict[str, float] = field(default_factory=dict, init=False)
    """The cache of `is_a_label`."""

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        return cells_in(self.scopes, [target.lexicon for target in self.targets], self.block)

    @cached_property
    def slots(self) -> Slots:
        return pool(self.cells, [target.lexicon for target in self.targets if target.prop.many])

    def slots_for(self, target: Target) -> list[Slot]:
        return self.slots.single + self.slots.listed if target.prop.many else self.slots.single

    def starting_at(self, scope: Scope, at: int) -> list[Cell]:
        """The visible cells that start at this text node."""
        return self._by_start.get((scope, at), [])

    @cached_property
    def _by_start(self) -> dict[tuple[Scope, int], list[Cell]]:
        found = defaultdict(list)
        for scope, cells in self.cells.items():
            for cell in cells:
                if cell.element is not None and not cell.find.attribute:
                    found[scope, cell.start].append(cell)
        return found

    @cached_property
    def scopes_with(self) -> Counter[str]:
        """In how many scopes each text stands."""
        return Counter(
            text
            for scope in self.scopes
            for text in {scope.layout.texts[at].text for at in scope.studied_texts}
        )

    @cached_property
    def scopes_labelled(self) -> Counter[str]:
        """In how many scopes each text serves as a label."""
        return Counter(
            text
            for cells in self.cells.values()
            for text in {label.text for c in cells for label in (c.label, c.caption) if label}
        )

    @cached_property
    def links(self) -> dict[Scope, list[str]]:
        """Where each scope's links lead, in order."""
        return {
            scope: [h for e in scope.studied if e.tag == "a" and (h := e.attributes.get("href"))]
            for scope in self.scopes
        }

    @cached_property
    def longest(self) -> dict[Scope, int]:
        """The number of each scope's longest text node."""
        return {
            scope: max(scope.studied_texts, key=lambda at: len(texts[at].text), default=-1)
            for scope in self.scopes
            for texts in [scope.layout.texts]
        }

    @cached_property
    def site_words(self) -> frozenset[str]:
        """Words that every `<title>` has, or that name the site."""
        layouts = list(dict.fromkeys(scope.layout for scope in self.scopes))
        titles = [frozenset(layout.titles[0]) for layout in layouts if layout.titles]
        host = frozenset(words(layouts[0].document.site) if layouts[0].document.url else ())
        lengths = {layout.offsets[-1] for layout in layouts}
        are_different = len(set(titles)) > 1 or (bool(titles) and len(lengths) > 2)
        return frozenset.intersection(*titles) | host if are_different else host


@dataclass(eq=False)
class Candidate:
    """A slot as a place for one property."""

    study: Study
    target: Target
    slot: Slot
    hits: list[Hit]
    """The slot's cells that read as the property."""
    chance: float = 0.0
    """The chance that a value of it is right, if the scopes are the records."""

    @classmethod
    def of(cls, study: Study, target: Target, slot: Slot) -> "Candidate | None":
        hits = [hit for cell in slot if (hit := target.hit(cell))]
        return cls(study, target, slot, hits) if hits else None

    @property
    def probes(self) -> list[Hit]:
        """A few hits from all over the slot, which stand for the rest."""
        return self.hits[:: max(1, len(self.hits) // _PROBES)][:_PROBES]


@dataclass(eq=False)
class Choice:
    """What was decided for one property."""

    target: Target
    ranking: list[Candidate]
    """The property's candidates, the likeliest first."""
    chosen: list[Candidate] = field(default_factory=list)
    """The winner, then slots for the scopes that lack it."""
    hits: dict[Scope, Hit] = field(default_factory=dict)
    rival: Candidate | None = None
    """The likeliest candidate that would give other values."""
    confidence: float = 0.0
    """The chance that a value is right, all things considered."""
    is_taught: bool = False
    shown: set[Scope] = field(default_factory=set)
    """The records whose value an example has given."""
    empty: set[Scope] = field(default_factory=set)
    """The records that an example says have no such value."""

    @property
    def label(self) -> str:
        return next((hit.cell.label.whole for hit in self.hits.values() if hit.cell.label), "")
