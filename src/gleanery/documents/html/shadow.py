"""Declarative shadow roots as a browser shows them: as content, with their slots filled."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.documents.html.tags import ATTRIBUTES

SIGN = b"shadowroot"

_MAX_COPIED = 64 << 20  # characters; hosts within hosts copy the same content at each level
_TEMPLATE = re.compile(
    rb"(?is)<!--.*?(?:-->|\Z)|<(script|style)[\s>].*?(?:</\1|\Z)"
    rb"|<(/?)template(?=[\s>])(%s)>" % ATTRIBUTES
)
_IS_ROOT = re.compile(rb"(?i)\sshadowroot(?:mode)?\s*=")


def with_roots_open(markup: bytes) -> bytes:
    """Each shadow root as a `<shadow-root>`, since a parser keeps a template's content apart."""
    are_roots: list[bool] = []

    def renamed(tag: re.Match[bytes]) -> bytes:
        if tag[3] is None:
            return tag[0]
        if tag[2]:
            return b"</shadow-root>" if are_roots and are_roots.pop() else tag[0]
        are_roots.append(_IS_ROOT.search(tag[3]) is not None)
        return b"<shadow-root>" if are_roots[-1] else tag[0]

    return _TEMPLATE.sub(renamed, markup)


def fill_slots(tree: LexborHTMLParser) -> None:
    """Move each host's children to their slots. A child that has no slot stays where it is."""
    copied = 0
    for root in reversed(tree.css("shadow-root")):  # inner ones first, so each sees its own slots
        children = _children_by_slot(root)
        for slot in reversed(root.css("slot")):
            assigned = children.pop(slot.attrs.get("name") or "", [])
            copied += sum(len(child.html or "") for child in assigned)
            if copied > _MAX_COPIED:
                return
            for child in assigned:
                slot.insert_before(child)
                child.decompose()
            slot.decompose() if assigned else slot.unwrap(delete_empty=True)
        for style in root.css("style"):  # it holds for this root alone
            style.decompose()
        root.unwrap(delete_empty=True)


def _children_by_slot(root: LexborNode) -> dict[str, list[LexborNode]]:
    children: dict[str, list[LexborNode]] = {}
    for child in root.parent.iter(include_text=True) if root.parent else ():
        if child.is_text_node:
            children.setdefault("", []).append(child)
        elif child.is_element_node and child.tag != "shadow-root":
            children.setdefault(child.attrs.get("slot") or "", []).append(child)
    return children
