"""Features of how a cell is printed, as far as its classes and inline styles tell."""

import re
from functools import lru_cache
from itertools import islice, takewhile

from gleanery.learning.cells import Cell
from gleanery.learning.page import Element
from gleanery.learning.study import Study

# The names are those of the common style sheets and of their imitations.
_LARGE = re.compile(
    r"\b(?:text-(?:lg|\d?xl)|h[1-5]|fs-[1-4]|display-\d|big|large|\w*bold|lead)\b"
    r"|font-weight: ?[6-9]00|font-size: ?(?:(?:1[6-9]|[2-9]\d)p|1\.[1-9]|[2-9](?:\.\d+)?r?em)"
)
_SMALL = re.compile(
    r"\b(?:text-(?:sm|xs|secondary)|small|tiny|muted|gr[ae]y|subtle|caption|sub-?(?:title|head)\w*)\b"
    r"|font-size: ?(?:(?:\d|1[0-2])p|0?\.\d)"
)
_BADGE = re.compile(r"badge|chip|\bpill|\btags?\b|\blabel\b|rubric|kicker|eyebrow|overline|ribbon")
_BUTTON = re.compile(r"btn|button|\bcta\b|\bmore\b|readmore|\bactions?\b|\bshare\b")
_DETAILS = re.compile(r"\bmeta|byline|\binfos?\b|\bdetails?\b|\bstats?\b|\bspecs?\b|footer")
_HEADLINE = re.compile(r"(?<!sub)(?<!sub-)title|headline|heading|\bname\b")
_BOXES = 4


def print_size(cell: Cell, study: Study) -> float:
    """1 if it is printed large or bold, and -1 if small or pale."""
    return _is_styled(cell, _LARGE) - _is_styled(cell, _SMALL)


def styled_as_a_badge(cell: Cell, study: Study) -> float:
    return _is_styled(cell, _BADGE)


def styled_as_a_button(cell: Cell, study: Study) -> float:
    return _is_styled(cell, _BUTTON)


def styled_as_a_headline(cell: Cell, study: Study) -> float:
    return _is_styled(cell, _HEADLINE)


def among_the_details(cell: Cell, study: Study) -> float:
    """It is in the box of a record's small facts."""
    depth = cell.scope.roots[0].depth
    boxes = islice(cell.holder.lineage(), _BOXES) if cell.holder else ()
    return any(_says(_DETAILS, _style_of(box)) for box in boxes if box.depth > depth)


def _is_styled(cell: Cell, style: re.Pattern[str]) -> bool:
    """Whether an element that holds just the cell's text has the style."""
    size = max(1, cell.end - cell.start)
    boxes = islice(cell.holder.lineage(), _BOXES) if cell.holder else ()
    return any(_says(style, _style_of(b)) for b in takewhile(lambda b: b.size <= size, boxes))


def _style_of(box: Element) -> str:
    tag = box.tag if box.tag in ("big", "small", "button") else ""
    return f"{tag} {box.attributes.get('class') or ''} {box.attributes.get('style') or ''}"


@lru_cache(maxsize=20_000)
def _says(style: re.Pattern[str], said: str) -> bool:
    return style.search(said.replace("_", "-").lower()) is not None


FEATURES = (
    print_size,
    styled_as_a_badge,
    styled_as_a_button,
    styled_as_a_headline,
    among_the_details,
)
