"""A reading that has been tried: what its properties found, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gleanery.learning.assign import Contest, Placing
from gleanery.learning.features import FEATURES
from gleanery.learning.model import Floats
from gleanery.learning.readings import READING_FEATURES
from gleanery.ontology.model import ON_ANY_PAGE

_BOILERPLATE = 0.8
_COLUMNS = {name: at for at, name in enumerate(FEATURES)}
_FACTS = {name: at for at, name in enumerate(READING_FEATURES)}


@dataclass(eq=False)
class Trial:
    """A reading, and what its properties found in it."""

    facts: Sequence[float]
    covered: NDArray[np.bool_]
    """For each text node of the page that was searched, whether it is in an entry."""
    searched: int
    """For the reading of whole pages, which scope that page is."""
    contest: Contest
    placings: list[Placing]

    def fact(self, name: str) -> float:
        return self.facts[_FACTS[name]]

    @cached_property
    def worths(self) -> Floats:
        """For each property, the F1 to be expected if this reading is right.

        What the page's head gives counts for little, since a list's page has a title, a
        description and a picture there too.
        """
        found = [p.chance * 2 * p.filled / (1 + p.filled) for p in self.placings]
        return np.array(found, dtype=np.float32) * (1 - _BOILERPLATE * self._from_the_head())

    @cached_property
    def telling(self) -> Floats:
        """The same, and 0 for what any page has, such as a title and a link."""
        types = self.contest.sheet.types
        return self.worths * np.array([kind not in ON_ANY_PAGE for kind in types], dtype=np.float32)

    @cached_property
    def support(self) -> float:
        return float(self.worths.sum()) / (len(self.worths) or 1)

    def winners(self, feature: str) -> Floats:
        """A feature of each property's slot, and 0 for a property that has none."""
        rows, column = self.contest.rows, _COLUMNS[feature]
        found = [rows[p.chosen[0], column] if p.chosen else 0 for p in self.placings]
        return np.array(found, dtype=np.float32)

    def _from_the_head(self) -> Floats:
        tags = np.maximum(self.winners("in a meta tag"), self.winners("is the title tag"))
        return np.asarray(tags * (1 - self.winners("declared of its class").clip(0, 1)))

    def mean(self, feature: str) -> float:
        return float(self.winners(feature) @ self.worths) / (float(self.worths.sum()) or 1.0)

    def of_the_title(self, feature: str) -> float:
        types = self.contest.sheet.types
        return float(self.winners(feature)[types.index("title")]) if "title" in types else 0.0

    @cached_property
    def cues(self) -> Floats:
        """How surely the page itself calls each property's slot by its name."""
        said = np.maximum(self.winners("is called so"), self.winners("beside its noun"))
        return np.asarray(np.minimum(said, 1) * self.telling)

    def inside(self, other: "Trial") -> Floats:
        """For each property of the page, 1 if its value is in one of the other's entries."""
        nodes = self.contest.sheet.nodes[self.contest.members, self.searched]
        places = [nodes[p.chosen[0]] if p.chosen else -1 for p in self.placings]
        return np.array([at >= 0 and other.covered[at] for at in places], dtype=np.float32)


def overlap(one: Trial, other: Trial) -> float:
    """Of one's texts, those that the other has too."""
    return int((one.covered & other.covered).sum()) / (int(one.covered.sum()) or 1)
