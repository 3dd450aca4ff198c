"""Reaching a guest's name, which has neither link nor markup but stands where a member's does."""

from collections.abc import Mapping
from dataclasses import replace

from gleanery.learning.assignment import Choice
from gleanery.learning.entry_selectors import selectors_within
from gleanery.learning.layout import Element
from gleanery.learning.scopes import Scope
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field
from gleanery.wrappers.nodes import first_in


def with_guests(author: Field, choice: Choice) -> Field:
    """The field with further finds: the box around a member's link, and the line that has it."""
    boxes = {
        cell.scope: [e for e in cell.scope.lineage(cell.element) if e.size == cell.element.size][-1]
        for cell in (hit.cell for hit in choice.chosen[0].hits)
        if cell.element and cell.find == Find()
    }
    finds = list(author.finds)
    if select := _selector(boxes):
        finds.append(Find(select=select))
    if in_line := _in_line(boxes):
        finds.append(in_line)
    return replace(author, finds=tuple(dict.fromkeys(finds)))


def _in_line(names: Mapping[Scope, Element]) -> Find | None:
    """With no box, the name is part of the line's own text: `Added by passerby`."""
    lines = {
        post: box.parent for post, box in names.items() if box.parent and box not in post.roots
    }
    if not lines:
        return None
    post, line = next(iter(lines.items()))
    name, texts = names[post], post.layout.texts
    if name.end < line.end and texts[name.end].parent is line:
        return None  # what follows would be taken for part of the name
    before = [text for text in texts[line.start : name.start] if text.parent is line]
    prefix = before[-1].text if before and before[-1] is texts[name.start - 1] else None
    index = len(before) + (prefix is None)
    if select := _selector(lines):
        return Find(select=select, take="own", index=index if index > 1 else None, prefix=prefix)
    return None


def _selector(boxes: Mapping[Scope, Element]) -> str | None:
    for post, box in list(boxes.items())[:1]:
        for css, _ in selectors_within(post, post.lineage(box)):
            if all(first_in(scope.nodes, css) == found.node for scope, found in boxes.items()):
                return css
    return None
