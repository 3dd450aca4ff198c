"""The labels that a template prints, whatever the ontology asks for, each with its values."""

import re
from dataclasses import dataclass

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.page import BOLD, CONTROL, HIDDEN, LINK, Element, Scope, common_box
from gleanery.learning.study import Study
from gleanery.wrappers.page import COLONS, label_key

_COMMON = 0.3  # of the scopes; a rarer label is some page's own text
_LONGEST_VALUE = 200


@dataclass
class LabelledColumn:
    label: str
    cells: list[Cell]
    """One from each scope that has the label."""


def labelled_columns(study: Study) -> list[LabelledColumn]:
    """The labels that enough pages or entries have, in page order."""
    found: dict[str, dict[Scope, Cell]] = {}
    for scope, cells in study.cells.items():
        for cell in sorted(filter(_is_labelled, cells), key=lambda c: (c.start, -c.end)):
            assert cell.label is not None
            found.setdefault(label_key(cell.label.text), {}).setdefault(scope, cell)
    least = max(min(2, len(study.scopes)), _COMMON * len(study.scopes))
    columns = (list(cells.values()) for cells in found.values() if len(cells) >= least)
    return [LabelledColumn(cells[0].label.text, cells) for cells in columns if cells[0].label]


def _is_labelled(cell: Cell) -> bool:
    label, text = cell.label, cell.texts[0]
    if label is None or cell.kind is not Kind.TEXT or cell.flags & (CONTROL | HIDDEN):
        return False
    if re.search(r"\s\d+$|[.!?]$|^.?$", label.text) and label.firmness < 1:
        return False  # a numbered step, a sentence, an initial
    if not label.text[:1].isalpha() or len(text) > _LONGEST_VALUE or text.count("\n") > 3:
        return False
    if any(line.endswith(COLONS) for line in text.split("\n")) or cell.find.take in (
        "block",
        "links",
    ):
        return False
    if cell.element is not None and cell.element.aside > 0.75:
        return False
    before = cell.scope.layout.texts[max(0, cell.start - 1)].parent
    is_row = bool(before.flags & BOLD or before.tag == "td") and not before.flags & LINK
    return label.firmness == 1 or (label.firmness >= 0.8 and (is_row or _is_in_rows(cell, before)))


def _is_in_rows(cell: Cell, label: Element) -> bool:
    """Whether the label and the cell make a row, and the rows beside it are built alike."""
    row = common_box(label, cell.start)
    if (
        (row.start, row.end) != (cell.start - 1, cell.end)
        or row.parent is None
        or label.flags & LINK
    ):
        return False
    return sum(other.role == row.role and other.size > 1 for other in row.parent.children) >= 3
