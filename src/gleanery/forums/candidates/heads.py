"""The places around a post's text, where its author, date and numbers may be."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gleanery.forums.candidates.signals import PostSignals, is_named, names_of
from gleanery.learning.cells import Cell, Kind, Slot, declared_cells, visible_cells
from gleanery.learning.page import Element, Scope
from gleanery.learning.study import Study
from gleanery.learning.targets import Target
from gleanery.wrappers.finds import Find

HEAD_FIELDS = ("author", "date", "author_rank", "author_posts", "link", "position")
DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"[#№]? ?\d{1,6}\.?")
_LONGEST = {"author": 40, "author_rank": 40, "author_posts": 60, "date": 120, "position": 8}
_A_NAME = 3  # text nodes, with a badge or a status


@dataclass(eq=False, kw_only=True)
class HeadStudy(Study):
    signs: PostSignals
    written: Mapping[Scope, set[int]]
    """The text nodes of each post's own text, whose names and dates are other posts'."""

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        lexicons = [target.lexicon for target in self.targets]
        return {
            scope: [
                cell
                for cell in (
                    *visible_cells(scope, lexicons, long=False),
                    *declared_cells(scope, lexicons, links=True),
                    *_further_cells(scope),
                )
                if cell.end <= scope.end and not self._is_written(cell)
            ]
            for scope in self.scopes
        }

    def _is_written(self, cell: Cell) -> bool:
        written = self.written[cell.scope]
        if cell.start < cell.end:
            return cell.start in written or cell.end - 1 in written
        # An icon in a quote's heading leads to the post that is quoted.
        return cell.start in written and cell.start - 1 in written

    def slots_for(self, target: Target) -> list[Slot]:
        return [slot for slot in self.slots.single if self._is_worth_reading(slot, target)]

    def _is_worth_reading(self, slot: Slot, target: Target) -> bool:
        name, cell = target.prop.name, slot[0]
        if name == "link":
            return cell.kind is Kind.LINK and DIGIT.search(cell.texts[0]) is not None
        text = cell.texts[0]
        if len(text) > _LONGEST[name] or cell.find.take in ("block", "links"):
            return False
        if name == "position":
            return cell.kind is Kind.TEXT and _NUMBER.fullmatch(text) is not None
        if name == "author_posts":
            return DIGIT.search(text) is not None
        if name == "date":
            ends = slot[0], slot[-1]
            return any(
                DIGIT.search(c.texts[0]) or any(self.signs.is_date[c.start : c.end]) for c in ends
            )
        if name == "author_rank" and (cell.kind is Kind.DATA or cell.end - cell.start > 1):
            return False
        return cell.kind is not Kind.LINK and "\n" not in text and cell.end - cell.start <= _A_NAME


def _further_cells(scope: Scope) -> list[Cell]:
    """The cells that the learner leaves out: links within the page, and boxes around a name.

    Guests and staff fill such a box otherwise than members do.
    """
    boxes = [
        Cell(scope, Kind.TEXT, [scope.layout.texts[e.start].text], Find(), e, e.start, e.end)
        for e in scope.elements
        if is_around_a_name(e)
    ]
    return boxes + [
        Cell(scope, Kind.LINK, [target], Find(attribute="href"), e, e.start, e.end)
        for e in scope.elements
        if e.tag == "a" and (target := e.attributes.get("href") or "").startswith("#")
    ]


def is_around_a_name(element: Element) -> bool:
    inner = [child for child in element.children if child.size] if element.size == 1 else []
    return bool(inner) and (inner[0].tag == "a" or is_named("author", names_of(element)))
