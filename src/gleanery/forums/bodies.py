"""Learning where a post's text is: the box with its own words, and none of the template's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gleanery.forums.knowledge import says
from gleanery.forums.signs import Signs, is_named, is_personal, names_of
from gleanery.learning.assignment import Choice
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.layout import HEADING, HIDDEN, LINK, Element
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate, Clue, Rubric, each
from gleanery.learning.slots import Slot
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.finds import Find
from gleanery.wrappers.text import text_of

USUALLY = 0.7  # of the posts
_LEAST_SHARE = 0.1
_A_LABEL = range(3, 60)  # characters; in a short thread every post may quote one sentence
_WHOLE = Find()
_STAND_IN = "text"  # no clue reads a box, and joining the text of each would take most of the time


@dataclass(eq=False, kw_only=True)
class BodyStudy(Study):
    signs: Signs

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        """Every box, even around a single paragraph: in other posts it holds several."""
        return {scope: list(self._boxes(scope)) for scope in self.scopes}

    def _boxes(self, scope: Scope) -> Iterator[Cell]:
        for element in scope.elements:
            if element.size and not element.flags & LINK and element.end <= scope.end:
                text = _STAND_IN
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


def _study(candidate: Candidate) -> BodyStudy:
    assert isinstance(candidate.study, BodyStudy)
    return candidate.study


def _boxes(candidate: Candidate) -> list[Element]:
    return [hit.cell.element for hit in candidate.hits if hit.cell.element]


def _usually(flags: Sequence[bool]) -> float:
    """Nothing for a third of the posts, as many as quote others; in full for nine in ten."""
    return min(1.0, max(0.0, (sum(flags) / len(flags) - 0.35) / 0.55))


def _is_worth_reading(slot: Slot, target: Target, study: Study) -> bool:
    assert isinstance(study, BodyStudy)
    return sum(map(study.share, slot)) >= _LEAST_SHARE * len(study.scopes)


def holds_the_words(candidate: Candidate) -> float:
    """It has most of what is written in this post and in no other."""
    study = _study(candidate)
    cells = [hit.cell for hit in candidate.hits]
    inside = sum(study.signs.prose(cell.start, cell.end) for cell in cells)
    pooled = inside / sum(study.signs.prose(scope.start, scope.end) for scope in study.scopes)
    return (pooled + sum(map(study.share, cells)) / len(study.scopes)) / 2


def holds_the_date(candidate: Candidate) -> float:
    return _usually([_study(candidate).signs.has_date(box, box) for box in _boxes(candidate)])


def holds_the_author(candidate: Candidate) -> float:
    layout = _study(candidate).signs.layout
    return _usually([any(map(is_personal, layout.descendants(b)[1:])) for b in _boxes(candidate)])


def is_the_whole_post(candidate: Candidate) -> float:
    """It is the post's own box, and the words are not loose in it."""
    signs, boxes = _study(candidate).signs, _boxes(candidate)
    is_root = [boxes[0]] == list(candidate.hits[0].cell.scope.roots)
    texts = signs.layout.texts
    loose = (at for box in boxes for at in range(box.start, box.end) if texts[at].parent is box)
    return float(is_root and not any(signs.is_prose[at] for at in loose))


def holds_side_notes(candidate: Candidate) -> float:
    """A lone post has no others to show that `Posts:` is the template's."""
    texts = _study(candidate).signs.layout.texts
    inside = (texts[box.start : box.end] for box in _boxes(candidate))
    return _usually([any(says("side_note", t.text) for t in found) for found in inside])


def holds_template_text(candidate: Candidate) -> float:
    return _usually([_study(candidate).template_texts(box) > 0 for box in _boxes(candidate)])


def holds_trimmings(candidate: Candidate) -> float:
    """Some posts have a signature, a heading or a row of buttons in it."""
    signs, boxes = _study(candidate).signs, _boxes(candidate)
    found = sum(
        any(map(is_trimming, parts_of(box))) or signs.holds_a_signature(box) for box in boxes
    )
    return min(1.0, 2 * found / len(boxes))


def starts_with_the_title(candidate: Candidate) -> float:
    """Many engines print a subject over the first post only."""
    signs = _study(candidate).signs
    return float(any(signs.is_title(signs.layout.texts[b.start].text) for b in _boxes(candidate)))


def parted_from_a_quote(candidate: Candidate) -> float:
    """A quote stands beside it, so it is only what the writer went on to say."""
    signs = _study(candidate).signs
    inner = [
        hit.cell.element for hit in candidate.hits if hit.cell.element not in hit.cell.scope.roots
    ]
    return float(
        any(
            signs.has_words(part) and is_quote(part)
            for box in inner
            if box and box.parent and box.parent.size > box.size
            for part in signs.layout.descendants(box.parent)[1:]
            if part.end <= box.start or part.start >= box.end
        )
    )


