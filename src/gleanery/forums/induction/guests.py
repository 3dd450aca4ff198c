"""Reaching a guest's name, which has neither link nor markup but stands where a member's does."""

from collections.abc import Mapping
from dataclasses import replace

from gleanery.forums.features import a_date, many_words, no_name
from gleanery.learning.cells import Kind
from gleanery.learning.page import Element, Scope
from gleanery.learning.selectors import selectors_within
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Hit
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field
from gleanery.wrappers.page import first_in


def add_guests(choice: Choice, study: Study) -> None:
    """Give the posts that lack a writer the text that stands where the members' names do."""
    names = {scope: hit for scope, hit in choice.hits.items() if _may_be_a_name(hit, choice)}
    if 2 * len(names) > len(choice.hits):  # with no link of theirs, the next one took its place
        choice.hits, choice.empty = names, set(study.scopes) - names.keys()
    places = {hit.cell.start - scope.start for scope, hit in choice.hits.items()}
    for scope in study.scopes if len(places) == 1 else ():
        cells = (c for c in study.cells[scope] if c.kind is Kind.TEXT and c.end == c.start + 1)
        there = (c for c in cells if c.start - scope.start in places and not c.find.label)
        if hit := next(filter(None, map(choice.target.hit, there)), None):
            if _may_be_a_name(hit, choice):
                choice.hits.setdefault(scope, hit)
                choice.empty.discard(scope)


def _may_be_a_name(hit: Hit, choice: Choice) -> bool:
    alone = Candidate(choice.chosen[0].study, choice.target, (hit.cell,), [hit])
    return all(flaw(alone) < 1 for flaw in (no_name, a_date, many_words))


def with_guests(author: Field, choice: Choice) -> Field:
    """The field with further finds: the box around a member's link, and the line that has it."""
    boxes = {
        cell.scope: [e for e in cell.scope.lineage(cell.element) if e.size == cell.element.size][-1]
        for cell in (hit.cell for hit in choice.chosen[0].hits if hit in choice.hits.values())
        if cell.element and cell.find == Find()
    }
    finds = list(author.finds)
    if select := _selector(boxes):
        finds.append(Find(select=select))
    if in_line := _in_line(boxes):
        finds.append(in_line)
    return replace(author, finds=tuple(dict.fromkeys(finds)))


def _in_line(names: Mapping[Scope, Element]) -> Find | None:
    """The find for a name that has no box and is part of a line's own text: `Added by passerby`."""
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
