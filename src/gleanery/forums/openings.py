"""Finding a post that stands alone: above the replies in its own markup, or with no reply."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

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
    headlines = (e for e in layout.elements if e.tag == "h1" and e.size and e.start < end)
    headings = [e.start for e in headlines if layout.texts[e.start].text in layout.title]
    texts = list(_texts(signs, headings[-1] if headings else 0, end))
    boxes = Counter[Element]()
    for at in texts:
        lineage = takewhile(
            lambda e: e.depth > 1 and e.end <= end, layout.texts[at].parent.lineage()
        )
        if box := next(
            (e for e in lineage if signs.has_date(e, e) and signs.has_person(e, e)), None
        ):
            boxes[box] += int(signs.weights[at])
    if boxes:
        return _region(page, boxes.most_common(1)[0][0], 1)
    if first_reply is None or not texts:
        return None
    words = max(texts, key=signs.weights.__getitem__)
    shared = next(box for box in first_reply.lineage() if box.start <= words)
    return _run(page, signs, [child for child in shared.children if child.end <= end], words)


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
