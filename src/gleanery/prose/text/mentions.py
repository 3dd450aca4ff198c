"""A name in a sentence, and the thing that it names."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

Kind = Literal["person", "organization", "place"]
KINDS: tuple[Kind, ...] = ("person", "organization", "place")

CERTAIN = 0.95
"""The name is on a list, or holds a word such as `Inc.`"""
LIKELY = 0.8
"""Its shape or a word beside it tells its kind."""
GUESSED = 0.55
"""A rule that asks for another kind knows better."""
UNSORTED = 0.4
"""It is a name, but of what is not known."""


class Use(Enum):
    NAME = auto()
    NESTED = auto()
    """Within another name, as the town in `мэрия Казани`. No rule takes it."""
    ADJECTIVE = auto()
    """`французский`: rules take it for the country, but it is not listed as a name."""
    PRONOUN = auto()


@dataclass(slots=True, eq=False)
class Entity:
    kind: Kind | None
    name: str
    score: float
    gender: str | None = None

    def may_be(self, kind: str) -> bool:
        """Whether it is of this kind, or only guessed to be of another.

        Firms take their names from people and places, but not the other way round.
        """
        return self.kind == kind or (self.score <= GUESSED and self.kind != "organization")


@dataclass(slots=True, eq=False)
class Mention:
    start: int
    """In the sentence's text, with any words that describe it: `компания «Норда»`."""
    core: int
    """Where the name itself starts."""
    end: int
    kind: Kind | None
    name: str
    """In its dictionary form."""
    score: float
    gender: str | None = None
    use: Use = Use.NAME
    entity: Entity | None = None
    """Set when the document's mentions are joined."""
