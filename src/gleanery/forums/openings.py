"""Finding a post that stands alone: above the replies in its own markup, or with no reply."""

from collections.abc import Iterator

from gleanery.forums.signs import Signs, is_named, names_of
from gleanery.learning.entry_selectors import Matcher, entry_selectors
from gleanery.learning.layout import HEADING, Element
from gleanery.learning.regions import Region, region_at
from gleanery.learning.scopes import Scope
from gleanery.learning.surroundings import setting_of

_LEAST_WORDS = 15  # characters; less than this beside a name and a date is a page's header
_IN_A_MENU = 0.9
_MAX_SPAN = 12


def opening(page: Scope, signs: Signs, first_reply: Element | None) -> Region | None:
    """The smallest box around the chief text before the replies that has a date and a person."""
    layout = signs.layout
    end = first_reply.start if first_reply else len(layout.texts)
    headings = [e.start for e in layout.elements if e.tag == "h1" and e.size and e.start < end]
    words = max(
        _texts(signs, headings[-1] if headings else 0, end),
        key=lambda at: signs.weights[at],
        default=None,
    )
    if words is None or signs.weights[words] < _LEAST_WORDS:
        return None
    for box in layout.texts[words].parent.lineage():
        if box.depth < 2:
            return None
        if box.end > end:
            return _run(page, signs, [child for child in box.children if child.end <= end], words)
        if signs.has_date(box, box) and signs.has_person(box, box):
            return _region(page, box, 1)
    return None


def _texts(signs: Signs, start: int, end: int) -> Iterator[int]:
    for at in range(start, end):
        parent = signs.layout.texts[at].parent
        if (
            signs.weights[at] >= _LEAST_WORDS
            and not parent.flags & HEADING
            and parent.aside < _IN_A_MENU
        ):
            is_beside = setting_of(Scope.single(signs.layout, parent)) < 1
            if not is_beside and not any(
                is_named("signature", names_of(e)) for e in parent.lineage() if e.depth > 2
            ):
                yield at


def _run(page: Scope, signs: Signs, siblings: list[Element], words: int) -> Region | None:
    """The post has no box of its own, but lies in the same one as the replies."""
    earlier = [e for e in siblings[-_MAX_SPAN:] if e.size and e.start <= words]
    for first in reversed(earlier):
        if signs.has_date(first, siblings[-1]) and signs.has_person(first, siblings[-1]):
            return _region(page, first, len(siblings) - siblings.index(first))
    return None


def _region(page: Scope, first: Element, span: int) -> Region | None:
    regions = (region_at([page], s.css, span) for s in entry_selectors([first], Matcher(page)))
    return next((region for region in regions if len(region.entries[page]) == 1), None)
