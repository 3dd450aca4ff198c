"""What on a page speaks of posts: dates, people, and text that is not the template's."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate

from gleanery.documents.tracking import without_tracking
from gleanery.forums.knowledge import pattern, says
from gleanery.forums.posts import SIGNATURE_RULE, is_edit_note
from gleanery.learning.page import BOLD, CONTROL, HEADING, HIDDEN, LINK, Element, Layout, Text
from gleanery.values import Context, PropertyReader
from gleanery.values.dates import WHOLE_DAY

_LONGEST_DATE_LINE = 120
_MAY_BE_A_DATE = re.compile(r"\d|^\W*(?:\w+\W+){0,3}\w+\W*$")
_LONGEST_LINK = 500
_SURE_DATE = 0.4
_NOT_PROSE = 0.1  # the weight of what the writer did not type into this post, or of a link's text
_SHORTEST_TITLE = 8
_A_SIGNATURE = 6  # text nodes
_NO_PROSE = LINK | HIDDEN | CONTROL | HEADING
_STAMPS = ("datetime", "data-time", "data-timestamp")


class PostSignals:
    """Where a page has dates, people and words of its own.

    They are kept as running totals, so any part of the page is measured without a walk.
    """

    def __init__(self, layout: Layout, dates: PropertyReader) -> None:
        self.layout = layout
        self._reader, self._context = dates, Context(now=layout.document.now)
        self.counts = Counter(text.text for text in layout.texts)
        dated = {text for text in self.counts if self._is_date(text)}
        self.is_date = [text.text in dated for text in layout.texts]
        self._signatures = list(filter(_is_a_signature, layout.elements))
        self.is_prose = self._find_prose()
        self.weights = [
            len(text.text) * (1.0 if is_prose else _NOT_PROSE) / self.counts[text.text]
            for text, is_prose in zip(layout.texts, self.is_prose, strict=True)
        ]
        self.writers: set[Element] = set()
        """Elements that are known to hold a writer's name, though nothing in them says so."""
        self._prose = list(accumulate(self.weights, initial=0.0))
        self._dates = list(accumulate(self.is_date, initial=0))
        self._post_dates = list(
            accumulate(map(self._dates_a_post, range(len(layout.texts))), initial=0)
        )
        self._stamps = list(accumulate(map(_is_stamp, layout.elements), initial=0))
        self._people = list(accumulate(map(is_personal, layout.elements), initial=0))

    def prose(self, start: int, end: int) -> float:
        """How many characters of these text nodes are written here and nowhere else on the page."""
        return self._prose[end] - self._prose[start]

    def has_date(self, first: Element, last: Element) -> bool:
        """Whether there is one in the siblings from `first` to `last`."""
        is_shown = self._dates[last.end] > self._dates[first.start]
        return is_shown or self._stamps[last.last + 1] > self._stamps[first.number]

    def has_post_date(self, first: Element, last: Element, limit: Element | None = None) -> bool:
        """Whether the siblings have a date before `limit`, and not of joining or of an edit."""
        end, stop = _ends(last, limit)
        is_shown = self._post_dates[end] > self._post_dates[first.start]
        return is_shown or self._stamps[stop] > self._stamps[first.number]

    def has_person(self, first: Element, last: Element, limit: Element | None = None) -> bool:
        return self._people[_ends(last, limit)[1]] > self._people[first.number]

    def is_signed(self, first: Element, last: Element, limit: Element | None) -> bool:
        return self.has_post_date(first, last, limit) and self.has_person(first, last, limit)

    def is_title(self, text: str) -> bool:
        if len(text) > len(self.layout.title) + _SHORTEST_TITLE:
            return False
        subject = pattern("subject_prefix").sub("", text)
        return len(subject) >= _SHORTEST_TITLE and subject in self.layout.title

    def holds_a_signature(self, box: Element) -> bool:
        return any(map(box.holds, self._signatures))

    def has_words(self, box: Element) -> bool:
        return any(self.is_prose[box.start : box.end])

    def post_dates(self, box: Element) -> int:
        shown = self._post_dates[box.end] - self._post_dates[box.start]
        return shown + self._stamps[box.last + 1] - self._stamps[box.number]

    def people(self, box: Element) -> int:
        return self._people[box.last + 1] - self._people[box.number]

    def note_writers(self, models: Collection[Element]) -> None:
        """Count as writers the elements that have the tag and classes of these writers of replies.

        A theme marks the opening post's writer in the same way.
        """
        kinds = {(model.tag, model.classes) for model in models if model.classes}
        elements = self.layout.elements
        self.writers = {e for e in elements if (e.tag, e.classes) in kinds}
        is_person = (e in self.writers or self._is_counted(e) for e in elements)
        self._people = list(accumulate(is_person, initial=0))

    def _is_counted(self, element: Element) -> bool:
        return self._people[element.number + 1] > self._people[element.number]

    def _dates_a_post(self, at: int) -> bool:
        if not self.is_date[at] or self.layout.texts[at].parent.flags & CONTROL:
            return False
        text, label = self.layout.texts[at].text, self.layout.texts[at - 1].text
        is_joining = says("joining", text) or pattern("joining").fullmatch(label)
        return not (is_joining or is_edit_note(text))

    def _is_date(self, text: str) -> bool:
        if not 1 < len(text) < _LONGEST_DATE_LINE or not _MAY_BE_A_DATE.search(text):
            return False
        return any(
            reading.score >= _SURE_DATE
            and (reading.precision or len(reading.value) >= WHOLE_DAY)
            and 5 * (reading.end - reading.start) > len(text)
            for reading in self._reader.read(text, self._context)
        )

    def _find_prose(self) -> list[bool]:
        texts = self.layout.texts
        found = [
            not (is_date or text.parent.flags & _NO_PROSE or self._is_the_engines(text))
            or text.text.startswith(("http://", "https://"))
            for text, is_date in zip(texts, self.is_date, strict=True)
        ]
        ruled = (at for at, text in enumerate(texts) if SIGNATURE_RULE.fullmatch(text.text))
        signatures = [(at, texts[at].parent.end) for at in ruled]
        signatures += [(e.start, e.end) for e in self._signatures]
        for start, end in signatures:
            found[start:end] = [False] * (end - start)
        return found

    def _is_the_engines(self, shown: Text) -> bool:
        """Whether a text is the engine's: a label, a note on a writer or an edit, or the title."""
        text = shown.text
        if shown.parent.flags & BOLD and text.endswith(":"):
            return True
        return self.is_title(text) or _is_a_note(text)


