"""A piece of a scope that could be a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from gleanery.learning.page import Element, Header, Label, Scope, common_box, names_in
from gleanery.wrappers.finds import Find

HINTS = ("title", "alt", "aria-label")


class Kind(Enum):
    TEXT = "text"
    LONG_TEXT = "long text"
    LINK = "link"
    IMAGE = "image"
    DATA = "data"
    """A value meant for programs: in embedded JSON, a meta tag or an attribute."""


@dataclass(slots=True, eq=False)
class Cell:
    scope: Scope
    kind: Kind
    texts: Sequence[str]
    find: Find
    """How to take the value, once a selector leads to `element`."""
    element: Element | None = None
    start: int = 0
    """The cell covers `layout.texts[start:end]`."""
    end: int = 0
    label: Label | None = None
    caption: Label | None = None
    keys: tuple[str, ...] = ()
    """What the data calls it, outermost first: a JSON path, a meta name, an `itemprop`."""
    owner: str | None = None
    """The schema.org type of the node that the keys start from."""
    members: Sequence["Cell"] = ()
    """For a list that the page shows one item to an element, those items."""
    header: Header | None = None
    """For a record in a table, the header of the table cell that the value is in."""
    whole: "Cell | None" = None
    """For a piece, the cell that it was cut from."""
    _names: list[tuple[str, float]] | None = None

    @property
    def names(self) -> list[tuple[str, float]]:
        """The classes and ids that may describe the value, each with how close to it they are."""
        if self._names is None:
            is_above = self.find.take == "above"
            top = 2 if is_above else max(2, self.scope.roots[0].depth)
            self._names = names_in(self.holder, self.start, self.end, top)
        return self._names

    @property
    def holder(self) -> Element | None:
        """The element that the value is in. For a labelled cell `element` is the label's."""
        if not self.find.label and self.find.take != "between":
            return self.element
        return common_box(self.scope.layout.texts[self.start].parent, self.end - 1)

    @property
    def is_hint(self) -> bool:
        """Whether the value is an `alt`, a `title` or an `aria-label`."""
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
