"""Parsing only some elements of a page, each found in the bytes by a piece of its start tag.

An element's end is found by counting tags, which broken markup can mislead. So a comment is put
after each slice, and the parser must find it back at the top: the element ended where we thought.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gleanery.bytesearch import find, rfind
from gleanery.documents import Document, parse
from gleanery.documents.html import ATTRIBUTES
from gleanery.wrappers.locate import Page
from gleanery.wrappers.model import Landmark

_START_TAG = re.compile(rb"<([a-zA-Z][^\s/>]{0,40})%s>" % ATTRIBUTES)
# Without it the parser is in quirks mode, where classes match in any case and a `p` holds tables.
_DOCTYPE = re.compile(rb"(?s)(?:\s++|<!--.*?-->|<\?[^>]*+>)*+(<!(?i:doctype)[^>]*+>)")
_IN_HEAD = (b"title", b"meta", b"link", b"base")
_VOID = (b"meta", b"link", b"base", b"img", b"input", b"hr", b"br")
_TABLE_PARTS = (b"td", b"th", b"tr", b"tbody", b"thead", b"tfoot")
_HIDING = ((b"<!--", b"-->"), (b"<script", b"</script"))
# What ends in a colon is taken for a label, so no label's value is looked for in the next slice.
_SEAM = b"<!--seam--><seam->seam:</seam->"


class Slice(NamedTuple):
    start: int
    end: int
    tag: bytes


@dataclass(slots=True)
class Sliced:
    page: Page
    slices: list[Slice]

    def gaps(self) -> list[tuple[int, int]]:
        """The ranges of the markup that were not parsed."""
        edges = [0, *(edge for s in self.slices for edge in s[:2]), len(self.page.document.markup)]
        return list(zip(edges[::2], edges[1::2], strict=True))


def sliced(document: Document, landmarks: Sequence[Landmark]) -> Sliced | None:
    """A page of just these elements; None if one is missing or is not a whole element."""
    if document.is_data:
        return None
    markup = document.markup
    slices: list[Slice] = []
    after = 0
    for landmark in landmarks:
        found = element_at(markup, landmark.text.encode(), 0 if landmark.repeated else after)
        if found is None or found.start < after:
            return None
        slices.append(found)
        after = found.end
    doctype = _DOCTYPE.match(markup)
    pieces = [doctype[1] if doctype else b""]
    in_head = next((n for n, s in enumerate(slices) if s.tag not in _IN_HEAD), len(slices))
    pieces += [markup[start:end] for start, end, _ in slices[:in_head]]
    pieces.append(b"<body>")
    for start, end, tag in slices[in_head:]:
        piece = markup[start:end]
        pieces += (b"<table>%s</table>" % piece if tag in _TABLE_PARTS else piece, _SEAM)
    tree = parse(b"".join(pieces))
    root, body = tree.root, tree.body
    if root is None or body is None:
        return None
    seams = [node.comment_content for node in body.iter(True) if node.is_comment_node].count("seam")
    if seams != len(slices) - in_head:
        return None
    return Sliced(Page(document, root, is_cut=True), slices)


def element_at(markup: bytes, landmark: bytes, after: int = 0) -> Slice | None:
    """The first element whose start tag has the landmark; None if a comment or script has it."""
    if (at := find(markup, landmark, after)) < 0:
        return None
    start = markup.rfind(b"<", after, at + 1)
    opening = _START_TAG.match(markup, start) if start >= 0 else None
    if opening is None or opening.end() < at + len(landmark):
        return None
    for opener, closer in _HIDING:
        last = rfind(markup, opener, after, start)
        if last >= 0 and find(markup, closer, last, start) < 0:
            return None
    tag = opening[1].lower()
    if tag in _VOID:
        return Slice(start, opening.end(), tag)
    depth = 1
    for found in _tags_named(tag).finditer(markup, opening.end()):
        depth += -1 if found.lastindex else 1
        if not depth:
            return Slice(start, found.end(), tag)
    return None


@lru_cache(maxsize=64)
def _tags_named(tag: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"<(?:(/)(?i:%s)\s*>|(?i:%s)[\s/>])" % (re.escape(tag), re.escape(tag)))
