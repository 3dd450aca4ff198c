"""Matching a positional pattern against a page, as a regular expression over siblings.

The steps for one element's children are compiled to a small program, which is run depth first,
greedy branch first. No instruction is tried twice at one position, so the time is at most the
program's length times the number of siblings, and a repetition that consumes nothing ends.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from selectolax.lexbor import LexborNode

from gleanery.errors import InputError, WrapperError
from gleanery.wrappers.model import Attribute, Choice, Element, Group, Run, Skip, Step, Text

MAX_PROGRAM = 20_000
"""Instructions for one element's children, with counted repetitions written out."""
MAX_TRIES = 2_000_000
"""On one page; about two seconds."""

_FAMILIES = {"strong": "b", "em": "i", **{f"h{level}": "h1" for level in range(2, 7)}}
_TAKE, _SKIP, _FORK, _JUMP, _OPEN, _CLOSE, _END = range(7)


@dataclass(slots=True)
class Bound:
    """A text that the pattern emits."""

    step: Text | Attribute
    text: str
    path: str


@dataclass(slots=True)
class Matched:
    """One repetition of a record."""

    run: Run
    nodes: Sequence[LexborNode]
    items: list["Item"] = field(default_factory=list)


Item: TypeAlias = Bound | Matched
_Trail: TypeAlias = "tuple[int, Any, int, _Trail] | None"


class Matcher:
    """A pattern for the children of `body`, compiled."""

    def __init__(self, body: Group, wrapper: str) -> None:
        self._program = _Program(body.steps, "body", wrapper)

    def match(self, root: LexborNode) -> list[Item] | None:
        """What the page's records and texts are, in page order; None if it does not match."""
        body = root.css_first("body")
        return None if body is None else self._program.run(body, [MAX_TRIES])


class _Program:
    def __init__(self, steps: Sequence[Step], path: str, wrapper: str) -> None:
        self._path, self._wrapper = path, wrapper
        self._tests: dict[int, _Test] = {}
        self._code: list[tuple[int, Any]] = []
        for step in steps:
            self._repeat(step)
        self._code.append((_END, None))
        # Browsers add a `tbody` that the page's source, and so the pattern, need not have.
        self._skips_tbody = not any(test.tag in ("tbody", "*") for test in self._tests.values())

    def _repeat(self, step: Step) -> None:
        if isinstance(step, Skip):
            self._emit(_SKIP)
            return
        least, most = step.cardinality
        for _ in range(least):
            self._once(step)
        forks = []
        for _ in range(1 if most is None else most - least):
            forks.append(self._emit(_FORK))
            self._once(step)
        if most is None:
            self._emit(_JUMP, forks[0])
        self._point_here(_FORK, forks)

    def _once(self, step: Element | Text | Group | Choice | Run) -> None:
        if isinstance(step, Element | Text):
            if id(step) not in self._tests:
                self._tests[id(step)] = _Test(step, self._path, self._wrapper)
            self._emit(_TAKE, self._tests[id(step)])
        elif isinstance(step, Choice):
            exits = []
            for option in step.steps[:-1]:
                fork = self._emit(_FORK)
                self._repeat(option)
                exits.append(self._emit(_JUMP))
                self._point_here(_FORK, [fork])
            self._repeat(step.steps[-1])
            self._point_here(_JUMP, exits)
        else:
            # A group emits an instruction too, so that counting out an empty one reaches the limit.
            self._emit(*((_OPEN, step) if isinstance(step, Run) else (_JUMP, len(self._code) + 1)))
            for inner in step.steps:
                self._repeat(inner)
            if isinstance(step, Run):
                self._emit(_CLOSE)

    def _emit(self, operation: int, argument: Any = None) -> int:
        if len(self._code) >= MAX_PROGRAM:
            raise WrapperError(
                f"{self._wrapper}: the cardinalities in {self._path} count out more than "
                f"{MAX_PROGRAM:,} steps; leave the large maximum open, as in '1;'"
            )
        self._code.append((operation, argument))
        return len(self._code) - 1

    def _point_here(self, operation: int, instructions: Sequence[int]) -> None:
        for at in instructions:
            self._code[at] = (operation, len(self._code))

    def run(self, parent: LexborNode, budget: list[int]) -> list[Item] | None:
        nodes = list(self._children(parent))
        taken: dict[tuple[_Test, int], list[Item] | None] = {}
        tried: set[tuple[int, int]] = set()
        waiting: list[tuple[int, int, _Trail]] = [(0, 0, None)]
        while waiting:
            at, position, trail = waiting.pop()
            while (at, position) not in tried:
                tried.add((at, position))
                budget[0] -= 1
                if budget[0] < 0:
                    raise InputError(f"takes the wrapper's pattern more than {MAX_TRIES:,} tries")
                operation, argument = self._code[at]
                at += 1
                if operation == _TAKE:
                    if position == len(nodes):
                        break
                    if (argument, position) not in taken:
                        taken[argument, position] = argument.take(nodes[position], budget)
                    if (items := taken[argument, position]) is None:
                        break
                    trail, position = (_TAKE, items, position, trail), position + 1
                elif operation == _FORK:
                    waiting.append((argument, position, trail))
                elif operation == _JUMP:
                    at = argument
                elif operation == _SKIP:
                    position = len(nodes)
                elif operation != _END:
                    trail = (operation, argument, position, trail)
                elif position == len(nodes):
                    return _items(trail, nodes)
                else:
                    break
        return None

    def _children(self, parent: LexborNode) -> Iterator[LexborNode]:
        for node in parent.iter(include_text=True):
            if self._skips_tbody and node.tag == "tbody":
                yield from self._children(node)
            elif node.is_element_node or (node.is_text_node and (node.text_content or "").strip()):
                yield node


