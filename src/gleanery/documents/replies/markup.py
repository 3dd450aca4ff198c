"""The pieces of HTML that a reply is written with, and the limits on a reply."""

import re
from functools import lru_cache
from html import escape

from gleanery.documents.html import parse
from gleanery.errors import InputError

MAX_NESTING = 100
MAX_VALUES = 1_000_000

ITEM = "<div data-item>"
END = "</div>"

_BLOCKS = "p|div|li|ul|ol|dl|dt|dd|tr|td|th|table|h[1-6]|blockquote|pre|figure|figcaption|section"
_INLINE = "a|b|i|u|s|em|strong|span|font|small|sub|sup|code|mark|script|style"
# A start tag alone proves nothing: `List<a>`, `x<b and y>c`.
_MARKUP = re.compile(rf"(?i)</(?:{_BLOCKS}|{_INLINE})>|<(?:br|hr|p|li)\s*/?>|<img\s[^<>]*src")
_ENTRY_TAGS = ("div", "li", "article", "a")
_LINE_END = re.compile(rf"(?i)(?=</?(?:{_BLOCKS}|br|hr)[\s/>])")


@lru_cache(maxsize=1024)
def member(key: str) -> str:
    """The start tag of a member."""
    return f'<div data-key="{escape(key)}">'


def page(kind: str, pieces: list[str]) -> bytes:
    body = "".join(pieces)
    return f'<!doctype html><body data-reply="{kind}">{body}</body>'.encode(errors="replace")


def lines(text: str) -> str:
    """The text escaped, with its line ends kept."""
    if "\n" not in text:
        return escape(text, quote=False)
    return "<br>".join(escape(line, quote=False) for line in text.split("\n") if line.strip())


def holds_markup(text: str) -> bool:
    return "<" in text and _MARKUP.search(text) is not None


def plain_text(html: str) -> str:
    """What a reader sees of a fragment of HTML, with a line for each block."""
    tree = parse(_LINE_END.sub("\n", html.replace("\n", " ")).encode(errors="replace"))
    tree.strip_tags(["script", "style"])
    text = tree.body.text() if tree.body else ""
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def entries_in(html: str) -> str | None:
    """The markup of a fragment that is a list's entries, as "load more" gets them; else None.

    It is one if all of its outermost elements, within any one wrapper, are boxes of one class.
    """
    tree = parse(html.encode(errors="replace"))
    tree.strip_tags(["script", "style"])
    boxes = [*tree.body.iter()] if tree.body else []
    while len(boxes) == 1:
        boxes = [*boxes[0].iter()]
    classes = [set((box.attributes.get("class") or "").split()) for box in boxes]
    is_list = boxes and all(box.tag in _ENTRY_TAGS for box in boxes) and set.intersection(*classes)
    return "".join(box.html or "" for box in boxes) if is_list else None


def too_deep() -> InputError:
    return InputError(f"nests values more than {MAX_NESTING} deep, the limit for a reply")


def too_many() -> InputError:
    return InputError(
        f"has more than {MAX_VALUES:,} values, the limit for a reply; ask for it in smaller pages"
    )
