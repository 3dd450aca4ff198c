"""Where a page shows each of its texts, found with no wrapper.

The store uses it to check a wrapper's word against the page: whether a thing that the wrapper no
longer gives is still there, and whether a value moved because the page did.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.language.folding import fold
from gleanery.wrappers.page import lineage

Spot = tuple[tuple[str | None, str | None], ...]
"""The tags and classes of the nearest elements around a text."""

_LEVELS = 3
_UNSEEN = ("script", "style", "template", "noscript", "title", "option")
_ASIDE = ("aside", "nav", "footer")
_ASIDE_NAMES = re.compile(r"(?i)\b(?:sidebar|menu|recently|viewed|related|minicart|breadcrumbs?)\b")


class PageTexts:
    """The texts of one page, with their places. It is empty if the page has no tree."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def has(self, text: str) -> bool:
        """Whether the text is anywhere in it: shown, in an attribute or in embedded data."""
        return text.encode(errors="replace") in self._markup or _bare(text) in self._whole_text

    def spots_of(self, text: str) -> set[Spot]:
        """The places of the text nodes that hold exactly this text."""
        return set(map(_spot, self._nodes.get(_bare(text), ())))

    @cached_property
    def spots(self) -> set[Spot]:
        return {_spot(node) for nodes in self._nodes.values() for node in nodes}

    def lists(self, name: str) -> bool:
        """Whether the name stands by itself in the page's own content, as an entry's does."""
        if self._may_show(name):
            return any(not _is_aside(node) for node in self._nodes.get(_bare(name), ()))
        return False

    def _may_show(self, text: str) -> bool:
        """Whether the bytes have the text's longest word. This spares most pages their parsing."""
        word = max(re.findall(r"[A-Za-z\d]+", text), key=len, default="")
        return word.lower().encode() in self._lowered

    @cached_property
    def _markup(self) -> bytes:
        with suppress(InputError):
            return self._document.markup if self._document.has_tree else b""
        return b""

    @cached_property
    def _lowered(self) -> bytes:
        return self._markup.lower()

    @cached_property
    def _texts(self) -> list[tuple[str, LexborNode]]:
        with suppress(InputError):
            if self._document.has_tree and (body := self._document.tree.body):
                return [
                    (_bare(text), parent)
                    for node in body.traverse(include_text=True)
                    if (text := node.text_content) and not text.isspace()
                    if (parent := node.parent) and parent.tag not in _UNSEEN
                ]
        return []

    @cached_property
    def _nodes(self) -> dict[str, list[LexborNode]]:
        nodes = defaultdict(list)
        for text, parent in self._texts:
            nodes[text].append(parent)
        return nodes

    @cached_property
    def _whole_text(self) -> str:
        return "".join(text for text, _ in self._texts)


def _bare(text: str) -> str:
    return "".join(fold(text).split())


def _spot(element: LexborNode) -> Spot:
    return tuple((box.tag, box.attrs.get("class")) for box in islice(lineage(element), _LEVELS))


def _is_aside(element: LexborNode) -> bool:
    # A layout's class, such as `has-sidebar`, is on a box that holds the whole page.
    boxes = [box for box in lineage(element) if box.css_first("h1, main") is None]
    return any(
        box.tag in _ASIDE
        or "hidden" in box.attrs
        or _ASIDE_NAMES.search(f"{box.attrs.get('class')} {box.attrs.get('id')}")
        for box in boxes
    )
