"""React's streamed parts in their places.

A server that streams sends a placeholder first, and the part later in a hidden element, with a
call that swaps the two: `<div hidden id="S:0">...</div><script>$RC("B:0","S:0")</script>`.
"""

import re
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

SIGN = b'S:0"'

_SWAP = re.compile(rb'\$R(?:[CR]\("([\w:-]+)","([\w:-]+)"|S\("([\w:-]+)","([\w:-]+)")')
_MAX_PARTS = 1000
_MAX_NESTING = 10


def place_parts(tree: LexborHTMLParser, markup: bytes) -> None:
    calls = islice(_SWAP.finditer(markup), _MAX_PARTS)
    names = {(call[1] or call[4]).decode(): (call[2] or call[3]).decode() for call in calls}
    parts = {node.id: node for node in tree.css("[hidden][id], [hidden] > [id]")}
    # A part may hold the placeholders of others, which the next pass finds in their new place.
    for _ in range(_MAX_NESTING):
        placeholders = tree.css("template[id]:not([hidden] *)")
        found = [
            (p, part) for p in placeholders if (part := parts.pop(names.get(p.id or "", ""), None))
        ]
        for placeholder, part in found:
            fallback = _fallback(placeholder)
            for child in list(part.iter(include_text=True)):
                placeholder.insert_before(child)
            for node in (*fallback, placeholder, part):
                node.decompose(recursive=False)
        if not found:
            break


def _fallback(placeholder: LexborNode) -> list[LexborNode]:
    """What is shown while the part loads: all between `<!--$?-->` and its `<!--/$-->`."""
    opening, node = placeholder.prev, placeholder.next
    if opening is None or _mark(opening) != "$?":
        return []
    found: list[LexborNode] = []
    depth = 1
    while node is not None:
        mark = _mark(node)
        if not (depth := depth + mark.startswith("$") - (mark == "/$")):
            return found
        found.append(node)
        node = node.next
    return []


def _mark(node: LexborNode) -> str:
    return (node.html or "")[len("<!--") : -len("-->")] if node.is_comment_node else ""
