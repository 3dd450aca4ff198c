"""How much a repeat looks like the list that its page is there to show."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import sqrt
from statistics import median

from gleanery.learning.names import knowledge
from gleanery.learning.page import BOLD, CONTROL, HIDDEN, LINK, Element, Layout, Scope, Text
from gleanery.learning.readings.repeats import Repeat
from gleanery.learning.readings.surroundings import setting_of

# All were set on two thirds of the sites of `benchmarks/accuracy.py listings`, as round numbers.
_CHROME = 0.1  # the weight of text that the site's other pages have too
_UNSEEN = 0.15
_LONG_ENTRY = 600  # characters beyond which an entry gains nothing
_GROWTH = 0.7  # under 1, so that four cards outweigh the row that holds them
_LIKENESS = (0.3, 0.6)  # to the others, at which an entry counts for nothing, and in full
_FOREIGN_LIKENESS = (0.7, 0.9)  # the same, for one with another name or in another kind of box
_NEIGHBOURS = 16
_BY_PARTS = (0.1, 0.1, 0.45, 0.8, 1.0)  # a menu's item or a paragraph has one part
_UNLINKED = 0.5
_SUBMENU = 5  # links with no other text among them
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
        total *= self._evenness(entries) * (1 - 1 / (len(entries) + 0.5))
        return max(0.0, total) * self.setting(entries[len(entries) // 2])

    def weight(self, text: Text) -> float:
        """How much of the text is the page's own content, in characters."""
        parent = text.parent
        weight = min(len(text.text), _LONG_ENTRY) * (1 - 0.85 * parent.aside)
        if parent.flags & (HIDDEN | CONTROL):
            weight *= _UNSEEN
        return weight * _CHROME if text.text in self._chrome else weight

    def setting(self, entry: Scope) -> float:
        """The factor by which the boxes around the entry raise or lower its list's score."""
        return setting_of(entry)

    def worth(self, entry: Scope) -> float:
        """The entry's score: highest for much text of its own, in several parts, with a link."""
        page = self._page(entry.layout)
        first, last = entry.roots[0].number, entry.roots[-1].last + 1
        parts = len(set(page.parts[entry.start : entry.end]))
        parts += page.images[last] > page.images[first]
        links = page.links[last] - page.links[first]
        if links >= _SUBMENU and page.plain[entry.end] - page.plain[entry.start] <= 1:
            parts = min(parts, 2)
        is_linked = links or entry.roots[0].flags & LINK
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
        model = max(entries[:: max(1, len(entries) // 5)], key=self._centrality(counts)).roots[0]
        fits = []
        for entry, shape in zip(entries, shapes, strict=True):
            shared = (sum(map(counts.__getitem__, shape)) - len(shape)) / (len(shapes) - 1)
            likeness = shared / sqrt(len(shape) * usual)
            is_native = _stands_like(entry.roots[0], model)
            fits.append(
                max(-1.0, _ramp(likeness, *(_LIKENESS if is_native else _FOREIGN_LIKENESS)))
            )
        kept = set(self.without_adverts(entries))
        fits = [fit if entry in kept else -1.0 for fit, entry in zip(fits, entries, strict=True)]
        return [-1.0, *fits[1:]] if _starts_with_header(entries) else fits

    def without_adverts(self, entries: Sequence[Scope]) -> list[Scope]:
        """The entries without the few that call themselves adverts."""
        kept = [entry for entry in entries if not self._page(entry.layout).has_advert(entry)]
        return kept if 2 * len(kept) > len(entries) else list(entries)

    def _centrality(self, counts: Counter[int]) -> Callable[[Scope], float]:
        def centrality(entry: Scope) -> float:
            shape = self._page(entry.layout).shape(entry)
            return (
                sum(map(counts.__getitem__, shape))
                / sqrt(len(shape))
                * (1 - entry.roots[0].aside / 2)
            )

        return centrality

    def _evenness(self, entries: Sequence[Scope]) -> float:
        """How alike neighbouring entries are, up to 1. It is low for a repeat of entries' parts."""
        pairs = list(pairwise(entries[:_NEIGHBOURS]))
        if not pairs:
            return 1.0
        shape = self._page(entries[0].layout).shape
        alike = [len(shape(a) & shape(b)) / sqrt(len(shape(a)) * len(shape(b))) for a, b in pairs]
        named = sum(_share_a_name(a.roots[0], b.roots[0]) for a, b in pairs) / len(pairs)
        return max(0.1, _ramp(median(alike), 0.2, 0.7)) * (0.6 + 0.4 * named)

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
        self.plain = list(accumulate((not t.parent.flags & LINK for t in layout.texts), initial=0))
        self.images = list(accumulate((e.tag == "img" for e in elements), initial=0))
        adverts = knowledge().adverts
        self._adverts = list(
            accumulate((t.text.lower() in adverts for t in layout.texts), initial=0)
        )
        self._steps = [_step(element) for element in elements]
        self._names = [
            hash(e.role) if "." in e.role and e.tag not in _EMPHASIS else 0 for e in elements
        ]
        self._shapes: dict[tuple[int, int], set[int]] = {}
        self.parts = [_part(text) for text in layout.texts]
        self._holders = [hash((elements[n].depth, elements[n].tag)) for n in self.parts]

    def has_advert(self, entry: Scope) -> bool:
        return self._adverts[entry.end] > self._adverts[entry.start]

    def shape(self, entry: Scope) -> set[int]:
        key = first, last = entry.roots[0].number, entry.roots[-1].last + 1
        if key not in self._shapes:
            texts = self._holders[entry.start : entry.end]
            tokens = {*self._steps[first + 1 : last], *self._names[first:last], *texts}
            self._shapes[key] = tokens - {0} or {0}
        return self._shapes[key]


def _starts_with_header(entries: Sequence[Scope]) -> bool:
    """Whether the first row alone is all bold, or alone has neither a number nor a link."""
    if entries[0].roots[0].tag != "tr" or len(entries) < 3:
        return False
    head, *rows = (entry.layout.texts[entry.start : entry.end] for entry in entries[:6])

    def is_bold(texts: Sequence[Text]) -> bool:
        return all(text.parent.flags & BOLD for text in texts)

    def is_plain(texts: Sequence[Text]) -> bool:
        return not any(t.parent.flags & LINK or any(map(str.isdigit, t.text)) for t in texts)

    return any(test(head) and not any(map(test, rows)) for test in (is_bold, is_plain))


def _ramp(value: float, nothing: float, full: float) -> float:
    return min(1.0, (value - nothing) / (full - nothing))


def _stands_like(element: Element, model: Element) -> bool:
    """Whether the two, and their ancestors up to the one that they share, are called alike."""
    if element.aside > model.aside + 0.4 or element.depth != model.depth:
        return False
    for mine, theirs in zip(element.lineage(), model.lineage(), strict=True):
        if mine is theirs:
            break
        if not _share_a_name(mine, theirs):
            return False
    return True


def _share_a_name(a: Element, b: Element) -> bool:
    return a.role == b.role or not set(a.classes).isdisjoint(b.classes)


def _step(element: Element) -> int:
    parent = element.parent
    if parent is None or element.tag in _EMPHASIS:
        return 0
    return hash((element.depth, parent.tag, element.tag))


def _part(text: Text) -> int:
    """The number of the element that holds the text's phrase, passing over bold and italics.

    A title with the query's words in bold is thus one part.
    """
    element = text.parent
    while element.tag in _EMPHASIS and element.parent and element.parent.size < 8:
        element = element.parent
    return element.number
