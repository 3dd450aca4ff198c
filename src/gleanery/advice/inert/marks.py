"""Where on a page a record's values stand."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from selectolax.lexbor import LexborNode, SelectolaxError

from gleanery.advice.inert.twins import twin_of
from gleanery.ontology import Property
from gleanery.records import Evidence, Value
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Locator
from gleanery.wrappers.page import UNSEEN
from gleanery.wrappers.rules import Draft

UNSHOWN = UNSEEN | {"embed", "select", "title"}
"""The elements that a copy leaves out, with all that they hold."""

Span = tuple[int, int, str]
"""Within a text: the start, the end, and the label, which only a value's first span has."""
_Range = tuple[int, int]

_AN_ELEMENTS_TEXT = 120  # characters; one with more is a box that merely carries the attribute


@dataclass(frozen=True)
class Shown:
    """A value to mark. With only its evidence, the first place with that path and text is taken."""

    name: str
    evidence: Evidence
    record: Sequence[LexborNode] = ()
    """The nodes of its record, outside which the same text is another record's."""
    place: Sequence[LexborNode] = ()
    """The elements that its find took, or the text of the label that it follows."""
    find: Find | None = None
    prop: Property | None = None
    value: Value = None
    title: str = ""
    """Its record's, which tells the entries of embedded data apart on the page."""

    @classmethod
    def of(cls, draft: Draft, name: str) -> list["Shown"]:
        """Each of the property's values, at the place where the wrapper has read it."""
        prop, seen, entries = draft.cls.properties[name], draft.sightings.get(name), draft.evidence
        if parts := draft.parts.get(name):
            return [shown for part in parts for n in part.evidence for shown in cls.of(part, n)]
        find = seen.find if seen else None
        place = Locator(find, prop).nodes(draft.page, draft.roots) if find else ()
        values = draft.values[name] if prop.many else [draft.values[name]]
        titles = (n for n, p in draft.cls.properties.items() if p.type == "title" and n in entries)
        title = next((entries[n][0].text for n in titles), "")
        return [
            cls(name, entry, draft.roots, place, find, prop, value, title)
            for entry, value in zip(entries.get(name, ()), values, strict=False)
        ]

    @classmethod
    def candidate(cls, draft: Draft, name: str, text: str, label: str) -> "Shown":
        """A text that the property might be, under a label: where it is read, if it is."""
        read = cls.of(draft, name) if name in draft.evidence else []
        other = cls(
            name,
            Evidence(text, "", "the page's data", 0),
            draft.roots,
            prop=draft.cls.properties[name],
        )
        own = next((s for s in read if text.partition("\n")[0] == s.evidence.text), other)
        return replace(own, name=label)

    @property
    def is_data(self) -> bool:
        """Whether it was read from something other than the page's visible text."""
        find = self.find
        return bool(
            find and (find.data or find.attribute or find.address or find.take == "position")
        )


@dataclass
class Marks:
    spans: dict[LexborNode, list[Span]] = field(default_factory=dict)
    """By text node."""
    notes: dict[LexborNode, list[Shown]] = field(default_factory=dict)
    """The values that the page does not show, by the node before which their data is quoted."""


def marks_for(body: LexborNode, values: Iterable[Shown]) -> Marks:
    """A span for each value that is visible, or has a visible twin; a note for any other."""
    text, marks, resume = _Text(body), Marks(), dict[tuple[str, _Range], int]()
    for shown in values:
        if shown.is_data:
            found = _twin(text, shown)
        else:
            places = _places(text, body, shown)
            found = next(filter(None, (_within(text, p, shown, resume) for p in places)), [])
        pieces = (piece for stretch in found for piece in text.pieces(stretch))
        for number, (node, start, end) in enumerate(pieces):
            marks.spans.setdefault(node, []).append((start, end, "" if number else shown.name))
        if not found and shown.prop:
            near = (node for node in (*shown.place, *shown.record) if text.has(node))
            marks.notes.setdefault(next(near, body), []).append(shown)
    return marks


