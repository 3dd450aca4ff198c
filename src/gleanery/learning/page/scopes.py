"""The part of a page in which one record is looked for."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from selectolax.lexbor import LexborNode

from gleanery.learning.page.layout import Element, Layout
from gleanery.learning.page.tables import Header, table_of

LONG_RUN = 150
"""How many elements at one path are studied. A further one must show something new."""
_SMALL = 40  # text nodes; a larger element is searched part by part
_OF_A_KIND = 3


@dataclass(eq=False)
class Scope:
    """A whole page, or one entry of a list. The learner treats both alike."""

    layout: Layout
    roots: Sequence[Element]
    """Siblings, in order; or the cells of a table's column."""
    nodes: Sequence[LexborNode]
    """The scope as replay sees it: the roots, with the text nodes between them."""
    start: int
    """The scope lies within `layout.texts[start:end]`, and holds them all unless it is a column."""
    end: int
    select: str | None = None
    """For an entry, the CSS that found its first element."""
    by: str | None = None
    """As in `RecordRule`."""

    @classmethod
    def page(cls, layout: Layout) -> "Scope":
        return cls(layout, [layout.root], [layout.root.node], 0, len(layout.texts))

    @classmethod
    def single(cls, layout: Layout, element: Element) -> "Scope":
        return cls(layout, [element], [element.node], element.start, element.end)

    @classmethod
    def run(cls, layout: Layout, roots: Sequence[Element], nodes: Sequence[LexborNode]) -> "Scope":
        """The scope of these siblings, with the text that follows them up to the next element."""
        last, parent = roots[-1], roots[-1].parent or roots[-1]
        end = layout.elements[last.last + 1].start if last.last < parent.last else parent.end
        return cls(layout, roots, nodes, roots[0].start, end)

    @classmethod
    def of(cls, layout: Layout, nodes: Sequence[LexborNode], by: str | None) -> "Scope | None":
        """The record that replay makes of these nodes; None if a reader sees nothing of it."""
        roots = [e for node in nodes if (e := layout.element_of(node))]
        if by == "line":
            return _line(layout, roots, nodes)
        if not roots:
            return None
        if by == "column":
            return cls(layout, roots, nodes, roots[0].start, roots[-1].end, by=by)
        return cls.run(layout, roots, nodes) if len(nodes) > 1 else cls.single(layout, roots[0])

    @property
    def is_page(self) -> bool:
        return self.roots[0] is self.layout.root

    @property
    def elements(self) -> list[Element]:
        if self.by == "column":
            return [inner for root in self.roots for inner in self.layout.descendants(root)]
        return self.layout.elements[self.roots[0].number : self.roots[-1].last + 1]

    @cached_property
    def headers(self) -> dict[Element, Header]:
        """For a record in a table, each cell's header, also for cells that span down into it."""
        first = self.roots[0]
        if first.tag not in ("tr", "td", "th") or not (table := table_of(self.layout, first)):
            return {}
        if first.tag == "tr":
            return table.headers_in(first)
        cells = [root for root in self.roots if root.tag in ("td", "th")]
        if self.by == "column":
            return {cell: header for cell in cells if (header := table.header_beside(cell))}
        found = ((cell, table.header_over(cell, at)) for at, cell in enumerate(cells))
        return {cell: header for cell, header in found if header and len(cells) > 1}

    @cached_property
    def studied(self) -> list[Element]:
        """Its elements, without those far down a long list that are like the ones before them."""
        elements = self.elements
        if len(elements) > LONG_RUN and self.by != "column":
            elements = _thinned(self.layout, elements)
        borrowed = (cell for cell in self.headers if cell.number < self.roots[0].number)
        return elements + [inner for cell in borrowed for inner in self.layout.descendants(cell)]

    @cached_property
    def studied_texts(self) -> list[int]:
        """The numbers of its text nodes that are not in what `studied` leaves out."""
        texts, kept = self.layout.texts, set(self.studied)
        depth = 0 if self.by == "column" else self.roots[0].depth
        numbers = range(self.start, self.end)
        return [at for at in numbers if texts[at].parent in kept or texts[at].parent.depth < depth]

    def lineage(self, element: Element) -> list[Element]:
        """The element and its ancestors, as far as they are within the scope."""
        depth = self.roots[0].depth
        return [ancestor for ancestor in element.lineage() if ancestor.depth >= depth]

    def cell_around(self, element: Element) -> Element | None:
        """Which of the record's table cells the element is in."""
        return next((box for box in element.lineage() if box in self.headers), None)


def _line(layout: Layout, roots: list[Element], nodes: Sequence[LexborNode]) -> Scope | None:
    """The scope of one line. Bare text has no element, so the `<br>` beside it is its root."""
    spans = [(root.start, root.end) for root in roots]
    spans += [(at, at + 1) for node in nodes if (at := layout.number_of(node)) is not None]
    edges = (layout.element_of(node) for node in (nodes[-1].next, nodes[0].prev) if node)
    roots = roots or [edge for edge in edges if edge and edge.tag == "br"][:1]
    if not (roots and spans):
        return None
    return Scope(layout, roots, nodes, min(spans)[0], max(end for _, end in spans), by="line")


def _thinned(layout: Layout, elements: list[Element]) -> list[Element]:
    """The elements without the repetitive ones far down a long run.

    There an element stays only if it is built in a new way, has a label, or follows a label.
    """
    paths: dict[Element | None, int] = {}
    seen: Counter[Hashable] = Counter()
    kept: list[Element] = []
    at, is_labelled = 0, False
    while at < len(elements):
        element = elements[at]
        path = paths[element] = hash((paths.get(element.parent), element.role))
        seen[path] += 1
        if seen[path] <= LONG_RUN or element.size > _SMALL:
            kept.append(element)
            at += 1
            continue
        inner = elements[at : at + element.last - element.number + 1]
        texts = [text.text for text in layout.texts[element.start : element.end]]
        build = path, tuple(e.role for e in inner), any(map(str.isdigit, "".join(texts[-1:])))
        label = next((t for t in texts[:2] if layout.is_label(t.partition(":")[0])), None)
        seen.update([build, label])
        is_new = label is not None and seen[label] <= _OF_A_KIND
        if is_new or is_labelled or seen[build] <= _OF_A_KIND:
            kept += inner
        at, is_labelled = at + len(inner), is_new
    return kept
