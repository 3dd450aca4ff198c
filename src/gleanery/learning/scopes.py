"""The part of a page in which one record is looked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from selectolax.lexbor import LexborNode

from gleanery.learning.layout import Element, Layout

_LONG_RUN = 150  # siblings; the longest tables of specifications have fewer rows
_MOST_ELEMENTS = 12_000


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

    @cached_property
    def studied(self) -> list[Element]:
        """Its elements, without the far end of a very long list or page: that is nothing new."""
        elements = self.layout.elements
        kept: list[Element] = []
        number, last = self.roots[0].number, self.roots[-1].last
        while number <= last and len(kept) < _MOST_ELEMENTS:
            element = elements[number]
            siblings = (
                element.parent.children if element.parent and element not in self.roots else []
            )
            if (
                len(siblings) > _LONG_RUN
                and siblings[_LONG_RUN].number <= number < siblings[-1].number
            ):
                number = siblings[-1].number
            else:
                kept.append(element)
                number += 1
        return kept

    @cached_property
    def studied_texts(self) -> list[int]:
        """The numbers of the text nodes that are not in what `studied` leaves out."""
        texts, depth, kept = self.layout.texts, self.roots[0].depth, set(self.studied)
        numbers = range(self.start, self.end)
        return [at for at in numbers if texts[at].parent in kept or texts[at].parent.depth < depth]

    def lineage(self, element: Element) -> list[Element]:
        """The element and its ancestors, as far as they are within the scope."""
        depth = self.roots[0].depth
        return [ancestor for ancestor in element.lineage() if ancestor.depth >= depth]
