"""The cells that a reader sees: text nodes, elements, and the parts of a line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.cells.labelled import labelled_cells
from gleanery.learning.names import Lexicon
from gleanery.learning.page import (
    Label,
    Scope,
    Text,
    label_after,
    label_before,
    microdata_of,
    picture_before,
)
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import has_content, inline_pairs, is_short, parts_of

_LABELLING = ("data-label", "data-title", "data-th", "title", "aria-label")
_MAX_TEXTS = 16  # an element with more text nodes can only be a long text or a list
_LONGEST_LINE = 160
_WHOLE = Find()


def visible_cells(scope: Scope, lexicons: Sequence[Lexicon], *, long: bool) -> list[Cell]:
    """Text nodes, small elements, and what follows a label; with `long`, large elements too."""
    cells = [*_element_cells(scope, long), *_own_cells(scope)]
    has_microdata = scope.layout.page.root.css_first("[itemprop]") is not None
    for cell in cells:
        cell.label = _label_in_markup(cell, lexicons) or label_before(scope, cell.start)
        cell.caption = label_after(scope, cell.start, cell.end)
        if has_microdata and cell.element is not None and cell.find.take != "between":
            cell.keys, cell.owner = microdata_of(cell.element)
        if cell.kind is Kind.TEXT and (pairs := inline_pairs(scope.layout.texts[cell.start].text)):
            cell.label = Label(pairs[0][0], 0.0)  # its value is one of the labelled cells
    labelled = labelled_cells(scope, lexicons)
    sections = {c.start: c.label.section for c in labelled if c.label and c.label.section}
    for cell in cells:
        if cell.label and cell.start in sections:
            cell.label = replace(cell.label, section=sections[cell.start])
    return [*cells, *_part_cells(cells), *labelled]


def _label_in_markup(cell: Cell, lexicons: Sequence[Lexicon]) -> Label | None:
    """A label that is in an attribute (for a style sheet or a tooltip), or in a picture's `alt`."""
    for box in cell.element.lineage() if cell.element and not cell.find.take else ():
        if box.size > cell.end - cell.start:
            break
        for name in _LABELLING if box.attributes else ():
            text = (box.attributes.get(name) or "").strip()
            if (
                is_short(text)
                and text != cell.texts[0]
                and any(x.label(text) > 0.7 for x in lexicons)
            ):
                return Label(text, 0.9)
        if (alt := picture_before(box)) and any(x.label(alt) > 0.7 for x in lexicons):
            return Label(alt, 0.9)
    return None


def _element_cells(scope: Scope, long: bool) -> Iterator[Cell]:
    layout = scope.layout
    for element in scope.studied:
        size = element.size
        if not size or any(child.size == size for child in element.children):
            continue
        if size <= _MAX_TEXTS or (long and element.depth > 1):
            text = layout.text(element.start, element.end)
            kind = Kind.TEXT if size <= _MAX_TEXTS and len(text) < 500 else Kind.LONG_TEXT
            if has_content(text) and (long or kind is Kind.TEXT):
                yield Cell(scope, kind, [text], _WHOLE, element, element.start, element.end)


def _own_cells(scope: Scope) -> Iterator[Cell]:
    depth, between = scope.roots[0].depth, 0
    for at in scope.studied_texts:
        text = scope.layout.texts[at]
        if text.parent.depth < depth:
            between += 1
            if has_content(text.text):
                find = Find(take="between", index=between if between > 1 else None)
                yield Cell(scope, Kind.TEXT, [text.text], find, scope.roots[0], at, at + 1)
        elif text.parent.size > 1 and has_content(text.text) and not _is_half_a_word(text):
            find = Find(take="own", index=text.index if text.index > 1 else None)
            yield Cell(scope, Kind.TEXT, [text.text], find, text.parent, at, at + 1)


def _is_half_a_word(text: Text) -> bool:
    """Whether the text is next to a `<wbr>`, which marks where a long word may wrap."""
    return any(node is not None and node.tag == "wbr" for node in (text.node.prev, text.node.next))


def _part_cells(cells: Sequence[Cell]) -> Iterator[Cell]:
    """The parts of each text node that is a divided line: `Leeds · Full time · 3 days ago`."""
    for cell in cells:
        if cell.end - cell.start == 1 and len(line := cell.texts[0]) < _LONGEST_LINE:
            if (parts := parts_of(line)) != [line]:
                for number, part in enumerate(parts, 1):
                    find = replace(cell.find, part=number, parts=len(parts))
                    label = cell.label if number == 1 else None
                    yield replace(cell, texts=[part], find=find, label=label, caption=None)
