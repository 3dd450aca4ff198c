"""Finding the part of a record that a nested object, or a list of them, stands in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gleanery.learning.names import Lexicon, knowledge, name_words
from gleanery.learning.page import CONTROL, HIDDEN, LINK, Element, Scope, Text, announces_others
from gleanery.learning.readings.prominence import Prominence
from gleanery.learning.readings.regions import Region
from gleanery.learning.readings.repeats import Repeat
from gleanery.learning.selectors import ScopeMatcher, selectors_for
from gleanery.ontology import Class, Property
from gleanery.ontology.model import labels_of
from gleanery.wrappers.page import is_short

_MATCH = 0.55
_CALLED = 10.0  # three short offers under their heading outrank a long list of other things
_LEVELS = 4
_BOXES = 2
_MOST_OF_THE_RECORD = 0.8


class _Naming:
    """Whether the markup, or a heading, calls an element like the property or its class."""

    def __init__(self, prop: Property, cls: Class) -> None:
        self._lexicon = Lexicon(replace(prop, labels=(*prop.labels, *labels_of(cls))))

    def names(self, element: Element) -> bool:
        names = (*element.classes, *map(element.attributes.get, ("id", "itemprop")))
        return any(self._lexicon.name(name) >= _MATCH for name in names if name)

    def is_word(self, text: str) -> bool:
        return self._lexicon.label(text) >= _MATCH and self._lexicon.within(text) > 0

    def heads(self, text: Text) -> bool:
        is_plain = not text.parent.flags & (LINK | CONTROL)
        return is_plain and is_short(text.text) and self._lexicon.label(text.text) >= _MATCH


class NestedProminence(Prominence):
    """Ranks lists within a record, where reviews and offers are no asides."""

    def __init__(self, scopes: Sequence[Scope], prop: Property, cls: Class) -> None:
        super().__init__(list(dict.fromkeys(scope.layout for scope in scopes)))
        self._naming = _Naming(prop, cls)

    def __call__(self, repeat: Repeat) -> float:
        return super().__call__(repeat) * (_CALLED if self.is_called(repeat.entries[0]) else 1.0)

    def setting(self, entry: Scope) -> float:
        return 1.0

    def weight(self, text: Text) -> float:
        if text.parent.flags & (HIDDEN | CONTROL) or text.parent.aside == 1:
            return super().weight(text)
        return len(text.text)

    def is_about_others(self, first: Scope) -> bool:
        """Whether the list is a strip of related or recently viewed things."""
        texts = first.layout.texts
        for box in (box for box in first.roots[0].lineage() if box.aside):
            names = (*box.classes, box.attributes.get("id") or "")
            said = {word for name in names for word in name_words(name)} & knowledge().others
            if any(not self._naming.is_word(word) for word in said):
                return True
        boxes = [box for box in first.roots[0].lineage() if first.start - box.start < 8][:_LEVELS]
        before = (
            texts[at] for box in boxes for at in (box.start - 1, box.start) if 0 <= at < first.start
        )
        return any(announces_others(t.text) and not self._naming.is_word(t.text) for t in before)

    def is_called(self, first: Scope) -> bool:
        """Whether the list that starts with this entry bears the property's name."""
        texts = first.layout.texts
        boxes = [box for box in first.roots[0].lineage() if box.depth > 1][:_LEVELS]
        near = [box for box in boxes if first.start - box.start < 8]
        before = (texts[at] for box in near for at in (box.start - 1, box.start) if at >= 0)
        return any(map(self._naming.names, near)) or any(map(self._naming.heads, before))


def boxes_for(scopes: Sequence[Scope], prop: Property, cls: Class) -> list[Region]:
    """Elements that are called like the property, each with a selector that finds it first."""
    naming, matchers = _Naming(prop, cls), [ScopeMatcher(scope) for scope in scopes]
    offers: Counter[str] = Counter()
    for matcher in matchers[:3]:
        for box in _called(matcher.scope, naming)[:_BOXES]:
            selectors = selectors_for(matcher.scope.lineage(box))
            exact = (s.css for s in selectors if matcher.matches(s.css)[:1] == [box])
            if css := next(exact, None):
                offers[css] += 1
    regions = []
    for css, _ in offers.most_common(_BOXES):
        firsts = {m.scope: [e for e in m.matches(css)[:1] if e.size] for m in matchers}
        boxes = {s: [Scope.single(s.layout, box) for box in first] for s, first in firsts.items()}
        regions.append(Region(css, 1, boxes, score=0.0, share=0.0))
    return regions


def _called(scope: Scope, naming: _Naming) -> list[Element]:
    texts, limit = scope.layout.texts, _MOST_OF_THE_RECORD * (scope.end - scope.start)
    boxes = (e for e in scope.elements if 1 < e.size <= limit and e.aside < 1)
    return [box for box in boxes if naming.names(box) or naming.heads(texts[box.start])]


def seen_from_outside(prop: Property, cls: Class) -> dict[str, Property]:
    """The class's properties as the outer record labels them: `Seller`, `Seller phone`.

    Its title is plain text there, or it would be given the outer record's.
    """
    seen = {}
    for name, inner in cls.properties.items():
        labels = [f"{outer} {own}" for outer in labels_of(prop) for own in labels_of(inner)]
        if inner.type == "title" or name == "name":
            kind = "text" if inner.type == "title" else inner.type
            seen[name] = replace(inner, type=kind, labels=(*labels_of(prop), *labels))
        else:
            seen[name] = replace(inner, labels=(*inner.labels, *labels))
    return seen
