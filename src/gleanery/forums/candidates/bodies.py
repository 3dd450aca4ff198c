"""The boxes that may be a post's text, and the parts of such a box."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gleanery.forums.candidates.signals import PostSignals, is_named, names_of
from gleanery.learning.cells import Cell, Kind, Slot
from gleanery.learning.page import LINK, Element, Scope
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Target
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import text_of

USUALLY = 0.7  # of the posts
_LEAST_SHARE = 0.1
_A_LABEL = range(3, 60)  # characters; in a short thread every post may quote one sentence
_WHOLE = Find()


@dataclass(eq=False, kw_only=True)
class BodyStudy(Study):
    signs: PostSignals

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        """A cell for every box, even around one paragraph, as in other posts it holds several."""
        return {scope: list(self._boxes(scope)) for scope in self.scopes}

    def _boxes(self, scope: Scope) -> Iterator[Cell]:
        for element in scope.elements:
            if element.size and not element.flags & LINK and element.end <= scope.end:
                # Joining each box's text would take most of the time, and no feature reads it.
                text = f"texts {element.start} to {element.end}"
                yield Cell(
                    scope, Kind.LONG_TEXT, [text], _WHOLE, element, element.start, element.end
                )

    def share(self, cell: Cell) -> float:
        whole = self.signs.prose(cell.scope.start, cell.scope.end)
        return self.signs.prose(cell.start, cell.end) / whole if whole else 0.0

    def template_texts(self, element: Element) -> int:
        """How many of its text nodes stand in most posts."""
        enough = max(2, USUALLY * len(self.scopes))
        texts = self.signs.layout.texts[element.start : element.end]
        labels = (t.text for t in texts if len(t.text) in _A_LABEL and t.text.strip("_-"))
        return sum(self.scopes_with[label] >= enough for label in labels)

    def slots_for(self, target: Target) -> list[Slot]:
        return [slot for slot in self.slots.single if self._is_worth_reading(slot, target)]

    def _is_worth_reading(self, slot: Slot, target: Target) -> bool:
        return sum(map(self.share, slot)) >= _LEAST_SHARE * len(self.scopes)


def boxes_of(candidate: Candidate) -> list[Element]:
    return [hit.cell.element for hit in candidate.hits if hit.cell.element]


def read_in_full(choice: Choice) -> None:
    """Give the chosen boxes their texts."""
    for scope, hit in list(choice.hits.items()):
        assert hit.cell.element is not None
        hit.cell.texts = [text_of(hit.cell.element.node)]
        choice.hits[scope] = choice.target.hit(hit.cell) or hit


def parts_of(box: Element) -> list[Element]:
    """The children of a box, looking through any boxes that only wrap them."""
    while len(shown := [child for child in box.children if child.size]) == 1:
        if shown[0].size < box.size:
            break
        box = shown[0]
    return shown


def is_trimming(element: Element) -> bool:
    names = names_of(element)
    is_marked = is_named("signature", names) or is_named("trimming", names)
    return is_marked and not is_quote(element)


def is_quote(element: Element) -> bool:
    return element.tag == "blockquote" or is_named("quote", names_of(element))