@lru_cache(maxsize=8192)
def _is_a_note(text: str) -> bool:
    return says("side_note", text) or is_edit_note(text)


def _ends(last: Element, limit: Element | None) -> tuple[int, int]:
    """The numbers of the first text node and the first element that are past either."""
    if limit is None or limit.number > last.last:
        return last.end, last.last + 1
    return limit.start, limit.number


def _is_a_signature(element: Element) -> bool:
    """Whether the element is named a signature and is short.

    A whole post may be called `has-signature`.
    """
    return 0 < element.size < _A_SIGNATURE and is_named("signature", names_of(element))


def names_of(element: Element) -> str:
    """The element's classes, id and `itemprop`, as one text."""
    attributes = element.attributes
    if not attributes:
        return ""
    return " ".join(filter(None, map(attributes.get, ("class", "id", "itemprop", "data-testid"))))


@lru_cache(maxsize=20_000)
def is_named(kind: str, names: str) -> bool:
    return says(f"named_{kind}", names)


def leads_to_profile(element: Element) -> bool:
    target = element.attributes.get("href") if element.tag == "a" else None
    return bool(target) and _is_profile(target)


@lru_cache(maxsize=8192)
def _is_profile(target: str) -> bool:
    """Whether a link leads to someone's profile. A bare script name, as in a menu, does not."""
    is_bare = without_tracking(target).endswith(".php")
    return not is_bare and says("profile", f"/{target[:_LONGEST_LINK]}")


def is_personal(element: Element) -> bool:
    return leads_to_profile(element) or (
        element.size < 20 and is_named("author", names_of(element))
    )


def _is_stamp(element: Element) -> bool:
    return any(name in element.attributes for name in _STAMPS)
