"""Clues that tell the picture of a page's subject from its logos, portraits and icons."""

import re

from gleanery.language.folding import words
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.clues.names import names_around
from gleanery.learning.markup import knowledge, name_words
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.targets import Hit

_SMALL, _LARGE = 120, 250  # pixels
_SIZE_IN_NAME = re.compile(r"[-_/](\d{2,4})x\d{2,4}\b|[?&,](?:w|width)[=_](\d{2,4})\b")
_DRAWING = re.compile(r"\.(?:svg|gif|ico)\b", re.IGNORECASE)


@each
def pictures_the_subject(hit: Hit, candidate: Candidate) -> float:
    """It is large, and its caption is the page's title."""
    cell, title = hit.cell, candidate.study.titles.get(hit.cell.scope)
    if cell.kind is not Kind.IMAGE or cell.element is None:
        return 0.0
    name = set(words(title.texts[0])) if title else set()
    said = {*words(cell.element.attributes.get("alt") or ""), *words(_file_of(cell))}
    return 0.6 * len(name & said) / (len(name) or 1) + 0.4 * ((_width(cell) or 0) >= _LARGE)


@each
def is_an_ornament(hit: Hit, candidate: Candidate) -> float:
    """It is small, or a drawing, or called a logo or an avatar when the property is none."""
    cell, lexicon = hit.cell, candidate.target.lexicon
    if candidate.target.prop.type != "image":
        return 0.0
    ornaments = knowledge().ornaments
    if any(lexicon.name(name) > 0.8 for name in ornaments):
        return 0.0
    names = (_file_of(cell), *(name for name, _ in names_around(cell)))
    is_called = any(not ornaments.isdisjoint(name_words(name)) for name in names)
    is_small = (_width(cell) or _SMALL) < _SMALL
    return min(1.0, 0.7 * (is_called + is_small + bool(_DRAWING.search(cell.texts[0]))))


def _file_of(cell: Cell) -> str:
    return cell.texts[0].partition("?")[0].rpartition("/")[2]


def _width(cell: Cell) -> int | None:
    declared = (cell.element.attributes.get("width") or "") if cell.element else ""
    if declared.isdecimal() and len(declared) < 6:
        return int(declared)
    size = _SIZE_IN_NAME.search(cell.texts[0])
    return int(size[1] or size[2]) if size else None
