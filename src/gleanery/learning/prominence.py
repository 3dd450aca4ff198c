"""How much a repeat looks like the list that its page is there to show."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from statistics import median

from gleanery.learning.layout import CONTROL, HIDDEN, LINK, Element, Layout, Text
from gleanery.learning.repeats import Repeat
from gleanery.learning.scopes import Scope

# All were set on two thirds of the sites of `benchmarks/accuracy.py listings`, as round numbers.
_CHROME = 0.1  # the weight of text that the site's other pages have too
_UNSEEN = 0.15
_LONG_ENTRY = 600  # characters beyond which an entry gains nothing
_GROWTH = 0.7  # under 1, so that four cards outweigh the row that holds them
_STRANGER, _KIN = 0.25, 0.6  # likeness at which an entry counts for nothing, and in full
_BY_PARTS = (0.1, 0.1, 0.45, 0.8, 1.0)  # a menu's item or a paragraph has one part
_UNLINKED = 0.5
_EMPHASIS = frozenset(("b", "strong", "i", "em", "mark", "u", "br", "wbr", "sup", "sub"))


class Prominence:
    """Ranks the repeats of a site's pages. A subclass can weigh texts or entries otherwise."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        distinct = {frozenset(text.text for text in layout.texts) for layout in layouts}
        pages_with = Counter(text for texts in distinct for text in texts)
        common = max(2, 0.6 * len(distinct))
        self._chrome = {text for text, count in pages_with.items() if count >= common}
        self._pages: dict[Layout, _Page] = {}

    def __call__(self, repeat: Repeat) -> float:
        """The worth of the entries that are alike, less a fine for each that is not."""
        entries = repeat.entries
        worths = [self.worth(entry) for entry in entries]
        fine = sum(worths) / len(worths)
        fits = self.fits(entries)
        total = sum(fit * (w if fit > 0 else fine) for fit, w in zip(fits, worths, strict=True))
        return max(0.0, total) * (1 - 1 / (len(entries) + 0.5))

    def weight(self, text: Text) -> float:
        """How much of the text is the page's own content, in characters."""
        parent = text.parent
        weight = len(text.text) * (1 - 0.85 * parent.aside)
        if parent.flags & (HIDDEN | CONTROL):
            weight *= _UNSEEN
        return weight * _CHROME if text.text in self._chrome else weight

    def worth(self, entry: Scope) -> float:
        """An entry has some text of its own, in several parts, and usually a link."""
        page = self._page(entry.layout)
        first, last = entry.roots[0].number, entry.roots[-1].last + 1
        parts = len(set(page.parts[entry.start : entry.end]))
        parts += page.images[last] > page.images[first]
        is_linked = page.links[last] > page.links[first] or entry.roots[0].flags & LINK
        size: float = min(self.mass(entry), _LONG_ENTRY) ** _GROWTH
        return size * _BY_PARTS[min(parts, 4)] * (1.0 if is_linked else _UNLINKED)

    def mass(self, scope: Scope) -> float:
        masses = self._page(scope.layout).masses
        return masses[scope.end] - masses[scope.start]

    def fits(self, entries: Sequence[Scope]) -> list[float]:
        """For each entry, from 1 if it is built like the others to -1 if it is a stranger."""
        if len(entries) == 1:
            return [1.0]
        shapes = [self._page(entry.layout).shape(entry) for entry in entries]
        counts = Counter(token for shape in shapes for token in shape)
        usual = counts.total() / len(shapes)
        aside = median(entry.roots[0].aside for entry in entries)
        fits = []
        for entry, shape in zip(entries, shapes, strict=True):
            shared = (sum(map(counts.__getitem__, shape)) - len(shape)) / (len(shapes) - 1)
            likeness = shared / sqrt(len(shape) * usual) if shape else 0.0
            fit = max(-1.0, min(1.0, (likeness - _STRANGER) / (_KIN - _STRANGER)))
            fits.append(-1.0 if entry.roots[0].aside > aside + 0.4 else fit)
        return fits

    def _page(self, layout: Layout) -> "_Page":
        if layout not in self._pages:
            self._pages[layout] = _Page(layout, [self.weight(text) for text in layout.texts])
        return self._pages[layout]


class _Page:
    """Running totals and tokens, by which any part of a page is measured without a walk."""

    def __init__(self, layout: Layout, weights: Sequence[float]) -> None:
        elements = layout.elements
        self.masses = list(accumulate(weights, initial=0.0))
        self.links = list(accumulate((e.tag == "a" for e in elements), initial=0))
        self.images = list(accumulate((e.tag == "img" for e in elements), initial=0))
        self._steps = [_step(element) for element in elements]
        self._names = [0 if e.tag in _EMPHASIS else hash(e.role) for e in elements]
        self.parts = [_part(text) for text in layout.texts]

    def shape(self, entry: Scope) -> set[int]:
        first, last = entry.roots[0].number, entry.roots[-1].last + 1
        return {*self._steps[first:last], *self._names[first:last]}


def _step(element: Element) -> int:
    parent = element.parent
    if parent is None or element.tag in _EMPHASIS:
        return 0
    return hash((element.depth, parent.tag, element.tag))


def _part(text: Text) -> int:
    """Equal for the pieces of one phrase, such as a title with the query's words in bold."""
    element = text.parent
    while element.tag in _EMPHASIS and element.parent and element.parent.size < 8:
        element = element.parent
    return element.number
