"""The examples of one class on one template, each with the places where its page has its values."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.language.folding import words
from gleanery.learning.examples.example import Example, Unmet
from gleanery.learning.examples.wanted import Wanted
from gleanery.learning.page import Layout, Scope
from gleanery.learning.targets import Target
from gleanery.ontology import Class, Ontology
from gleanery.values import Conventions
from gleanery.wrappers.page import as_text

_SMALL = 6  # text nodes of a box that may hold one figure
_OTHER_CONVENTIONS = {"date_order": ("dmy", "mdy"), "decimal": (".", ",")}


@dataclass(eq=False)
class PlacedExample:
    example: Example
    wanted: Mapping[Target, Wanted]
    nodes: Mapping[Target, list[int]]
    """The text nodes at which each value may start."""
    elements: Mapping[Target, list[int]]
    """The elements that have each value in an attribute."""

    def differs_from(self, other: "PlacedExample") -> bool:
        """Whether they give a property other values, and so are about two records.

        A remembered value may just be the older one.
        """
        theirs = other.example.values if other.example.soft == self.example.soft else {}
        return any(theirs.get(name, value) != value for name, value in self.example.values.items())

    def share_in(self, scope: Scope) -> float:
        """The share of the example's values that the scope has.

        A value that the page has in many places, such as `1` or `open`, counts for less.
        """
        if scope.start == scope.end and scope.is_page:
            return self._share_in_data(scope)
        texts = set(scope.studied_texts) if scope.by == "column" else range(scope.start, scope.end)
        numbers = range(scope.roots[0].number, scope.roots[-1].last + 1)
        held = total = 0.0
        for target, nodes in self.nodes.items():
            elements = self.elements[target]
            if nodes or elements:
                total += (weight := 1 + 2 / (len(nodes) + len(elements)))
                held += weight * (
                    any(at in texts for at in nodes) or any(n in numbers for n in elements)
                )
        return held / total if total else 0.0

    def _share_in_data(self, scope: Scope) -> float:
        said = " ".join(words(repr(scope.layout.page.own_data())))
        items = [as_text(wanted.items[0]) for wanted in self.wanted.values() if wanted.items]
        return sum(" ".join(words(item)) in said for item in items) / (len(items) or 1)


class Examples:
    def __init__(
        self,
        examples: Iterable[Example],
        cls: Class,
        targets: Sequence[Target],
        pages: Sequence[Scope],
    ) -> None:
        layouts = {page.layout.document: page.layout for page in pages}
        self.placed = [
            _place(example, targets, layouts[example.document])
            for example in examples
            if example.document in layouts and _is_of(example, cls)
        ]
        self.hard = [placed for placed in self.placed if not placed.example.soft]

    def on(self, page: Scope) -> list[PlacedExample]:
        return [placed for placed in self.placed if placed.example.document is page.layout.document]

    def hard_on(self, page: Scope) -> list[PlacedExample]:
        return [placed for placed in self.on(page) if not placed.example.soft]

    def leading_on(self, page: Scope) -> list[PlacedExample]:
        """The examples that choose the page's reading: hard ones, and remembered list entries."""
        own = self.on(page)
        return own if sum(placed.example.soft for placed in own) > 1 else self.hard_on(page)

    def are_entries_of(self, page: Scope) -> bool:
        """Whether the page's examples are about several records, so that it must be a list."""
        return any(a.differs_from(b) for a, b in combinations(self.hard_on(page), 2))

    def share_in(self, entry: Scope) -> float:
        """The greatest share of any one example's values that the entry has."""
        return max((placed.share_in(entry) for placed in self.leading_on(entry)), default=0.0)

    def scopes_among(self, scopes: Sequence[Scope]) -> dict[PlacedExample, Scope]:
        """For each example, the record that has most of it. Two share one only if they agree."""
        offers = [
            (-share, number, at)
            for number, placed in enumerate(self.placed)
            for at, scope in enumerate(scopes)
            if scope.layout.document is placed.example.document
            and ((share := placed.share_in(scope)) or (scope.is_page and scope.end))
        ]
        found: dict[PlacedExample, Scope] = {}
        for _, number, at in sorted(offers):
            placed, there = self.placed[number], (p for p, s in found.items() if s is scopes[at])
            if placed not in found and not any(placed.differs_from(other) for other in there):
                found[placed] = scopes[at]
        return found


