"""Features of a box as the post's text: it has the post's own words, and none of the template's."""

from collections import Counter
from collections.abc import Sequence

from gleanery.forums.candidates import (
    BodyStudy,
    boxes_of,
    is_named,
    is_personal,
    is_quote,
    is_trimming,
    names_of,
    parts_of,
)
from gleanery.forums.features.common import Features, out_of_sight
from gleanery.forums.knowledge import says
from gleanery.learning.features import each
from gleanery.learning.page import HEADING, Element
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit


def _study(candidate: Candidate) -> BodyStudy:
    assert isinstance(candidate.study, BodyStudy)
    return candidate.study


def _usually(flags: Sequence[bool]) -> float:
    """How usual a thing is among the posts, from 0 for a third of them to 1 for nine in ten.

    A third is as many as quote other posts.
    """
    return min(1.0, max(0.0, (sum(flags) / len(flags) - 0.35) / 0.55))


def holds_the_words(candidate: Candidate) -> float:
    """The box's share of the words that are written in its post and in no other."""
    study = _study(candidate)
    cells = [hit.cell for hit in candidate.hits]
    inside = sum(study.signs.prose(cell.start, cell.end) for cell in cells)
    pooled = inside / sum(study.signs.prose(scope.start, scope.end) for scope in study.scopes)
    return (pooled + sum(map(study.share, cells)) / len(study.scopes)) / 2


def holds_the_date(candidate: Candidate) -> float:
    return _usually([_study(candidate).signs.has_date(box, box) for box in boxes_of(candidate)])


def holds_the_author(candidate: Candidate) -> float:
    """How usual it is for the box to hold the writer's name, other than in a signature."""
    layout = _study(candidate).signs.layout
    inside = (layout.descendants(box)[1:] for box in boxes_of(candidate))
    return _usually([any(is_personal(e) and not _is_signature(e) for e in es) for es in inside])


def _is_signature(element: Element) -> bool:
    return is_named("signature", names_of(element))


def is_the_whole_post(candidate: Candidate) -> float:
    """Whether the box is the post's outermost one, with no words loose in it."""
    signs, boxes = _study(candidate).signs, boxes_of(candidate)
    is_root = [boxes[0]] == list(candidate.hits[0].cell.scope.roots)
    texts = signs.layout.texts
    loose = (at for box in boxes for at in range(box.start, box.end) if texts[at].parent is box)
    return float(is_root and not any(signs.is_prose[at] for at in loose))


def holds_side_notes(candidate: Candidate) -> float:
    """How usual it is for the box to hold a note such as `Posts:`.

    A lone post has no others to show that the note is the template's.
    """
    texts = _study(candidate).signs.layout.texts
    inside = (texts[box.start : box.end] for box in boxes_of(candidate))
    return _usually([any(says("side_note", t.text) for t in found) for found in inside])


def holds_template_text(candidate: Candidate) -> float:
    return _usually([_study(candidate).template_texts(box) > 0 for box in boxes_of(candidate)])


def holds_trimmings(candidate: Candidate) -> float:
    """How many of the posts have a signature, a heading or a row of buttons in the box."""
    signs, boxes = _study(candidate).signs, boxes_of(candidate)
    found = sum(
        any(map(is_trimming, parts_of(box))) or signs.holds_a_signature(box) for box in boxes
    )
    return min(1.0, 2 * found / len(boxes))


def starts_with_the_title(candidate: Candidate) -> float:
    """Whether the box starts with the thread's title in some post.

    Many engines print a subject over the first post only.
    """
    signs = _study(candidate).signs
    return float(any(signs.is_title(signs.layout.texts[b.start].text) for b in boxes_of(candidate)))


def parted_from_a_quote(candidate: Candidate) -> float:
    """Whether a quote stands beside the box, which then has only what the writer went on to say."""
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
    """Whether every post has an inner box of one kind with most of the words, which is the text."""
    signs, boxes = _study(candidate).signs, boxes_of(candidate)
    words, counts = Counter[str](), Counter[str]()
    for part in (part for box in boxes for part in parts_of(box)):
        if part.tag != "p" and not is_quote(part) and is_named("body", names_of(part)):
            words[part.role] += round(signs.prose(part.start, part.end))
            counts[part.role] += 1
    whole = sum(signs.prose(box.start, box.end) for box in boxes)
    return float(any(counts[role] == len(boxes) and 2 * words[role] > whole for role in words))


@each
def one_paragraph(hit: Hit, candidate: Candidate) -> float:
    """How much it is one piece of running text, and not the box that the text is put in."""
    box = hit.cell.element
    if box is None or box.parent is None or ("id" in box.attributes and not box.flags & HEADING):
        return 0.0
    if box.flags & HEADING:
        return 1.0
    if box.classes or box.tag in ("div", "td", "dd", "article", "section"):
        return 0.0
    return 1.0 if box.tag == "p" else 0.5


def cuts_the_text(candidate: Candidate) -> float:
    """Whether in some post the words go on in a like box beside it, and so would be lost."""
    signs = _study(candidate).signs
    return float(
        any(
            other.role == box.role and other is not box and signs.has_words(other)
            for box in boxes_of(candidate)
            for other in (box.parent.children if box.parent else ())
            if box.depth > candidate.hits[0].cell.scope.roots[0].depth
        )
    )


def depth(candidate: Candidate) -> float:
    """How deep the box lies in the post, from 0 to 1.

    Of two boxes with the same text, the inner is less likely to hold more in another post.
    """
    return min(
        1.0, (boxes_of(candidate)[0].depth - candidate.hits[0].cell.scope.roots[0].depth) / 12
    )


def holds_the_words_where_it_is(candidate: Candidate) -> float:
    """The box's share of the words in the posts that have it, even if that is only one."""
    return sum(_study(candidate).share(hit.cell) for hit in candidate.hits) / len(candidate.hits)


@each
def named_body(hit: Hit, candidate: Candidate) -> float:
    return is_named("body", names_of(hit.cell.element)) if hit.cell.element else 0.0


@each
def named_signature(hit: Hit, candidate: Candidate) -> float:
    return _is_signature(hit.cell.element) if hit.cell.element else 0.0


BODY = Features(
    rising=(holds_the_words, holds_the_words_where_it_is, named_body, depth),
    falling=(
        named_signature,
        holds_the_date,
        holds_the_author,
        is_the_whole_post,
        holds_side_notes,
        holds_template_text,
        holds_trimmings,
        wraps_the_text,
        starts_with_the_title,
        parted_from_a_quote,
        within_a_quote,
        cuts_the_text,
        one_paragraph,
        out_of_sight,
    ),
)
