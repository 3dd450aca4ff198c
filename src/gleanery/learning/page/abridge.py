"""A sample of a very long list, so that studying it costs no more than a short one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import cast

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.bytesearch import count
from gleanery.documents import Document
from gleanery.wrappers.locate import Page
from gleanery.wrappers.page import lineage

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
    page = Page.whole(document)
    waiting = [page.root] if count(document.markup, b"<") >= _LONG else []
    thinned: dict[int, list[LexborNode]] = {}
    above: set[int] = set()
    while waiting:
        parent = waiting.pop()
        children = [node for node in parent.iter() if node.is_element_node]
        if len(children) > 2 * _BLOCK * _LEAST_BLOCKS and (size := len(parent.css("*"))) > _LONG:
            blocks = _spread(len(children), size) | _unusual(children, is_label)
            kept = thinned[parent.mem_id] = list(_in_blocks(parent, blocks))
            above.update(node.mem_id for node in lineage(parent))
            children = [node for node in kept if node.is_element_node]
        waiting += children
    return Page(document, _copy(page.root, thinned, above)) if thinned else page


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


def _in_blocks(parent: LexborNode, blocks: set[int]) -> Iterator[LexborNode]:
    """The children in these blocks, each with the text that follows its elements."""
    elements = 0
    for node in parent.iter(include_text=True):
        elements += node.is_element_node
        if not elements or (elements - 1) // _BLOCK in blocks:
            yield node


def _copy(root: LexborNode, thinned: dict[int, list[LexborNode]], above: set[int]) -> LexborNode:
    """A new tree with only the kept children of the `thinned` elements, which lie in those `above`.

    Copying the whole tree, to remove most of it, would cost as much as parsing it again.
    """
    tree = LexborHTMLParser("<!doctype html>")
    top = tree.root
    assert top is not None
    for empty in list(top.iter()):
        empty.decompose()
    waiting = [(root, top)]
    while waiting:
        original, copy = waiting.pop()
        for name, value in original.attributes.items():
            copy.attrs[name] = value
        for child in thinned.get(original.mem_id) or original.iter(include_text=True):
            if child.mem_id in above:
                copy.insert_child(tree.create_node(child.tag or ""))
                waiting.append((child, cast(LexborNode, copy.last_child)))
            else:
                copy.insert_child(child)
    return top
