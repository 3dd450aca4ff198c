"""The value that follows a label, in each extent that a find can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import (
    BLOCKS,
    BREAK,
    COLONS,
    HEADINGS,
    UNSEEN,
    enclosing,
    has_content,
    is_crossed_out,
    is_note,
    join,
    lineage,
    pieces,
    text_of,
    tidy,
)

_MAX_STEPS = 1500  # nodes after a label; a value or a section that is longer is cut there
_LINK_DEPTH = 3
_TIP_DEPTH = 4
_LABEL_TAGS = ("dt", "th")


@dataclass(slots=True)
class Step:
    """A text node after the label."""

    node: LexborNode
    text: str
    climbed: int
    """How many of the label's ancestors were left to get here."""
    branch: int
    """Counts the siblings of the label and of its ancestors that were entered; negative if this
    one is a block."""
    new_line: bool
    past_empty: bool = False
    """An empty block stood beside the label, and the way here led out of their common box."""


def value_after(label: LexborNode, rest: str, find: Find) -> tuple[list[str], str]:
    """The value's texts and context, given the label's text node and the `rest` of that node."""
    take, steps = find.take, following(label)
    if take == "opposite":
        return _opposite(label), ""
    if find.keep == "current":
        steps = (step for step in steps if not is_crossed_out(step.node.parent))
    if find.without:
        steps = (step for step in steps if not _is_within(step.node, find.without))
    if rest:
        first = Step(label, rest + " ", 0, 0, False)
    else:
        for first in steps:
            if has_content(first.text) and not _is_note_to(label, first):
                break
        else:
            return [], ""
        if _is_elsewhere(first, label, find.reach):
            return [], ""
    if take in (None, "next") or (
        rest and not (label.text_content or "").rstrip().endswith(rest[-3:])
    ):
        context = tidy(first.node.text_content or "")
        return [rest or context], context
    if take == "chapter":
        return _chapter(label), ""
    extent = [first, *_extent(first, steps, lines=take != "line")]
    if take == "links":
        texts = [tidy(step.text) for step in extent if _is_link(step.node)]
        return list(filter(has_content, texts)), ""
    return [join(p for s in extent for p in (BREAK if s.new_line else "", s.text) if p)], ""


def _is_note_to(label: LexborNode, step: Step) -> bool:
    return not step.new_line and is_note(step.text) and heads_a_row(label)


def heads_a_row(label: LexborNode) -> bool:
    """Whether the text has a cell to itself, so that a note after it, `(kg)`, is no value."""
    cell = enclosing(label.parent, BLOCKS)
    if cell is None or (label.text_content or "").rstrip().endswith(COLONS):
        return False
    return cell.tag in _LABEL_TAGS or (cell.tag == "td" and cell.next is not None)


def _opposite(label: LexborNode) -> list[str]:
    """Where a box of labels stands beside a box of as many values, the label's own."""
    own, box = tidy(label.text_content or ""), label.parent
    while box is not None and len(labels := text_of(box).split(BREAK)) < 2:
        box = box.parent
    other = box.next if box is not None else None
    while other is not None and not other.is_element_node:
        other = other.next
    if box is None or other is None or own not in labels:
        return []
    rows, values = _rows_of(box), _rows_of(other)
    is_paired = len(rows) == len(values) and own in rows
    return [value] if is_paired and (value := values[rows.index(own)]) else []


def _rows_of(box: LexborNode) -> list[str]:
    """Its blocks, the empty ones too; or if it has none, its lines."""
    blocks = [child for child in box.iter() if child.tag in BLOCKS and child.tag != "br"]
    return [text_of(block) for block in blocks] if blocks[1:] else text_of(box).split(BREAK)


def _chapter(label: LexborNode) -> list[str]:
    """The text of what follows the label's heading, up to the next heading of its rank or above."""
    heading = enclosing(label.parent, BLOCKS)
    if heading is None or heading.tag not in HEADINGS:
        return []
    ends = ",".join((*HEADINGS[: HEADINGS.index(heading.tag) + 1], "footer", "nav"))
    nodes, node = [], heading.next
    while node is not None and not (node.is_element_node and node.css_first(ends)):
        nodes.append(node)
        node = node.next
    forms = {form for node in nodes if node.is_element_node for form in node.css("form")}
    return [text] if (text := join(pieces(nodes, forms))) else []


def _is_elsewhere(step: Step, label: LexborNode, reach: int | None) -> bool:
    """Whether the text is too far off, or is the next label, and so is not the label's value."""
    if step.past_empty or (reach is not None and step.climbed > reach):
        return True
    if step.text.rstrip().endswith(COLONS):
        return True
    holder = step.node.parent
    if holder is None or holder.tag not in _LABEL_TAGS:
        return False
    return label.parent is not None and label.parent.tag == holder.tag


def _extent(first: Step, steps: Iterator[Step], *, lines: bool) -> Iterator[Step]:
    """The rest of a value: to the end of its line, or of the block that it starts in."""
    boxed = first.branch < 0  # the value has a block of its own, as in `<dd>`
    for step in steps:
        if step.climbed > first.climbed or (step.new_line and not lines):
            return
        if step.branch != first.branch if boxed else _starts_label(step):
            return
        yield step


def _starts_label(step: Step) -> bool:
    text = step.text.strip()
    return text.endswith(COLONS) or step.branch < 0 or (step.new_line and ": " in text[:30])


def _is_within(text: LexborNode, select: str) -> bool:
    boxes = (box for box in islice(lineage(text.parent), _TIP_DEPTH) if box.is_element_node)
    return any((first := box.css_first(select)) and first.mem_id == box.mem_id for box in boxes)


def _is_link(text: LexborNode) -> bool:
    return any(box.tag == "a" for box in islice(lineage(text.parent), _LINK_DEPTH))


def following(node: LexborNode) -> Iterator[Step]:
    """The text nodes after `node`, in page order."""
    depth = climbed = count = branch = 0
    new_line, descend, past_empty, space = False, False, False, ""
    for _ in range(_MAX_STEPS):
        if descend and (child := node.first_child) is not None:
            node, depth = child, depth + 1
        else:
            while (sibling := node.next) is None:
                if (parent := node.parent) is None:
                    return
                node = parent
                new_line = new_line or node.tag in BLOCKS
                past_empty = past_empty or (not depth and branch < 0)
                climbed, depth = (climbed, depth - 1) if depth else (climbed + 1, 0)
            node = sibling
        tag = node.tag
        if depth == 0 and not node.is_empty_text_node:
            count += 1
            branch = -count if tag in BLOCKS and tag != "br" else count
        descend = tag not in UNSEEN
        if tag != "-text":
            new_line = new_line or tag in BLOCKS
        elif (text := node.text_content or "").strip():
            yield Step(node, space + text.replace("\n", " "), climbed, branch, new_line, past_empty)
            new_line, space = False, ""
        else:
            space = " "
