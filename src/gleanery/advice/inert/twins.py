"""The visible text that says what a page's data says: `$1,390.00` for `1390`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.language.folding import words
from gleanery.ontology import Property
from gleanery.records import Value
from gleanery.values import Context, Conventions
from gleanery.values.recognisers import recognise
from gleanery.wrappers.page import HEADINGS, is_crossed_out, lineage, text_of, tidy

_TYPED = ("money", "number", "integer", "quantity", "duration", "date", "time", "phone", "gtin")
_SHORT = 60  # characters of a text that shows a figure
_LEVELS = 3  # boxes around a text node, as in `<b><i>$</i>1,390<sup>.00</sup></b>`
_CONVENTIONS = (
    Conventions(decimal=".", date_order="mdy"),
    Conventions(decimal=",", date_order="dmy"),
)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_DAY = len("2024-03-05")


class Twin(NamedTuple):
    node: LexborNode
    text: str
    """The part of the node's text that is the value."""


def twin_of(
    nodes: Sequence[LexborNode], prop: Property, value: Value, written: str, title: str
) -> Twin | None:
    """Among a record's text nodes, the first from its title on that shows the value.

    What is hidden never counts. What is crossed out, or stands before the title or within a
    longer text, counts only if nothing else does.
    """
    titled = [at for at, node in enumerate(nodes) if title and _text(node) == tidy(title)]
    start = next((at for at in titled if _is_heading(nodes[at])), titled[0] if titled else 0)
    ranked = (
        ((is_crossed_out(node.parent), is_part, at < start, abs(at - start)), twin)
        for at, node in enumerate(nodes)
        for twin, is_part in _twins_at(node, prop, value, written)
        if not _is_hidden(node)
    )
    return min(ranked, key=lambda pair: pair[0], default=(None, None))[1]


def _twins_at(
    node: LexborNode, prop: Property, value: Value, written: str
) -> Iterator[tuple[Twin, bool]]:
    """Each with whether it is only a part of a text."""
    text = _text(node)
    if prop.type not in _TYPED:
        spellings = prop.vocabulary.get(value, ()) if isinstance(value, str) else ()
        for wanted in filter(None, (tidy(s.partition("\n")[0]) for s in (written, *spellings))):
            if words(text) == words(wanted) and words(wanted):
                yield Twin(node, text), False
            elif found := re.search(rf"(?i)(?<!\w){re.escape(wanted)}(?!\w)", text):
                yield Twin(node, found[0]), True
    elif any(map(str.isdigit, text)):
        own = text
        for box, _ in zip(lineage(node), range(_LEVELS), strict=False):
            if len(text := _text(box)) > _SHORT:
                return
            if (span := _span_of(prop, value, text)) and (box is node or own in span):
                yield Twin(box, span), False
                return


def _span_of(prop: Property, value: Value, text: str) -> str | None:
    """A bare figure within other words, as in `5 reviews`, may be anything, and is not taken."""
    for conventions in _CONVENTIONS:
        for reading in recognise(prop, text, Context(conventions)):
            span = text[reading.start : reading.end]
            is_bare = not re.search(r"[^\d.,\s]", span) and 2 * len(span) < len(text)
            if _core(reading.value, prop) == _core(value, prop) and not (is_bare and len(span) < 3):
                return span
    return None


def _core(value: Value, prop: Property) -> Value:
    """A page shows `$` for `CAD`, and a day without its time."""
    if isinstance(value, dict):
        return value.get("amount")
    return value[:_DAY] if prop.type == "date" else value


def _text(node: LexborNode) -> str:
    return tidy(node.text_content or "") if node.is_text_node else text_of(node)


def _is_heading(node: LexborNode) -> bool:
    return any(each.tag in HEADINGS for each in lineage(node))


def _is_hidden(node: LexborNode) -> bool:
    marked = (each.attributes for each in lineage(node) if each.is_element_node)
    return any("hidden" in given or _HIDING.search(given.get("style") or "") for given in marked)
