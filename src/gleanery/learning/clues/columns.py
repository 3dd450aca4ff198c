"""Clues in how a slot differs from page to page, and from its like on one page."""

from itertools import pairwise, takewhile
from math import log2

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.clues.labels import label_match
from gleanery.learning.layout import BOLD, CONTROL, HEADING, LINK, Element, Text
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.text import BREAK, HEADINGS

_LINES = 10  # text nodes to each side


def missing(candidate: Candidate) -> float:
    """The slot is absent from some of the samples."""
    return 1 - candidate.size / len(candidate.study.scopes)


def unreadable(candidate: Candidate) -> float:
    """Some of the slot's texts cannot be the property."""
    return 1 - len(candidate.hits) / candidate.size


def constant(candidate: Candidate) -> float:
    """The value is the same everywhere, as the template's own text is.

    A sample can be all of one brand or one team, so a label with a colon half excuses it.
    """
    hits = candidate.hits
    if len(hits) < 2 or len({repr(hit.values) for hit in hits}) > 1:
        scopes_with, count = candidate.study.scopes_with, len(candidate.study.scopes)
        everywhere = sum(scopes_with[hit.cell.texts[0]] == count for hit in hits) / len(hits)
        return 0.6 * everywhere if count > 2 else 0.0
    label = hits[0].cell.label
    is_stated = label and label.firmness == 1 and label_match(label, candidate.target) > 0.8
    is_subject = candidate.findings.get("in the title", 0) > 0.3 and not hits[0].cell.is_aside
    if hits[0].cell.keys or _is_a_state(hits[0], candidate):
        return 0.2  # the site means it, even if it is always the same
    first = hits[0].cell
    alike = first.members or candidate.study.slots.peers.get(first, ())
    is_menu = first.flags & LINK and len(alike) > 2 and label_match(label, candidate.target) < 0.5
    most = 0.5 if is_stated or is_subject else 2.0 if is_menu else 1.0
    return min(1.0, 0.3 + 0.15 * len(hits)) * most


def _is_a_state(hit: Hit, candidate: Candidate) -> bool:
    """A yes, a no or a word of the vocabulary, alone and in no menu: `In stock`."""
    cell, read = hit.cell, hit.reads[0]
    if cell.is_aside or cell.flags & (LINK | CONTROL):
        return False
    return candidate.target.is_one_of_few(hit) and read.span == read.text


@each
def among_rivals(hit: Hit, candidate: Candidate) -> float:
    """The same place, under the same label, holds such values for several other things."""
    cell, target = hit.cell, candidate.target
    if cell.members:
        if _crosses_labels(cell, target):
            return 1.0
        return min(1.0, max(0.0, _spacing(cell) - 1.5) / 2)
    if cell.element is None:
        return 0.0 if target.prop.many else min(1.0, log2(len(set(cell.texts))) / 3)
    if cell.find.column and cell.scope.is_page:
        return min(1.0, log2(_rows_like(cell.element)) / 2)
    if cell.kind is Kind.DATA and not target.prop.many and _is_one_of_a_row(cell):
        return 2.0
    score = hit.reads[0].reading.score
    values, heading = {repr(hit.values)}, _heading(cell, candidate)
    lines = _other_lines(cell, candidate.study) if cell.find.take == "own" and score >= 0.5 else []
    for peer in (*candidate.study.slots.peers.get(cell, ())[:12], *lines):
        if _heading(peer, candidate) == heading and (other := target.hit(peer)):
            if other.reads[0].reading.score >= 0.7 * score:
                values.add(repr(other.values))
    return min(1.0, log2(len(values)) / 2)


def _other_lines(cell: Cell, study: Study) -> list[Cell]:
    """Old pages list things as bare lines of one box, with only `<br>` between them."""
    near = range(max(0, cell.start - _LINES), cell.start + _LINES)
    others = (other for at in near for other in study.starting_at(cell.scope, at))
    return [
        o for o in others if o.element is cell.element and o.find.take == "own" and not o.find.part
    ]


def _rows_like(cell: Element) -> int:
    """How many rows of values, from the cell's own on, stand under the same headers."""
    row = cell.parent
    rows = row.parent.children[row.parent.children.index(row) :] if row and row.parent else []
    return max(1, sum(1 for _ in takewhile(lambda r: _opening(r) == _opening(rows[0]), rows[:8])))


def _opening(row: Element) -> tuple[int, str]:
    first = row.children[0].children[:1] if row.children else []
    return len(row.children), first[0].tag if first else ""


def _is_one_of_a_row(cell: Cell) -> bool:
    """Whether its siblings have other values in the same attribute, as stars to click on do."""
    name, parent = cell.find.attribute or "", cell.element.parent if cell.element else None
    siblings = parent.children[:12] if parent and name.startswith("data-") else ()
    return len({sibling.attributes.get(name) for sibling in siblings} - {None}) > 2


def _crosses_labels(cell: Cell, target: Target) -> bool:
    """Whether a list runs on under further labels of the same rank: Director, Writers, Stars."""
    labels = [m.label for m in cell.members if m.label and m.label.firmness > 0.75]
    own = {label.role for label in labels if label_match(label, target) > 0.5}
    return any(label.role in own and not label_match(label, target) for label in labels)


def _heading(cell: Cell, candidate: Candidate) -> str | None:
    """The label that tells the cell from its peers, as in a table of specifications.

    The name over the price of a related item looks like one too, but differs from page to page.
    """
    label, study = cell.label, candidate.study
    if cell.caption is not None and (label is None or label.firmness < 0.8):
        return cell.caption.text
    if label is None or not (label.firmness >= 0.8 or cell.find.label):
        return None
    is_fixed = len(study.scopes) == 1 or study.scopes_labelled[label.text] > 1
    return label.text if label.firmness == 1 or is_fixed else None


@each
def cut_short(hit: Hit, candidate: Candidate) -> float:
    """It is a part of a list that goes on."""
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


@each
def breaks_up_rows(hit: Hit, candidate: Candidate) -> float:
    """Some of its items only go on with a row of a table or a list, or head a group."""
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
    """Whether it stops within the table or list that its label is the heading of."""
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
