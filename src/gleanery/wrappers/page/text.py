"""The text of a part of a page as a reader sees it, with a newline where a line ends."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

UNSEEN = frozenset(
    "script style noscript template svg iframe object head datalist math -comment".split()
)
BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol
    option p pre section select summary table tbody td textarea tfoot th thead tr ul""".split()
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BREAK = "\n"

# Each branch opens with a plain letter, which lets the engine skip to the places that have one.
_OLD_PRICE = re.compile(
    r"line-through|strike|crossed|price[-_ ]*(?:old|was)"
    r"|old(?<![a-z]...)[-_ ]*price|was(?<![a-z]...)[-_ ]*price|list(?<![a-z]....)[-_]*price"
)
_SPACING = re.compile(r"\s{2,}|[^\S \xa0]")


def pieces(nodes: Iterable[LexborNode], without: Collection[LexborNode] = ()) -> Iterator[str]:
    """The text nodes under `nodes` in order, with `BREAK` at the edges of blocks."""
    stack: list[LexborNode | None] = [*nodes]
    stack.reverse()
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


def tidy(text: str) -> str:
    """White space as a browser shows it. A no-break space between two words stays as written."""
    text = text.strip()
    if "  " not in text and text.isprintable():
        return text
    if "\xa0" in text:
        return _SPACING.sub(" ", text)
    return " ".join(text.split())


def join(parts: Iterable[str]) -> str:
    """Pieces as lines, each with single spaces, and none empty.

    A style sheet often parts what the markup does not: `24<sup>99</sup>`, `<b>5</b><i>Stars</i>`.
    """
    text, last = "", " "
    for part in filter(None, parts):
        if last.isalnum() and _starts_anew(last, part):
            text += " "
        text += part
        last = part[-1]
    return "\n".join([tidy(line) for line in map(str.strip, text.split(BREAK)) if line])


def _starts_anew(last: str, part: str) -> bool:
    if part[0].isdigit():
        return last.isdigit()
    return not last.isupper() and part[0].isupper() and part[1:2].islower()


def text_of(node: LexborNode, without: Collection[LexborNode] = ()) -> str:
    """The lines of text within the node, but for those in the elements of `without`."""
    while (child := node.first_child) is not None and child.next is None:
        if (text := child.text_content) is not None:
            return tidy(text)
        if without or child.tag in UNSEEN:
            break
        node = child
    return join(pieces(node.iter(include_text=True), without))


def own_texts(node: LexborNode) -> list[str]:
    """The element's own text nodes that are not blank."""
    return texts_among(node.iter(include_text=True))


def texts_among(nodes: Iterable[LexborNode]) -> list[str]:
    return [tidy(text) for node in nodes if (text := node.text_content) and not text.isspace()]


def marks_old_price(styling: str) -> bool:
    """Whether a class or a style is that of a former price."""
    return _OLD_PRICE.search(styling.lower()) is not None


_names_old_price = lru_cache(maxsize=512)(marks_old_price)  # a template has few classes


def is_crossed_out(element: LexborNode | None, levels: int = 3) -> bool:
    """Whether it, or one of its nearest ancestors, is struck through by tag, style or class."""
    for _ in range(levels):
        if element is None or not element.is_element_node:
            break
        attributes = element.attrs
        styling = f"{attributes.get('class') or ''} {attributes.get('style') or ''}"
        if element.tag in ("del", "s", "strike") or (styling != " " and _names_old_price(styling)):
            return True
        element = element.parent
    return False