@each
def within_a_quote(hit: Hit, candidate: Candidate) -> float:
    around = hit.cell.scope.lineage(hit.cell.element) if hit.cell.element else []
    return float(any(is_named("quote", names_of(element)) for element in around))


def wraps_the_text(candidate: Candidate) -> float:
    """Every post has in it one box of the same kind with most of the words: that is the text."""
    signs, boxes = _study(candidate).signs, _boxes(candidate)
    words, counts = Counter[str](), Counter[str]()
    for part in (part for box in boxes for part in parts_of(box)):
        if part.tag != "p" and not is_quote(part) and is_named("body", names_of(part)):
            words[part.role] += round(signs.prose(part.start, part.end))
            counts[part.role] += 1
    whole = sum(signs.prose(box.start, box.end) for box in boxes)
    return float(any(counts[role] == len(boxes) and 2 * words[role] > whole for role in words))


@each
def named_body(hit: Hit, candidate: Candidate) -> float:
    names = names_of(hit.cell.element) if hit.cell.element else ""
    return is_named("body", names) - 2.0 * is_named("signature", names)


@each
def one_paragraph(hit: Hit, candidate: Candidate) -> float:
    """It is a piece of running text, and not the box that the text is put in."""
    box = hit.cell.element
    if box is None or box.parent is None or ("id" in box.attributes and not box.flags & HEADING):
        return 0.0
    if box.flags & HEADING:
        return 1.0
    if box.classes or box.tag in ("div", "td", "dd", "article", "section"):
        return 0.0
    return 1.0 if box.tag == "p" else 0.5


def cuts_the_text(candidate: Candidate) -> float:
    """In some post the words go on in a like box beside it, and would be lost."""
    signs = _study(candidate).signs
    return float(
        any(
            other.role == box.role and other is not box and signs.has_words(other)
            for box in _boxes(candidate)
            for other in (box.parent.children if box.parent else ())
            if box.depth > candidate.hits[0].cell.scope.roots[0].depth
        )
    )


@each
def out_of_sight(hit: Hit, candidate: Candidate) -> float:
    return float(bool(hit.cell.flags & HIDDEN))


def depth(candidate: Candidate) -> float:
    """Of two boxes with the same text, the inner is less likely to hold more in another post."""
    return min(1.0, (_boxes(candidate)[0].depth - candidate.hits[0].cell.scope.roots[0].depth) / 12)


BODY = Rubric(
    leads=[Clue("holds the words", 8.0, holds_the_words)],
    checks=[
        Clue("named in markup", 0.6, named_body),
        Clue("innermost", 0.6, depth),
        Clue("holds the date", -2.0, holds_the_date),
        Clue("holds the author", -2.0, holds_the_author),
        Clue("the whole post", -1.0, is_the_whole_post),
        Clue("holds side notes", -2.0, holds_side_notes),
        Clue("holds template text", -1.5, holds_template_text),
        Clue("holds trimmings", -1.5, holds_trimmings),
        Clue("wraps the text", -1.5, wraps_the_text),
        Clue("starts with the title", -1.0, starts_with_the_title),
        Clue("parted from a quote", -1.0, parted_from_a_quote),
        Clue("within a quote", -3.0, within_a_quote),
        Clue("cuts the text", -1.0, cuts_the_text),
        Clue("one paragraph", -1.5, one_paragraph),
        Clue("out of sight", -2.0, out_of_sight),
    ],
    floor=0.5,
    is_worth_reading=_is_worth_reading,
)


def settle_the_rest(choice: Choice, study: BodyStudy) -> None:
    """For the posts that lack the usual box in the usual place.

    A box with a name in it too is an advert's. The usual kind in another place is the text, as
    where the opening post has a frame of its own.
    """
    for candidate in choice.chosen[1:]:
        if "holds the author" in candidate.findings or "holds the date" in candidate.findings:
            choice.hits = {s: hit for s, hit in choice.hits.items() if hit not in candidate.hits}
    roles = (
        {box.role for box in _boxes(choice.chosen[0]) if "." in box.role} if choice.chosen else ()
    )
    for scope in (scope for scope in study.scopes if scope not in choice.hits):
        like = (c for c in study.cells[scope] if c.element and c.element.role in roles)
        if hit := next(filter(None, map(choice.target.hit, like)), None):
            choice.hits[scope] = hit


def read_in_full(choice: Choice) -> None:
    """Give the chosen boxes their texts."""
    for scope, hit in list(choice.hits.items()):
        assert hit.cell.element is not None
        hit.cell.texts = [text_of(hit.cell.element.node)]
        choice.hits[scope] = choice.target.hit(hit.cell) or hit


def parts_of(box: Element) -> list[Element]:
    """Its children, below any boxes that only wrap them."""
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
