"""A cell is a piece of a scope that could be a value. Each module here finds one kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from gleanery.learning.labelling import Label, common_box
from gleanery.learning.layout import Element
from gleanery.learning.scopes import Scope
from gleanery.wrappers.finds import Find

HINTS = ("title", "alt", "aria-label")


class Kind(Enum):
    TEXT = "text"
    LONG_TEXT = "long text"
    LINK = "link"
    IMAGE = "image"
    DATA = "data"
    """Meant for programs: embedded JSON, a meta tag, an attribute."""


@dataclass(slots=True, eq=False)
class Cell:
    scope: Scope
    kind: Kind
    texts: Sequence[str]
    find: Find
    """How to take it, once a selector leads to `element`."""
    element: Element | None = None
    start: int = 0
    """It covers `layout.texts[start:end]`."""
    end: int = 0
    label: Label | None = None
    caption: Label | None = None
    keys: tuple[str, ...] = ()
    """What the data calls it, outermost first: a JSON path, a meta name, an `itemprop`."""
    owner: str | None = None
    """The schema.org type of the node that the keys start from."""
    members: Sequence["Cell"] = ()
    """For a list that the page shows one item to an element, those items."""
    names: list[tuple[str, float]] | None = None
    """Kept by `names_around`."""

    @property
    def holder(self) -> Element | None:
        """The element that the value is in. For a labelled cell `element` is the label's."""
        if not self.find.label and self.find.take != "between":
            return self.element
        return common_box(self.scope.layout.texts[self.start].parent, self.end - 1)

    @property
    def is_hint(self) -> bool:
        """Whether it is what a picture or an icon says to those who do not see it."""
        return self.find.attribute in HINTS

    @property
    def is_aside(self) -> bool:
        return self.element is not None and self.element.aside > 0

    @property
    def flags(self) -> int:
        if self.element is None or self.find.attribute or self.start == self.end:
            return self.element.flags if self.element else 0
        texts = self.scope.layout.texts
        return texts[self.start].parent.flags & texts[self.end - 1].parent.flags
