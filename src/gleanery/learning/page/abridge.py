"""A sample of a very long list, so that studying it costs no more than a short one."""

from collections import Counter
from collections.abc import Callable, Hashable

from selectolax.lexbor import LexborNode

from gleanery.bytesearch import count
from gleanery.documents import Document
from gleanery.wrappers.locate import Page

_LONG = 15_000  # elements under one parent, from which its children are sampled
_KEPT = 1_500  # of those elements, roughly
# Siblings go or stay together in such numbers, so that stripes, and records of 2, 3, 4 or 6
# siblings, stay in step.
_BLOCK = 12
_LEAST_BLOCKS = 8
_OF_A_KIND = 3


def abridged(document: Document, is_label: Callable[[str], bool]) -> Page:
    """The page with its longest runs of siblings thinned, in a tree of its own; or else whole.

    A run keeps its start, its end, a spread of the rest, and the first few siblings that are
    built in a new way or that give a labelled value.
    """
    if count(document.markup, b"<") < _LONG:
        return Page.whole(document)
    root = document.tree.clone().root
    assert root is not None
    waiting = [root]
    while waiting:
        parent = waiting.pop()
        children = list(parent.iter())
        if len(children) > 2 * _BLOCK * _LEAST_BLOCKS and (size := len(parent.css("*"))) > _LONG:
            kept = _spread(len(children), size) | _unusual(children, is_label)
            _thin(parent, kept)
            children = list(parent.iter())
        waiting += children
    return Page(document, root)


def _spread(children: int, size: int) -> set[int]:
    """The numbers of the blocks to keep: half of them from the start, and the last two."""
    blocks = -(-children // _BLOCK)
    half = max(_LEAST_BLOCKS, blocks * _KEPT // size) // 2
    return {*range(half), *range(0, blocks, blocks // half), blocks - 2, blocks - 1}


def _unusual(children: list[LexborNode], is_label: Callable[[str], bool]) -> set[int]:
    """The numbers of the blocks that show a new build or label, or hold such a label's value."""
    seen: Counter[Hashable] = Counter()
    blocks = set()
    for at, child in enumerate(children):
        first, *rest = child.text(separator="\0", strip=True, skip_empty=True).split("\0")
        label = first.partition(":")[0]
        kind = label if len(rest) < 3 and is_label(label) else (child.tag_id, len(rest))
        seen[kind] += 1
        if seen[kind] <= _OF_A_KIND:
            blocks |= {at // _BLOCK, (at + 1) // _BLOCK}
    return blocks


def _thin(parent: LexborNode, kept: set[int]) -> None:
    """Remove the other blocks of children, each with the text that follows its elements."""
    elements = 0
    for node in list(parent.iter(include_text=True)):
        elements += node.is_element_node
        if elements and (elements - 1) // _BLOCK not in kept:
            node.decompose(recursive=False)
