"""What a reader sees around a page's headline: the price, the state, the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.language.folding import phrase
from gleanery.language.labels import equivalents
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of
from gleanery.values import Context, PropertyReader
from gleanery.values.numbers import HAS_NUMBER
from gleanery.values.recognisers import recognise
from gleanery.wrappers.page import BLOCKS, UNSEEN, is_crossed_out, join, lineage, text_of
from gleanery.wrappers.rules.fields import Read

PRICE = Property("price", "money")
PLAIN = 0.9
"""The least score of an amount that no word beside it makes an instalment, a rate or a saving."""

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDING_CLASSES = frozenset(("hidden", "hide", "d-none", "is-hidden", "u-hidden"))
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")
_APART = frozenset(("a", "header", "nav", "aside", "footer", "select", "textarea", *UNSEEN))
_OTHER_THINGS = re.compile(
    r"relat|recommend|similar|up-?sell|cross-?sell|carousel|mini-?cart|bundle|accessor|swatch"
    r"|shipping|delivery"
)
_NAMED_PRICE = re.compile(r"pri[cxs]|pre[cçi][iso]|prezz|cen[ay]\b|cost|amount|fiyat")
_MOST_LEVELS = 8  # boxes out from the headline
_MOST_LINES = 200
_LONGEST_LINE = 120
_OPENING = 20  # characters that a text is looked for by


@dataclass(frozen=True, slots=True)
class Shown:
    """A price that a reader sees."""

    read: Read
    is_named: bool
    """Whether the markup calls it a price."""
    is_crossed_out: bool

    @property
    def amount(self) -> float:
        return float(self.read.reading.value["amount"])


@dataclass(slots=True)
class _Line:
    """A block's own visible words, without those of the blocks within it."""

    tag: str | None
    names: str
    """Its classes, id and item property, with those of its box and of what it holds."""
    current: list[str] = field(default_factory=list)
    crossed_out: list[str] = field(default_factory=list)


class Surroundings:
    """The boxes around the headline of a page about one thing."""

    def __init__(self, document: Document, title: str | None) -> None:
        headings = document.tree.css("h1")
        named = (node for node in headings if phrase(text_of(node)) == phrase(title or ""))
        self._headline = next(named, headings[-1] if headings else None)

    def prices(self, context: Context) -> list[Shown]:
        """Those of the smallest box that has a current one."""
        found: list[Shown] = []
        for lines in self._boxes():
            found += (price for line in lines for price in _prices_in(line, context))
            if any(not price.is_crossed_out for price in found):
                return found
        return []

    def states(self, reader: PropertyReader, context: Context) -> list[Read]:
        """The vocabulary's words in the smallest box where a label or a class calls any so."""
        labels = [label for own in labels_of(reader.prop) for label in equivalents(own)]
        for lines in self._boxes():
            found = [
                Read(reading, text)
                for line in lines
                if line.tag != "button" and len(text := join(line.current)) <= _LONGEST_LINE
                if any(label in line.names or phrase(text).startswith(label) for label in labels)
                for reading in reader.read(text, context)
                if reading.value in reader.prop.vocabulary
            ]
            if found:
                return found
        return []

    def shows(self, words: str) -> bool:
        return any(words in join(line.current) for lines in self._boxes() for line in lines)

    def _boxes(self) -> Iterator[list[_Line]]:
        """The lines that each box adds to the one within it."""
        inner = self._headline
        for box in islice(lineage(inner), 1, _MOST_LEVELS + 1):
            if inner is None or box.tag == "html":
                return
            yield _lines(box, inner)
            inner = box


def text_in_full(document: Document, opening: str) -> str | None:
    """The text of the smallest block that starts so and goes on."""
    start = " ".join(opening.split())
    body = document.tree.body
    for node in body.traverse(include_text=True) if body else ():
        first = " ".join((node.text_content or "").split())[:_OPENING]
        if first and start.startswith(first) and node.parent and node.parent.tag not in UNSEEN:
            for text in map(text_of, islice(lineage(node.parent), 3)):
                if len(text) > len(start) and " ".join(text.split()).startswith(start):
                    return text
    return None


def _prices_in(line: _Line, context: Context) -> Iterator[Shown]:
    for parts, is_former in ((line.current, False), (line.crossed_out, True)):
        if HAS_NUMBER(text := join(parts)) and len(text) <= _LONGEST_LINE:
            is_named = bool(_NAMED_PRICE.search(line.names))
            for price in recognise(PRICE, text, context):
                if price.score >= PLAIN or (is_former and price.score > 0.5):
                    yield Shown(Read(price, text), is_named, is_former)


def _lines(box: LexborNode, without: LexborNode) -> list[_Line]:
    lines = [_Line(box.tag, _names(box))]
    waiting = [(node, lines[0], "", False) for node in reversed([*box.iter(include_text=True)])]
    while waiting and len(lines) < _MOST_LINES:
        node, line, around, is_former = waiting.pop()
        if node.is_text_node:
            (line.crossed_out if is_former else line.current).append(node.text_content or "")
        elif node.is_element_node and node.mem_id != without.mem_id and node.tag not in _APART:
            names = _names(node)
            if _is_hidden(node) or _OTHER_THINGS.search(names):
                continue
            if node.tag in BLOCKS and node.tag != "br":
                lines.append(line := _Line(node.tag, around))
            line.names += names
            is_former = is_former or is_crossed_out(node, 1)
            children = reversed([*node.iter(include_text=True)])
            waiting += ((child, line, names, is_former) for child in children)
    return lines


def _names(element: LexborNode) -> str:
    attributes = element.attributes
    return "".join(f" {attributes.get(key) or ''}" for key in ("class", "id", "itemprop")).lower()


def _is_hidden(element: LexborNode) -> bool:
    """Whether its own attributes hide it. Style sheets are not read."""
    attributes = element.attributes
    classes = attributes.get("class") or ""
    return (
        "hidden" in attributes
        or bool(_HIDING_STYLE.search(attributes.get("style") or ""))
        or not (_HIDING_CLASSES.isdisjoint(classes.split()) or _SHOWN_WHEN_WIDE.search(classes))
    )
