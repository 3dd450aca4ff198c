"""What on a page speaks of posts: dates, people, and text that is not the template's."""

import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate

from gleanery.forums.knowledge import says
from gleanery.learning.layout import CONTROL, HIDDEN, LINK, Element, Layout, Text
from gleanery.values import Context, PropertyReader

_LONGEST_DATE_LINE = 120
_MAY_BE_A_DATE = re.compile(r"\d|^\W*(?:\w+\W+){0,3}\w+\W*$")
_LONGEST_LINK = 500
_SURE_DATE = 0.4
_WHOLE_DAY = len("2024-04-03")
_NOT_PROSE = 0.1  # the weight of a link's text, of a date, and of what is out of sight
_STAMPS = ("datetime", "data-time", "data-timestamp")


class Signs:
    """Running totals, by which any part of the page is measured without a walk."""

    def __init__(self, layout: Layout, dates: PropertyReader) -> None:
        self.layout = layout
        self._reader, self._context = dates, Context(now=layout.document.now)
        self.counts = Counter(text.text for text in layout.texts)
        dated = {text for text in self.counts if self._is_date(text)}
        self.is_date = [text.text in dated for text in layout.texts]
        self.weights = list(map(self._weight, layout.texts, self.is_date))
        self._prose = list(accumulate(self.weights, initial=0.0))
        self._dates = list(accumulate(self.is_date, initial=0))
        self._stamps = list(accumulate(map(_is_stamp, layout.elements), initial=0))
        self._people = list(accumulate(map(is_personal, layout.elements), initial=0))

    def prose(self, start: int, end: int) -> float:
        """Characters in these text nodes that someone wrote here and nowhere else on the page."""
        return self._prose[end] - self._prose[start]

    def has_date(self, first: Element, last: Element) -> bool:
        """Whether there is one in the siblings from `first` to `last`."""
        is_shown = self._dates[last.end] > self._dates[first.start]
        return is_shown or self._stamps[last.last + 1] > self._stamps[first.number]

    def has_person(self, first: Element, last: Element) -> bool:
        return self._people[last.last + 1] > self._people[first.number]

    def _is_date(self, text: str) -> bool:
        if not 1 < len(text) < _LONGEST_DATE_LINE or not _MAY_BE_A_DATE.search(text):
            return False
        return any(
            reading.score >= _SURE_DATE
            and (reading.precision or len(reading.value) >= _WHOLE_DAY)
            and 5 * (reading.end - reading.start) > len(text)
            for reading in self._reader.read(text, self._context)
        )

    def _weight(self, text: Text, is_date: bool) -> float:
        is_prose = not is_date and not text.parent.flags & (LINK | HIDDEN | CONTROL)
        is_prose = is_prose and not says("side_note", text.text)
        return len(text.text) * (1.0 if is_prose else _NOT_PROSE) / self.counts[text.text]


def names_of(element: Element) -> str:
    """Its classes, id and `itemprop`."""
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
    return says("profile", f"/{target[:_LONGEST_LINK]}")


def is_personal(element: Element) -> bool:
    return leads_to_profile(element) or (
        element.size < 20 and is_named("author", names_of(element))
    )


def _is_stamp(element: Element) -> bool:
    return any(name in element.attributes for name in _STAMPS)
