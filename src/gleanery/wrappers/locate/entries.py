"""The nodes that make up each record of a list."""

from collections.abc import Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.wrappers.locate.locator import Page
from gleanery.wrappers.page import BLOCKS


def record_roots(
    page: Page,
    within: Sequence[LexborNode],
    select: str | None,
    span: int = 1,
    by: str | None = None,
    most: int | None = None,
) -> list[Sequence[LexborNode]]:
    """The nodes of each record that `select` leads to, or of the first `most`.

    See `RecordRule` for `span` and `by`.
    """
    if select is None:
        return [within]
    if len(within) == 1 and within[0] is page.root:
        starts = page.matches(select)
    else:
        starts = [start for root in within if root.is_element_node for start in root.css(select)]
    if "," in select:  # the parser gives an element once for each selector that it matches
        starts = list(dict.fromkeys(starts))
    if by == "line":
        return list(islice((line for box in starts for line in lines_in(box)), most))
    if by == "column":
        columns = (grid.column(top) for top in starts if (grid := page.grid(top)))
        return list(islice(filter(None, columns), most))
    if span == 1:
        return [[start] for start in starts[:most]]
    ends = set(starts)
    return [list(_run(start, span, ends)) for start in starts[:most]]


def lines_in(box: LexborNode) -> Iterator[list[LexborNode]]:
    """The runs of its children that lie between line breaks or blocks, and have some text."""
    line: list[LexborNode] = []
    for node in (*box.iter(include_text=True), None):
        if node is None or node.tag in BLOCKS:
            if any(part.text().strip() for part in line):
                yield line
            line = []
        elif not node.is_comment_node:
            line.append(node)


def _run(start: LexborNode, span: int, ends: set[LexborNode]) -> Iterator[LexborNode]:
    node: LexborNode | None = start
    while node is not None and (span := span - node.is_element_node) >= 0:
        if not node.is_comment_node:
            yield node
        node = node.next
        if node in ends:
            return
