"""Features of a cell that is a list, or a long text: whether it is whole, and no more than that."""

from itertools import pairwise

from gleanery.learning.cells import Cell
from gleanery.learning.features.cues import label_match
from gleanery.learning.page import BOLD, HEADING, Element, Text
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.page import BREAK, HEADINGS

_SHORT_LINE = 40


def gaps_between_items(hit: Hit, candidate: Candidate) -> float:
    return min(5.0, _spacing(hit.cell)) if hit.cell.members else 0.0


def runs_past_its_label(hit: Hit, candidate: Candidate) -> float:
    return bool(hit.cell.members) and _crosses_labels(hit.cell, candidate.target)


def with_trimmings(hit: Hit, candidate: Candidate) -> float:
    """The share of a long text's two ends that are short lines of another kind, such as a date."""
    cell = hit.cell
    if candidate.target.prop.type != "longtext" or cell.end - cell.start < 2:
        return 0.0
    texts = cell.scope.layout.texts[cell.start : cell.end]
    body = max(texts, key=lambda text: len(text.text)).parent
    edges = (text for text in (texts[0], texts[-1]) if len(text.text) < _SHORT_LINE)
    return (
        sum(text.parent.role != body.role and body not in text.parent.lineage() for text in edges)
        / 2
    )


def cut_short(hit: Hit, candidate: Candidate) -> float:
    """Whether the cell is only a part of a longer list."""
    cell = hit.cell
    if cell.element is None or cell.find.part:
        return 0.0
    if not candidate.target.prop.many:
        is_plain = candidate.target.prop.type == "text" and not hit.reads[0].reading.score
        return float(is_plain and _is_first_row(cell))
    whole = candidate.study.slots.lists_around.get((cell.scope, cell.start), ())
    if not cell.find.take:  # a list of the boxes around its items is another list
        item = (cell.members or [cell])[0]
        whole = [c for c in whole if any(m.end == item.end for m in c.members)]
    longer = (
        c for c in whole if c.end > cell.end + (cell.find.take is not None) or c.start < cell.start
    )
    return float(any(_is_one_list(other, candidate.target) for other in longer))


def breaks_up_rows(hit: Hit, candidate: Candidate) -> float:
    """The share of the cell's items that only continue a row, or that head a group."""
    cell, texts = hit.cell, hit.cell.scope.layout.texts
    if not candidate.target.prop.many or cell.element is None or cell.find.take == "links":
        return 0.0
    if len(cell.members) > 1:
        starts = [member.start for member in cell.members] if _is_a_grid(cell) else []
    else:
        starts = [at for at in range(cell.start, cell.end) if texts[at].gap == BREAK]
    if len(starts) < 4:
        return 0.0
    rows = len({_row_of(texts[at], cell) for at in starts})
    heads = sum(
        bool(texts[at].parent.flags & (BOLD | HEADING))
        for at, after in pairwise(starts)
        if after == at + 1
    )
    return 1 - (rows - heads * (heads < len(starts) - 1)) / len(starts)


def _row_of(text: Text, cell: Cell) -> Element | Text:
    inside = (e for e in text.parent.lineage() if e.size < cell.end - cell.start)
    return next((e for e in inside if e.tag in ("tr", "li")), text)


def _is_first_row(cell: Cell) -> bool:
    """Whether the cell ends within the table or list that its label is the heading of."""
    if cell.label is None or cell.label.role.partition(".")[0] not in HEADINGS or not cell.holder:
        return False
    box = next((e for e in cell.holder.lineage() if e.tag in ("table", "ul", "ol")), None)
    return box is not None and box.start == cell.start and cell.end < box.end


def _is_one_list(cell: Cell, target: Target) -> bool:
    if _spacing(cell) > 2 or _crosses_labels(cell, target) or _is_a_grid(cell):
        return False
    return target.hit(cell) is not None


def _is_a_grid(cell: Cell) -> bool:
    """Whether its items are the cells of several rows and columns of a table."""
    rows = {m.element.parent for m in cell.members if m.element and m.element.tag == "td"}
    return 1 < len(rows) < len(cell.members)


def _spacing(cell: Cell) -> float:
    """How many other text nodes there are between a list's items."""
    inside = sum(member.end - member.start for member in cell.members)
    return (cell.end - cell.start - inside) / max(1, len(cell.members) - 1)


def _crosses_labels(cell: Cell, target: Target) -> bool:
    """Whether a list runs on under further labels of the same rank: Director, Writers, Stars."""
    labels = [m.label for m in cell.members if m.label and m.label.firmness > 0.75]
    own = {label.role for label in labels if label_match(label, target) > 0.5}
    return any(label.role in own and not label_match(label, target) for label in labels)


FEATURES = (
    gaps_between_items,
    runs_past_its_label,
    with_trimmings,
    cut_short,
    breaks_up_rows,
)
