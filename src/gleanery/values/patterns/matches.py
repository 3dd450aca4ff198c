"""What the token automaton finds: a path through a pattern, and its parse tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gleanery.ontology.patterns import CONSUMED, Edge
from gleanery.records import Value
from gleanery.values.patterns.passage import Passage

_SHOWN = {
    "exact": '"{}"',
    "regex": "/{}/",
    "member": "{{is:{}}}",
    "label": "{{label:{}}}",
    "value": "{{{}}}",
    "words": "{{words:{}}}",
    "gap": "...",
}


class Step(NamedTuple):
    """An edge that was taken over the tokens from `start` up to `end`."""

    edge: Edge
    start: int
    end: int
    found: Any = None
    """What the source of terms gave for it."""


class StepChain(NamedTuple):
    """The best way from a state to acceptance, as a linked list whose tails are shared."""

    weight: int
    end: int
    steps: tuple[Step, ...]
    rest: "StepChain | None"


class Emission(NamedTuple):
    text: str
    start: int
    end: int
    is_constant: bool
    """Whether the pattern gave the text, rather than the passage."""


@dataclass(frozen=True, slots=True)
class Match:
    """A pattern matched the passage's tokens from `start` up to `end`."""

    passage: Passage
    start: int
    end: int
    weight: int
    """Greater is better: longer or, for a pattern with gaps, with more parts and shorter gaps."""
    path: StepChain

    def steps(self) -> Iterator[Step]:
        path: StepChain | None = self.path
        while path:
            yield from path.steps
            path = path.rest

    def emissions(self) -> Iterator[Emission]:
        """The values that the path's edges emit, in order."""
        opened: list[int] = []
        since = self.start
        for edge, start, end, _ in self.steps():
            if edge.kind == "open":
                opened.append(start)
            elif edge.emits:
                if edge.kind == "empty":
                    start = opened.pop() if opened else since
                since = end
                if edge.emits != CONSUMED:
                    start = start if start < end else max(self.start, end - 1)
                    yield Emission(edge.emits, start, max(end, start + 1), True)
                elif start < end:
                    yield Emission(self.passage.written(start, end), start, end, False)

    def tree(self, name: str) -> Value:
        """The parse tree, as JSON. A step that was itself a match of some rule has parts too."""
        parts = []
        for edge, start, end, found in self.steps():
            if start < end:
                shown = _SHOWN.get(edge.kind, "{}").format(edge.argument)
                leaf = {"match": shown, "text": self.passage.written(start, end)}
                inner = getattr(found, "match", found)
                parts.append(inner.tree(shown) if isinstance(inner, Match) else leaf)
        return {"match": name, "text": self.passage.written(self.start, self.end), "parts": parts}
