"""Finding a post that stands alone: above the replies in its own markup, or with no like of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gleanery.forums.candidates import PostSignals, is_named, names_of
from gleanery.learning.page import Element, Scope
from gleanery.learning.readings import Region, region_at, setting_of
from gleanery.learning.selectors import ScopeMatcher, entry_selectors

_IN_A_MENU = 0.9
_MAX_SPAN = 12
_A_BYLINE = 15  # characters of its own, such as `(40 points)`
_A_MENU = 50  # links; with so many, what stands above the replies is the top of the page
_A_PROFILE = 40  # text nodes beside a post that can all be about its writer
_A_PROFILES_WORDS = 150  # characters of their own among them


class FirstPostFinder:
    def __init__(self, page: Scope, signs: PostSignals) -> None:
        self._page, self._signs = page, signs
        layout = signs.layout
        headlines = (e for e in layout.elements if e.tag == "h1" and e.size)
        self._headlines = [e.start for e in headlines if layout.texts[e.start].text in layout.title]

    def before(self, limit: Element | None, least: float) -> Region | None:
        """The region of a post between the headline and `limit`, if it has `least` characters."""
        starts = [at for at in self._headlines if limit is None or at < limit.start]
        return self.between(starts[-1] if starts else 0, limit, least, floor=0)

    def after(self, post: Scope, limit: Element | None, least: float) -> Region | None:
        return self.between(post.end, limit, least, floor=post.end)

    def between(self, start: int, limit: Element | None, least: float, floor: int) -> Region | None:
        """The smallest box around the chief text there that has a date and a person.

        The box starts no earlier than `floor`. It may go on to hold `limit`, as where replies
        are printed within the post that they answer; it is then studied only that far.
        """
        signs, end = self._signs, limit.start if limit else self._page.end
        boxes, chief = Counter[Element](), {}
        for at in sorted(self._texts(start, end, least), key=signs.weights.__getitem__):
            outwards = signs.layout.texts[at].parent.lineage()
            inside = takewhile(lambda box: box.depth > 1 and box.start >= floor, outwards)
            if box := next((box for box in inside if signs.is_signed(box, box, limit)), None):
                boxes[box] += int(signs.weights[at])
                chief[box] = at
        if not boxes:
            return None
        box = _likeliest(boxes)
        if box.end <= end:
            return self._region(self._with_profile(box, floor, end), 1, end)
        return self._run([c for c in box.children if c.start < end], chief[box], limit)

    def _texts(self, start: int, end: int, least: float) -> Iterator[int]:
        signs = self._signs
        for at in range(start, end):
            text, parent = signs.layout.texts[at].text, signs.layout.texts[at].parent
            if signs.is_prose[at] and len(text) >= least and parent.aside < _IN_A_MENU:
                is_quoted = any(is_named("quote", names_of(box)) for box in parent.lineage())
                if not is_quoted and setting_of(Scope.single(signs.layout, parent)) >= 1:
                    yield at

    def _with_profile(self, box: Element, start: int, end: int) -> Element:
        """The box, or one around it that also holds the writer's profile.

        The writer's rank and count often stand in a column of their own.
        """
        signs, best = self._signs, box
        for outer in box.lineage():
            if (
                not start <= outer.start <= outer.end <= end
                or outer.depth < 2
                or signs.post_dates(outer) > signs.post_dates(box)
                or outer.size > box.size + _A_PROFILE
                or any(outer.start <= at < box.start for at in self._headlines)
                or signs.prose(outer.start, outer.end)
                > signs.prose(box.start, box.end) + _A_PROFILES_WORDS
            ):
                break
            if signs.people(outer) > signs.people(best):
                best = outer
        return best

    def _run(self, siblings: Sequence[Element], words: int, limit: Element | None) -> Region | None:
        """The region of a post that has no box of its own, but lies in the replies' box."""
        earlier = [e for e in siblings[-_MAX_SPAN:] if e.size and e.start <= words]
        for first in reversed(earlier):
            if limit and self._signs.is_signed(first, siblings[-1], limit):
                above = self._page.elements[first.number : limit.number]
                if sum(element.tag == "a" for element in above) < _A_MENU:
                    return self._region(first, len(siblings) - siblings.index(first), limit.start)
        return None

    def _region(self, first: Element, span: int, end: int) -> Region | None:
        page = self._page
        for selector in entry_selectors([first], ScopeMatcher(page)):
            region = region_at([page], selector.css, span)
            if len(entries := region.entries[page]) == 1:
                entries[0].end = min(entries[0].end, end)
                return region
        return None


def _likeliest(words: Counter[Element]) -> Element:
    """The box with the most words, of those that hold no other post and are no part of one."""
    posts = [b for b in words if words[b] >= _A_BYLINE or not any(o.holds(b) for o in words)]
    return max((b for b in posts if not any(map(b.holds, posts))), key=words.__getitem__)
