"""The heading that an entry stands under, where a list is parted into groups."""

from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.wrappers.page import HEADINGS, lineage, text_of

_LEVELS = 4  # entry, list, a box around the list, the group


class Groups:
    """One page's. Each entry's answer is kept for the next, so a long list costs its length."""

    def __init__(self) -> None:
        self._headings: dict[int, str | None] = {}

    def heading_over(self, entry: LexborNode) -> str | None:
        return next(filter(None, map(self._before, islice(lineage(entry), _LEVELS))), None)

    def _before(self, start: LexborNode) -> str | None:
        """The nearest among its earlier siblings."""
        node, heading = start, None
        while node.mem_id not in self._headings and (before := node.prev) is not None:
            node = before
            if heading := _as_heading(node):
                break
        heading = heading or self._headings.get(node.mem_id)
        self._headings[start.mem_id] = heading
        return heading


def _as_heading(node: LexborNode) -> str | None:
    """The text of a heading under the page's own, or of a table's row that is one wide cell."""
    elements = (child for child in node.iter() if child.is_element_node)
    if node.tag == "tr":
        cells = list(elements)
        return text_of(node) or None if len(cells) == 1 and "colspan" in cells[0].attrs else None
    inner = next(elements, None) if node.tag in ("div", "header") else None
    is_boxed = inner is not None and inner.tag in HEADINGS[1:] and text_of(inner) == text_of(node)
    return text_of(node) or None if is_boxed or node.tag in (*HEADINGS[1:], "caption") else None


class Above:
    """The matches of one selector on one page, by which a record finds the one over it."""

    def __init__(self, root: LexborNode, select: str) -> None:
        self._last_in: dict[int, LexborNode] = {}
        for match in root.css(select):
            self._last_in.update((box.mem_id, match) for box in lineage(match))
        self._before: dict[int, LexborNode | None] = {}

    def nearest(self, record: LexborNode, *, or_below: bool) -> LexborNode | None:
        """The last match before the record. With `or_below`, one that follows it in a nearer
        box comes first, since the members of a JSON object have no order."""
        for box in lineage(record):
            if (match := self._among_earlier(box)) is not None:
                return match
            if or_below and box.parent is not None and box.mem_id not in self._last_in:
                if (match := self._last_in.get(box.parent.mem_id)) is not None:
                    return match
        return None

    def _among_earlier(self, start: LexborNode) -> LexborNode | None:
        node, match = start, None
        while node.mem_id not in self._before and (before := node.prev) is not None:
            node = before
            if (match := self._last_in.get(node.mem_id)) is not None:
                break
        self._before[start.mem_id] = match or self._before.get(node.mem_id)
        return self._before[start.mem_id]
