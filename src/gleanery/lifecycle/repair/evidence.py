"""The evidence for a repair, and the candidates for a field that it has to choose among."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from gleanery.documents import Document
from gleanery.lifecycle.columns import Column
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.wrappers.model import Field


class Recovery(Enum):
    KEPT = "is where it was"
    SPARE = "is now read by its spare"
    CROSSED = "has changed places with another field"
    RECALLED = "was found again by its known values"
    LEARNED = "was learned again"
    GUESSED = "was found again by its looks"
    LOST = "is no longer found"


@dataclass(frozen=True)
class Case:
    """The evidence for one repair."""

    ontology: Ontology
    failing: Sequence[Document]
    sound: Sequence[Document]
    """Pages of the same design that the wrapper still reads."""
    known: Mapping[Document, Mapping[str, Value]]
    entries: Mapping[Document, Sequence[Mapping[str, Value]]]
    """For each page that is a list, some of the entries that it had before."""
    taught: frozenset[str] = frozenset()
    denied: Mapping[str, Sequence[Document]] = field(default_factory=dict)
    """For a property, the pages on which an example says that there is none."""
    pointed: frozenset[str] = frozenset()
    """The properties that the learner was shown in the places where they were taught."""
    runners_up: Callable[[str, str], Sequence[Field]] = lambda kind, name: ()
    """For a class and a property, the learner's next best places."""
    has_labels: bool = True
    """False if a list has lost all its labels, as when a table is turned into cards."""

    def recall(self, column: Column) -> float | None:
        """The share of the known values that the column gives; None if none are known."""
        return (
            column.recall_among(self.entries) if column.rule.repeats else column.recall(self.known)
        )

    def without(self, name: str) -> list[Document]:
        """The pages that are known to have had no value for the property.

        A page of which only taught values are known says nothing about the others, and is left out.
        """
        known = self.known.items()
        return [page for page, had in known if name not in had and had.keys() - self.taught]


@dataclass(eq=False)
class FieldCandidate:
    recovery: Recovery
    column: Column
    weight: float = 0.0
