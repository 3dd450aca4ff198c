"""The quotes in a post, and whose words they are."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.forums.knowledge import pattern, says, selector
from gleanery.wrappers.page import text_of

_NAMING_ATTRIBUTES = ("data-quote", "data-author", "data-username", "data-ipsquote-username")
_LONGEST_HEADING = 160
_LONGEST_NAME = 50


class Quote(NamedTuple):
    author: str | None
    text: str
    heading: str = ""


class Passage(NamedTuple):
    text: str
    is_quote: bool = False
    author: str | None = None


def passages_of(body: str, quotes: Sequence[Quote]) -> list[Passage]:
    """A post's body as its own words and its quotes, in order and each once.

    A quote's heading gives way to its author. A quote that the body lacks comes where it is due.
    """
    passages, rest = [], body
    for author, text, _ in quotes:
        head, *others = text.split("\n")
        first = _line_in(rest, head)
        before, rest = (rest[: first.start()], rest[first.end() :]) if first else ("", rest)
        for line in others if first else ():
            rest = rest[found.end() :] if (found := _line_in(rest, line)) else rest
        passages += [Passage(_without_heading(before, author)), Passage(text, True, author)]
    return [passage for passage in (*passages, Passage(rest.strip())) if passage.text]


def _line_in(text: str, line: str) -> re.Match[str] | None:
    """As a line of its own, or else within one, however it is spaced."""
    spaced = r"\s*".join(map(re.escape, line.split()))
    return re.search(f"(?m)^{spaced}$", text) or re.search(spaced, text)


def _without_heading(text: str, author: str | None) -> str:
    lines = text.strip().split("\n")
    while lines and (
        lines[-1].strip("@:↑ ") in (author, "")
        or says("quote_word", lines[-1])
        or (author and _name_in(lines[-1]) == author)
    ):
        lines.pop()
    return "\n".join(lines)


def quotes_in(body: LexborNode) -> list[Quote]:
    """The outermost quotes in a post. What they quote in turn is part of their text."""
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
    heading, controls = _heading(box), box.css(selector("quote_control"))
    text = text_of(box, {*controls, *([heading] if heading else [])})
    author = next(filter(None, map(box.attrs.get, _NAMING_ATTRIBUTES)), None)
    if heading is not None:
        name = _name_in(text_of(heading, controls).replace("\n", " "))
        return Quote(author or name, text, text_of(heading))
    quote = _parted(text, box)
    return quote._replace(author=author or quote.author or _introduced(box))


def _parted(text: str, box: LexborNode) -> Quote:
    """The quote in a box whose heading, if it has one, is only the start of its text."""
    if inline := pattern("quoting_inline").match(text):
        return Quote(inline[1], text[inline.end() :])
    first, _, rest = text.partition("\n")
    heading, text = (first, rest) if rest and says("quote_word", first) else ("", text)
    first, _, rest = text.partition("\n")
    if rest and (name := _name_in_line(first)):
        return Quote(name, rest, first)
    if (link := box.css_first(selector("quoted_name"))) is not None:
        if (name := text_of(link)) and text.startswith(name):
            return Quote(name.removeprefix("@"), text.removeprefix(name).lstrip())
    return Quote(None, text, heading)


def _introduced(box: LexborNode) -> str | None:
    """The name in the line above a quote, as in mail: `On Monday, Opal wrote:`."""
    before = _before(box)
    line = "" if before is None else before.text().strip().rpartition("\n")[2]
    return _name_in_line(line) if says("introducing", line) else None


def _before(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before is not None and (before.tag == "br" or not before.is_element_node):
        if before.is_text_node and before.text().strip():
            break
        before = before.prev
    return before


def _heading(box: LexborNode) -> LexborNode | None:
    """The element that opens the box or stands before it, and says whose words these are.

    Where headings stand before their boxes, one of that kind within a box is a nested quote's.
    """
    css = selector("quote_heading")
    before = _before(box.parent if box.tag == "td" and box.parent else box)
    is_heading = before is not None and before.is_element_node and before.css_first(css) == before
    outer = before if is_heading else None
    if (inner := box.css_first(css)) is not None and (words := text_of(inner)):
        is_nested = outer is not None and outer.attrs.get("class") == inner.attrs.get("class")
        if text_of(box).startswith(words) and len(words) < _LONGEST_HEADING and not is_nested:
            return inner
    return outer


def _name_in_line(line: str) -> str | None:
    """The name in a line that heads a quote with no markup of its own.

    Neither `Note:` nor `The manual says so` has one.
    """
    name = _name_in(line) if " " in line else None
    return name if name and (line.endswith((":", "↑")) or not line.startswith(name)) else None


def _name_in(heading: str) -> str | None:
    found = pattern("quoting").match(heading) if len(heading) < _LONGEST_HEADING else None
    return str(found[1]).strip() if found and len(found[1]) <= _LONGEST_NAME else None
