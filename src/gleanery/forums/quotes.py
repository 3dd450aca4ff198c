"""The quotes in a post, and whose words they are."""

from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.forums.knowledge import pattern, says, selector
from gleanery.wrappers.text import text_of

_NAMING_ATTRIBUTES = ("data-quote", "data-author", "data-username", "data-ipsquote-username")
_CONTROLS = ".bbCodeBlock-expandLink, .quoteExpand"
_LONGEST_HEADING = 160
_LONGEST_NAME = 50


class Quote(NamedTuple):
    author: str | None
    text: str
    heading: str = ""


def quotes_in(body: LexborNode) -> list[Quote]:
    """The outermost ones. What they quote in turn is part of their text."""
    boxes = [box for box in body.css(selector("quote")) if box != body]
    found = (_quote(box) for box in _outermost(boxes, body))
    return [quote for quote in found if quote.text]


def quoted_names(text: str) -> Iterator[str]:
    """The names in a body's quote headings, at any depth."""
    return filter(None, map(_name_in_line, text.split("\n")))


def _outermost(boxes: list[LexborNode], body: LexborNode) -> Iterator[LexborNode]:
    known = set(boxes)
    for box in boxes:
        outer = box.parent
        while outer is not None and outer != body and outer not in known:
            outer = outer.parent
        if outer not in known:
            yield box


def _quote(box: LexborNode) -> Quote:
    heading = _heading(box)
    text = text_of(box, {*box.css(_CONTROLS), *([heading] if heading else [])})
    author = next(filter(None, map(box.attrs.get, _NAMING_ATTRIBUTES)), None)
    if heading is not None:
        words = text_of(heading)
        return Quote(author or _name_in(words.replace("\n", " ")), text, words)
    first, _, rest = text.partition("\n")
    if rest and ((name := _name_in_line(first)) or says("quote_word", first)):
        return Quote(author or name, rest, first)
    if (link := box.css_first(selector("quoted_name"))) is not None:
        if (name := text_of(link)) and text.startswith(name):
            return Quote(author or name.removeprefix("@"), text.removeprefix(name).lstrip())
    return Quote(author, text)


def _heading(box: LexborNode) -> LexborNode | None:
    css = selector("quote_heading")
    if (inner := box.css_first(css)) is not None and (words := text_of(inner)):
        if text_of(box).startswith(words) and len(words) < _LONGEST_HEADING:
            return inner
    before = (box.parent if box.tag == "td" and box.parent else box).prev
    while before is not None and not before.is_element_node and not before.text().strip():
        before = before.prev
    is_heading = before is not None and before.is_element_node and before.css_first(css) == before
    return before if is_heading else None


def _name_in_line(line: str) -> str | None:
    """With no markup to vouch for a heading, neither `Note:` nor `The manual says so` is one."""
    name = _name_in(line) if " " in line else None
    return name if name and (line.endswith((":", "↑")) or not line.startswith(name)) else None


def _name_in(heading: str) -> str | None:
    found = pattern("quoting").match(heading) if len(heading) < _LONGEST_HEADING else None
    return str(found[1]).strip() if found and len(found[1]) <= _LONGEST_NAME else None
