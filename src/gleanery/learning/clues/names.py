"""Clues in the markup around a value."""

from selectolax.lexbor import LexborNode

from gleanery.language.folding import words
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.labelling import Label
from gleanery.learning.layout import CONTROL, HIDDEN, STRUCK, Element
from gleanery.learning.markup import is_for_tests
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.selectors import link_folders
from gleanery.learning.targets import Hit, Target

_NAMING_ATTRIBUTES = ("id", "itemprop", "rel", "property")
_ICON = 1.2  # an icon is put there to be read, and a class is not
_OF_DRAWINGS = ("aria-label", "data-icon", "href", "xlink:href", "class")
_BESIDE = 8  # text nodes
_SOURCE_OF_NAMES = 4  # ancestors whose names can still be about the value


def names_around(cell: Cell) -> list[tuple[str, float]]:
    """The classes and ids that may be about the cell, each with how closely."""
    if cell.names is None:
        cell.names, closeness, size = [], 1.0, max(1, cell.end - cell.start)
        element, top = cell.holder, max(2, cell.scope.roots[0].depth)
        for _ in range(_SOURCE_OF_NAMES):
            if element is None or element.depth < top or element.size > 3 * size + 3:
                break
            closeness *= 0.8 if element.size > size else 1.0
            if element.attributes:
                cell.names += [(name, closeness) for name in _names(element)]
            cell.names += [(name, _ICON) for name in _icon_names(element, cell.start)]
            element = element.parent
    return cell.names


def _icon_names(element: Element, start: int) -> list[str]:
    """An icon right before the value stands for its label."""
    first = next(element.node.iter(), None) if element.start == start else None
    if first is not None and (drawing := _drawing_in(first, element)) is not None:
        named = (
            e.attrs.get(name) for e in (drawing, *drawing.css("use")[:1]) for name in _OF_DRAWINGS
        )
        names = [name.rpartition("#")[2] for value in named for name in (value or "").split()]
        return [*names, *(title.text() for title in drawing.css("title")[:1])][:6]
    icon = element.children[0] if element.children else None
    if icon is None or icon.size or icon.start != start:
        return []
    return [*icon.classes, *filter(None, map(icon.attributes.get, ("alt", "title")))][:6]


def _drawing_in(first: LexborNode, element: Element) -> LexborNode | None:
    """An inline `svg`, which is no part of the layout, that comes before the element's text."""
    before = first.prev
    if before is not None and (before.text_content or "").strip():
        return None
    is_empty = bool(element.children) and not element.children[0].size
    return first if first.tag == "svg" else first.css_first("svg") if is_empty else None


def _names(element: Element) -> list[str]:
    attributes = element.attributes
    named = [
        v
        for name, v in attributes.items()
        if v and (name in _NAMING_ATTRIBUTES or is_for_tests(name))
    ]
    if element.tag == "a" and (target := attributes.get("href")):
        named += link_folders(element)
        named += [target.partition(":")[0]] if target.startswith(("tel:", "mailto:")) else []
    return [*element.classes, *named] + (["address"] if element.tag == "address" else [])


def has_cue(cell: Cell, target: Target) -> bool:
    """Whether anything but its looks connects the cell with the property."""
    lexicon = target.lexicon
    return bool(
        any(map(lexicon.name, cell.keys))
        or (cell.label and lexicon.label(cell.label.text))
        or (cell.caption and lexicon.label(cell.caption.text))
        or any(lexicon.name(name) for name, _ in names_around(cell))
    )


@each
def named(hit: Hit, candidate: Candidate) -> float:
    """A class, an id or a link's folder names the property."""
    name = candidate.target.lexicon.name
    return max([name(text) * close for text, close in names_around(hit.cell)], default=0.0)


@each
def qualified(hit: Hit, candidate: Candidate) -> float:
    """It is crossed out, or called something like `old`, `shipping` or `fax`."""
    cell, target = hit.cell, candidate.target
    lexicon = target.lexicon
    if cell.flags & STRUCK:
        return float(not lexicon.is_former_price)
    if cell.label and _may_qualify(cell.label, target) and lexicon.is_qualified(cell.label.text):
        return 0.8
    if cell.label and cell.label.section and not target.prop.is_price:
        if lexicon.is_qualified(f"{cell.label.section} {cell.label.text}") and _may_qualify(
            cell.label, target
        ):
            return 0.3
    if any(map(lexicon.is_qualified, cell.keys[-2:])):
        return 1.0
    if target.prop.type == "date":  # `Last modified on 14 September`
        read = hit.reads[0]
        if lexicon.is_qualified(" ".join(read.text[: read.reading.start].split()[-2:])):
            return 0.5
    measure = _qualifying_name(cell, target)
    if measure and target.prop.is_price and not _has_plain_neighbour(cell, candidate):
        return measure / 4  # a shop may keep its one price in the box for the old one
    return measure


def _may_qualify(label: Label, target: Target) -> bool:
    """Not the line before, with a figure of its own; nor `Total` under the property's heading."""
    if label.section and target.lexicon.label(label.section) > 0.8 and not target.prop.is_price:
        return words(label.text) != ["total"]
    has_figure = any(map(str.isdigit, label.text))
    return label.firmness >= (0.8 if has_figure else 0.6) or not label.firmness


def _qualifying_name(cell: Cell, target: Target) -> float:
    lexicon = target.lexicon
    named = [(name, close) for name, close in names_around(cell) if lexicon.name(name)]
    if named and cell.holder:  # `class="price was"`
        named += [(name, 1.25) for name in cell.holder.classes if name.isalpha()]
    return max((0.8 * close for name, close in named if lexicon.is_qualified(name)), default=0.0)


def _has_plain_neighbour(cell: Cell, candidate: Candidate) -> bool:
    study, target = candidate.study, candidate.target
    places = (*range(cell.start - _BESIDE, cell.start), *range(cell.end, cell.end + _BESIDE))
    others = (other for at in places for other in study.starting_at(cell.scope, at))
    return any(
        (hit := target.hit(other))
        and hit.reads[0].reading.score >= 0.5
        and not _qualifying_name(other, target)
        for other in others
        if other.end <= cell.start or other.start >= cell.end
    )


@each
def out_of_sight(hit: Hit, candidate: Candidate) -> float:
    """It is hidden, or part of a control."""
    cell = hit.cell
    if cell.kind is Kind.DATA:
        return 0.0
    return 1.0 if cell.flags & CONTROL else 0.7 * bool(cell.flags & HIDDEN)