def _items(trail: _Trail, nodes: Sequence[LexborNode]) -> list[Item]:
    """The trail, which runs backwards, as records within records."""
    levels: list[tuple[int, list[Item]]] = [(0, [])]
    while trail is not None:
        operation, argument, position, trail = trail
        if operation == _TAKE:
            levels[-1][1].extend(reversed(argument))
        elif operation == _CLOSE:
            levels.append((position, []))
        else:
            end, items = levels.pop()
            if end > position:
                levels[-1][1].append(Matched(argument, nodes[position:end], items[::-1]))
    return levels[0][1][::-1]


class _Test:
    """A step that consumes one node."""

    def __init__(self, step: Element | Text, path: str, wrapper: str) -> None:
        self._step, self._path = step, path
        self._inner: _Program | None = None
        self.tag = "-text"
        if isinstance(step, Element):
            name = step.name.strip().lower()
            self.tag, self._path = _FAMILIES.get(name, name), f"{path} > {name}"
            self._inner = _Program(step.steps, self._path, wrapper) if step.steps else None

    def take(self, node: LexborNode, budget: list[int]) -> list[Item] | None:
        step, tag = self._step, (node.tag or "").lower()
        if self.tag != _FAMILIES.get(tag, tag) and not (self.tag == "*" and node.is_element_node):
            return None
        if isinstance(step, Text):
            text = _spaced(node.text_content)
            if step.literal is not None and text != _spaced(step.literal):
                return None
            return [Bound(step, text, self._path)] if step.bind else []
        items: list[Item] = []
        present = node.attributes if step.attributes else {}
        for attribute in step.attributes:
            if (name := attribute.name.lower()) not in present:
                return None
            text = _spaced(present[name])
            if attribute.value is not None and text != _spaced(attribute.value):
                return None
            if attribute.bind:
                items.append(Bound(attribute, text, f"{self._path} @{name}"))
        inner = self._inner.run(node, budget) if self._inner else []
        return None if inner is None else items + inner


def _spaced(text: str | None) -> str:
    return " ".join((text or "").split())
