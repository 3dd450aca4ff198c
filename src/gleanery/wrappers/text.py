"""The text of a part of a page as a reader sees it, with a newline where a line ends."""

import re
from collections.abc import Collection, Iterable, Iterator

from selectolax.lexbor import LexborNode

UNSEEN = frozenset(
    "script style noscript template svg iframe object head datalist math -comment".split()
)
BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol
    option p pre section select summary table tbody td textarea tfoot th thead tr ul""".split()
)
BREAK = "\n"

_WHOLE_PART = re.compile(r"\d[\d.,\s]{0,20}$")
_CENTS = re.compile(r"\s*\d\d\s*")


def pieces(nodes: Iterable[LexborNode], without: Collection[LexborNode] = ()) -> Iterator[str]:
    """The text nodes under `nodes` in order, with `BREAK` at the edges of blocks."""
    stack: list[LexborNode | None] = [*nodes][::-1]
    while stack:
        node = stack.pop()
        if node is None:
            yield BREAK
        elif (tag := node.tag) == "-text":
            yield (node.text_content or "").replace("\n", " ")
        elif tag not in UNSEEN and not (without and node in without):
            if tag in BLOCKS:
                yield BREAK
                stack.append(None)
            child = node.last_child
            while child is not None:
                stack.append(child)
                child = child.prev


def join(parts: Iterable[str]) -> str:
    """Pieces as lines, each with single spaces, and none empty."""
    text, last = [], ""
    for part in parts:
        if last[-1:].isdigit() and _CENTS.fullmatch(part) and (whole := _WHOLE_PART.search(last)):
            text.append(_decimal_mark(whole[0]))
            part = part.lstrip()
        text.append(part)
        last = part
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(text).split(BREAK))))


def _decimal_mark(whole: str) -> str:
    """What a shop leaves out when it sets cents in their own element: `24<sup>99</sup>`."""
    if re.search(r"[.,]\d\d?$", whole):
        return " "  # the number has its cents already
    return "," if "." in whole else "."


def text_of(node: LexborNode, without: Collection[LexborNode] = ()) -> str:
    child = node.first_child
    if child is not None and child.next is None and (text := child.text_content) is not None:
        return " ".join(text.split())
    return join(pieces(node.iter(include_text=True), without))


def own_texts(node: LexborNode) -> list[str]:
    """The element's own text nodes that are not blank."""
    texts = (child.text_content for child in node.iter(include_text=True))
    return [" ".join(text.split()) for text in texts if text and not text.isspace()]