class _Text:
    """What a copy shows, without its white space, so that it can be searched across elements."""

    def __init__(self, body: LexborNode) -> None:
        self._ranges: dict[LexborNode, _Range] = {}
        self._nodes: list[LexborNode] = []
        self._starts: list[int] = []
        parts, size = [], 0
        stack: list[tuple[LexborNode, int | None]] = [(body, None)]
        while stack:
            node, start = stack.pop()
            if start is not None:
                self._ranges[node] = start, size
            elif node.is_text_node and (part := _compact(node.text_content or "")):
                self._nodes.append(node)
                self._starts.append(size)
                parts.append(part)
                self._ranges[node] = size, (size := size + len(part))
            elif node.is_element_node and node.tag not in UNSHOWN:
                children = [(child, None) for child in node.iter(include_text=True)]
                stack += [(node, size), *reversed(children)]
        self.letters = "".join(parts)
        self.whole = 0, size

    def has(self, node: LexborNode) -> bool:
        return node in self._ranges

    def range_of(self, nodes: Sequence[LexborNode]) -> _Range | None:
        """From the first that is shown to the last; all of the page for its root."""
        if any(node.tag == "html" for node in nodes):
            return self.whole
        ranges = [self._ranges[node] for node in nodes if node in self._ranges]
        return (min(r[0] for r in ranges), max(r[1] for r in ranges)) if ranges else None

    def nodes_in(self, stretch: _Range) -> list[LexborNode]:
        first = max(0, bisect_right(self._starts, stretch[0]) - 1)
        return self._nodes[first : bisect_right(self._starts, stretch[1] - 1)]

    def pieces(self, stretch: _Range) -> Iterator[tuple[LexborNode, int, int]]:
        """The text nodes that it runs through, each with the offsets in that node's own text."""
        for node in self.nodes_in(stretch):
            start = self._ranges[node][0]
            offsets = [at for at, sign in enumerate(node.text_content or "") if not sign.isspace()]
            if own := offsets[max(0, stretch[0] - start) : stretch[1] - start]:
                yield node, own[0], own[-1] + 1


def _places(text: _Text, body: LexborNode, shown: Shown) -> Iterator[_Range]:
    """Where to look, the narrowest first."""
    record, find = text.range_of(shown.record) or text.whole, shown.find
    place = shown.place if find else _selected(body, shown.evidence.path)
    label = find.label if find else "".join(re.findall(r'^after .*"(.+)"$', shown.evidence.path))
    outside: list[_Range] = []
    if label:
        label, start = _compact(label), (text.range_of(place) or record)[0]
        at = text.letters.find(label, start, (text.range_of(place) or record)[1])
        yield start if at < 0 else at + len(label), text.whole[1] if place else record[1]
    else:
        # A path alone matches in every record, as in the post that this one quotes.
        for start, end in filter(None, (text.range_of([node]) for node in place)):
            if find or record[0] <= start <= end <= record[1]:
                yield start, end
            else:
                outside.append((start, end))
    yield record
    yield from outside
    if find and find.take == "heading":
        yield max(0, text.letters.rfind(_compact(shown.evidence.text), 0, record[0])), record[0]


def _selected(body: LexborNode, path: str) -> list[LexborNode]:
    try:
        return body.css(re.sub(r" (?:text\(\d+\)|@[\w-]+)$", "", path))
    except SelectolaxError:  # the place is a label, a JSON path or a sentence
        return []


def _within(
    text: _Text, place: _Range, shown: Shown, resume: dict[tuple[str, _Range], int]
) -> list[_Range]:
    """The value's first occurrence there that its property has not yet taken.

    A long text is sought line by line, since parts between its lines may have been left out.
    """
    written, context = shown.evidence.text, shown.evidence.context
    at, end = resume.get((shown.name, place), place[0]), place[1]
    alone = re.search(rf"(?<!\w){re.escape(written)}(?!\w)", context)
    before = alone.start() if alone else context.find(written)
    if before >= 0 and (around := text.letters.find(_compact(context), at, end)) >= 0:
        at = around + len(_compact(context[:before]))
    found = []
    for line in filter(None, map(_compact, written.split("\n"))):
        if (start := text.letters.find(line, at, end)) >= 0:
            found.append((start, at := start + len(line)))
            resume[shown.name, place] = at
    return found


def _twin(text: _Text, shown: Shown) -> list[_Range]:
    """What the page shows of a value that was read from its data.

    That is the text of the element whose attribute it is, or else an equal value in the record.
    """
    own = [stretch for node in shown.place if (stretch := text.range_of([node]))]
    own = [(start, end) for start, end in own if 0 < end - start <= _AN_ELEMENTS_TEXT]
    is_alone = shown.prop is not None and not shown.prop.many
    if own and is_alone and shown.find and shown.find.attribute:
        return own[:1]
    nodes = text.nodes_in(text.range_of(shown.record) or text.whole)
    twin = shown.prop and twin_of(nodes, shown.prop, shown.value, shown.evidence.text, shown.title)
    if not twin or not (stretch := text.range_of([twin.node])):
        return []
    start = text.letters.find(span := _compact(twin.text), *stretch)
    return [stretch if start < 0 else (start, start + len(span))]


def _compact(text: str) -> str:
    return "".join(text.split())
