"""The part of a page in which one record is looked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from gleanery.learning.layout import Element, Layout


@dataclass(eq=False)
class Scope:
    """A whole page, or one entry of a list. The learner treats both alike."""

    layout: Layout
    roots: Sequence[Element]
    """Siblings, in order."""
    nodes: Sequence[LexborNode]
    """The same as replay sees it, with the text nodes between the siblings."""
    start: int
    """It holds `layout.texts[start:end]`."""
    end: int
    select: str | None = None
    """For an entry, the CSS that found its first element."""

    @classmethod
    def page(cls, layout: Layout) -> "Scope":
        return cls(layout, [layout.root], [layout.root.node], 0, len(layout.texts))

    @classmethod
    def single(cls, layout: Layout, element: Element) -> "Scope":
        return cls(layout, [element], [element.node], element.start, element.end)

    @classmethod
    def run(cls, layout: Layout, roots: Sequence[Element], nodes: Sequence[LexborNode]) -> "Scope":
        """Siblings, with the text that follows the last of them up to the next element."""
        last, parent = roots[-1], roots[-1].parent or roots[-1]
        end = layout.elements[last.last + 1].start if last.last < parent.last else parent.end
        return cls(layout, roots, nodes, roots[0].start, end)

    @property
    def is_page(self) -> bool:
        return self.roots[0] is self.layout.root

    @property
    def elements(self) -> list[Element]:
        return self.layout.elements[self.roots[0].number : self.roots[-1].last + 1]

    def lineage(self, element: Element) -> list[Element]:
        """The element and its ancestors, as far as they are within the scope."""
        depth = self.roots[0].depth
        return [ancestor for ancestor in element.lineage() if ancestor.depth >= depth]