def unmet(placed: PlacedExample, target: Target) -> Unmet:
    layout = placed.wanted[target].layout
    given = " ".join(map(as_text, placed.wanted[target].items))[:200]
    texts = [text.text[:200] for text in layout.texts]
    if target.prop.type in ("url", "image"):
        texts = [a for e in layout.elements for a in map(e.attributes.get, ("href", "src")) if a]
    nearest = get_close_matches(given, list(dict.fromkeys(texts)), 1, 0.3)
    return Unmet(placed.example, target.prop.name, nearest[0] if nearest else None)


class Occurrences(NamedTuple):
    nodes: list[int]
    """The text nodes at which a value may start."""
    is_there: bool
    nearest: str | None


def sought(example: Example, name: str, cls: Class, ontology: Ontology) -> Occurrences:
    """Where the example's page has one of its values, in whatever record."""
    target = Target(ontology, cls, cls.properties[name], Conventions())
    placed = _place(replace(example, soft=False), [target], layout_of(example.document))
    nodes = placed.nodes.get(target, [])
    is_there = bool(nodes or placed.elements.get(target))
    return Occurrences(nodes, is_there, None if is_there else unmet(placed, target).nearest)


def layout_of(document: Document) -> Layout:
    """The document's layout, for looking up its texts and their numbers.

    It is cached and shared, so it must not be passed to `align`, which changes it.
    """
    if __name__ not in document.memo:
        document.memo[__name__] = Layout(document)
    layout: Layout = document.memo[__name__]
    return layout


def _is_of(example: Example, cls: Class) -> bool:
    return (
        example.cls == cls.name if example.cls else example.values.keys() <= cls.properties.keys()
    )


def _place(example: Example, targets: Sequence[Target], layout: Layout) -> PlacedExample:
    wanted = {
        target: Wanted(target, example.values[name], layout, example.places.get(name))
        for target in targets
        if (name := target.prop.name) in example.values
    }
    given = {target: value for target, value in wanted.items() if value.items}
    nodes = {
        target: _nodes(value, layout, teach=not example.soft) for target, value in given.items()
    }
    elements = {target: list(_elements(value, layout)) for target, value in given.items()}
    return PlacedExample(example, given if example.soft else wanted, nodes, elements)


def _nodes(wanted: Wanted, layout: Layout, *, teach: bool) -> list[int]:
    """The text nodes at which the value may start.

    With `teach`, if only other conventions can read the value, the target adopts those.
    """
    target = wanted.target
    if wanted.place is not None:
        return [wanted.place]
    if target.prop.type in ("url", "image"):
        return [
            at for at, t in enumerate(layout.texts) if "/" in t.text and wanted.is_address(t.text)
        ]
    if target.is_free:
        return _worded(as_text(wanted.items[0]), layout)
    texts = [(at, text.text) for at, text in enumerate(layout.texts) if len(text.text) < 300]
    boxes = (e for e in layout.elements if 1 < e.size <= _SMALL and len(e.children) > 0)
    texts += [(box.start, layout.text(box.start, box.end)) for box in boxes]
    texts = [
        (at, t) for at, t in texts if target.prop.type == "boolean" or any(map(str.isdigit, t))
    ]
    others = (replace(target.site, **{k: v}) for k, vs in _OTHER_CONVENTIONS.items() for v in vs)
    for conventions in dict.fromkeys([target.site, *(others if teach else ())]):
        has = {t: wanted.typed_span(t, conventions) for t in dict.fromkeys(t for _, t in texts)}
        if found := sorted({at for at, text in texts if has[text]}):
            target.adopt(conventions)
            return found
    return []


def _worded(given: str, layout: Layout) -> list[int]:
    """The text nodes at which the first words of a text start."""
    key, found = "".join(words(given)[:12]), []
    glued, starts = layout.glued
    at = glued.find(key) if key else -1
    while at >= 0:
        found.append(bisect_right(starts, at) - 1)
        at = glued.find(key, at + len(key))
    return found


def _elements(wanted: Wanted, layout: Layout) -> Iterator[int]:
    is_link = wanted.target.prop.type in ("url", "image")
    key = as_text(wanted.items[0]).lower()[:60]
    for element in layout.elements if wanted.place is None and len(key) > 2 else ():
        values = (value for value in element.attributes.values() if value)
        if any(wanted.is_address(v) if is_link else key in v.lower() for v in values):
            yield element.number
