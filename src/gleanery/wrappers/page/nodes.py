"""Getting from a page's nodes to those around them and within them."""

from collections.abc import Container, Iterable, Iterator

from selectolax.lexbor import LexborNode


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """The node itself, then its ancestors."""
    while node is not None:
        yield node
        node = node.parent


def enclosing(node: LexborNode | None, tags: Container[str | None]) -> LexborNode | None:
    """The node itself or its nearest ancestor with one of these tags."""
    while node is not None and node.tag not in tags:
        node = node.parent
    return node


def first_within(matches: Iterable[LexborNode]) -> dict[int, LexborNode]:
    """For each node that is or holds one of these, by its `mem_id`, the first of them."""
    first: dict[int, LexborNode] = {}
    for match in matches:
        node: LexborNode | None = match
        while node is not None and (key := node.mem_id) not in first:
            first[key] = match
            node = node.parent
    return first


def first_in(roots: Iterable[LexborNode], select: str) -> LexborNode | None:
    """The first match among a record's nodes, which may be texts, and all that they hold."""
    for root in roots:
        if root.is_element_node and (element := root.css_first(select)) is not None:
            return element
    return None
