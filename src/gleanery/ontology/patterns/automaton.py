"""The token automaton that patterns and rules are compiled to. `values.matcher` runs it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

START = "start"
CONSUMED = "#"
"""As an edge's `emits`: the text that was matched."""
MAX_STATES = 500  # the matcher's tables are quadratic in this; the longest rule needs about 40

Kind = Literal[
    "word",  # by lemma, in any case
    "exact",  # a word or symbol as written
    "regex",  # a word that fits
    "member",  # of a word class
    "label",  # of a property
    "value",  # of a property, or a match of a class
    "words",  # one word or more, up to a number
    "gap",  # a few words that do not matter
    "empty",
    "open",  # nothing, but marks where the text of a later `empty` edge's `emits` begins
]


@dataclass(frozen=True, slots=True)
class Edge:
    kind: Kind
    argument: str = ""
    """The word, expression, name or number that its kind needs."""
    target: str | None = None
    """The next state; None accepts."""
    emits: str | None = None
    offset: int = field(default=0, compare=False, repr=False)
    """Where it stands in the notation."""


@dataclass(frozen=True, slots=True)
class Pattern:
    states: Mapping[str, tuple[Edge, ...]]
    """Each state's edges, the preferred one first."""
    skips_symbols: bool = True
    """Whether punctuation that no edge asks for is passed over."""
    notation: str | None = None
    """As the user wrote it, unless it was spelled as states."""
    name: str | None = None
    """Its key in `Ontology.patterns`."""

    def edges(self, *kinds: Kind) -> Iterator[Edge]:
        """The edges of these kinds, or all of them."""
        for edges in self.states.values():
            yield from (edge for edge in edges if not kinds or edge.kind in kinds)
