"""Running the token automaton, for a property's pattern or a rule of prose.

Empty edges are followed once, when a pattern is prepared, so every move at run time consumes a
token. A forward pass notes which states can be reached at each token, and a backward pass finds
the best way on from each. No pair of state and token is visited twice, whatever the pattern.
"""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple

from gleanery.ontology.patterns import START, Edge, Pattern
from gleanery.values.patterns.expressions import Expression
from gleanery.values.patterns.literals import Literal, Literals, Places
from gleanery.values.patterns.matches import Match, Step, StepChain
from gleanery.values.patterns.passage import Passage

GAP_WORDS = 8  # room for an apposition: "Norda, the largest maker in the north, recalled"
MAX_NESTING = 25  # patterns at work within each other; well inside Python's recursion limit

# With a gap, the longest span would join the farthest things. So a further part outweighs any gap,
# and a shorter gap outweighs a longer name.
_PART_WEIGHT = 1000
_GAP_WEIGHT = -20
_ENTRY = ""  # the start state, before anything is consumed; no state can have this name

Terms = Callable[[Edge, int], Iterable[tuple[int, Any]]]
"""For a `value`, `label` or `member` edge and a token: each end of such a thing that starts
there, with whatever the caller wants back in `Step.found`. The preferred one comes first."""

Starts = Iterable[int] | None
"""The only tokens where a match can start, if the caller knows them from `opening_edges`."""


class _Option(NamedTuple):
    marks: tuple[Edge, ...]
    """The empty edges on the way to it that open or emit."""
    edge: Edge
    literal: Literal | None


class _State(NamedTuple):
    options: list[_Option]
    accepts: tuple[Edge, ...] | None
    """The marks on the way to acceptance, if it needs no further token."""


_Move = tuple[_Option, int, Any]
_IDLE: dict[str | None, list[_Move]] = {_ENTRY: []}


class Matcher:
    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        literals = {edge: Literal(edge) for edge in pattern.edges("word", "exact")}
        self.literals = list(literals.values())
        self._literals = Literals(self.literals)
        self.first_forms = frozenset(literal.forms[0] for literal in self.literals)
        self._accepts = lru_cache(maxsize=1024)(self._can_accept)
        self._expressions = {e.argument: Expression(e.argument) for e in pattern.edges("regex")}
        self._has_gaps = any(pattern.edges("gap"))
        entered = {START, *(edge.target for edge in pattern.edges() if not _is_empty(edge))}
        self._states = {name: _closure(pattern, name, literals) for name in entered}
        self._states[_ENTRY] = _State(self._states[START].options, None)
        self.opening_edges = [option.edge for option in self._states[_ENTRY].options]
        self._needs_literals = not self._can_accept(())

    def find(self, passage: Passage, terms: Terms, starts: Starts = None) -> list[Match]:
        """The best matches that do not overlap, in text order."""
        matches = self.by_start(passage, terms, starts)
        taken: list[int] = []
        for match in sorted(matches.values(), key=lambda match: (-match.weight, match.start)):
            at = bisect(taken, match.start)
            clear_before = at == 0 or matches[taken[at - 1]].end <= match.start
            if clear_before and (at == len(taken) or match.end <= taken[at]):
                insort(taken, match.start)
        return [matches[start] for start in taken]

    def by_start(
        self, passage: Passage, terms: Terms, starts: Starts = None
    ) -> Mapping[int, Match]:
        """The best match from each token, kept with the passage for other patterns that use it.

        A pattern that is asked for while it is at work finds nothing, so self-reference ends.
        """
        if self.is_running(passage):
            return {}
        if self not in passage.results:
            passage.running.add(self)
            try:
                passage.results[self] = self._run(passage, terms, starts)
            finally:
                passage.running.discard(self)
        found: Mapping[int, Match] = passage.results[self]
        return found

    def may_match(self, forms: Set[str]) -> bool:
        """Whether a passage with these of its literals' forms is worth a run."""
        return self._accepts(self.first_forms.intersection(forms))

    def is_running(self, passage: Passage) -> bool:
        return self in passage.running or len(passage.running) >= MAX_NESTING

    def _run(self, passage: Passage, terms: Terms, starts: Starts) -> dict[int, Match]:
        places = self._literals.places(passage)
        if self._needs_literals and not (places and self.may_match(places.keys())):
            return {}
        reached = self._forward(passage, places, terms, starts)
        best: dict[tuple[str | None, int], StepChain] = {}
        onward: dict[str | None, StepChain] = {}
        for at in sorted(reached, reverse=True):
            skipping = onward if onward and at + 1 in reached and self._skips(passage, at) else {}
            onward = {}
            if reached[at] == _IDLE:
                continue  # nothing starts here or comes this way, as at most tokens
            for name, moves in reached[at].items():
                path = self._best_move(at, moves, best, skipping.get(name) if name else None)
                if path:
                    onward[name] = path
                if (marks := self._states[name].accepts) is not None and not (
                    path and path.weight > 0
                ):
                    path = StepChain(0, at, tuple(Step(mark, at, at) for mark in marks), None)
                if path:
                    best[name, at] = path
        return {
            at: Match(passage, at, path.end, path.weight, path)
            for (name, at), path in best.items()
            if name == _ENTRY
        }

    def _can_accept(self, places: Container[str]) -> bool:
        """Whether the words that are there could suffice; rules out most sentences at once."""
        names: list[str | None] = [_ENTRY]
        seen = set(names)
        for name in names:
            if self._states[name].accepts is not None:
                return True
            for _, edge, literal in self._states[name].options:
                if edge.target not in seen and (not literal or literal.forms[0] in places):
                    seen.add(edge.target)
                    names.append(edge.target)
        return False

    def _skips(self, passage: Passage, at: int) -> bool:
        tokens = passage.tokens
        return self.pattern.skips_symbols and at < len(tokens) and tokens[at].kind == "symbol"

    def _forward(
        self, passage: Passage, places: Places, terms: Terms, starts: Starts
    ) -> dict[int, dict[str | None, list[_Move]]]:
        count = len(passage.tokens)
        reached: dict[int, dict[str | None, list[_Move]]] = defaultdict(dict)
        for at in range(count) if starts is None else starts:
            reached[at][_ENTRY] = []
        for at in range(min(reached, default=count), count):
            if at not in reached:
                continue
            skips = reached[at] != _IDLE and self._skips(passage, at)
            for name, moves in reached[at].items():
                for option in self._states[name].options:
                    if option.literal and at not in places.get(option.literal.forms[0], ()):
                        continue
                    for end, found in self._ends(option, passage, places, terms, at):
                        if at < end <= count:
                            moves.append((option, end, found))
                            reached[end].setdefault(option.edge.target, [])
                if skips and name:
                    reached[at + 1].setdefault(name, [])
        return reached

    def _ends(
        self, option: _Option, passage: Passage, places: Places, terms: Terms, at: int
    ) -> Iterable[tuple[int, Any]]:
        edge = option.edge
        if option.literal:
            end = option.literal.end(passage, places, at)
            return [(end, None)] if end else []
        if edge.kind == "regex":
            fits = self._expressions[edge.argument].fits
            return [
                (end, None) for end in word_ends(passage, at, 1) if fits(passage.written(at, end))
            ]
        if edge.kind in ("words", "gap"):
            most = GAP_WORDS if edge.kind == "gap" else int(edge.argument)
            return [(end, None) for end in word_ends(passage, at, most)]
        return terms(edge, at)

    def _best_move(
        self,
        at: int,
        moves: list[_Move],
        best: Mapping[tuple[str | None, int], StepChain],
        skipped: StepChain | None,
    ) -> StepChain | None:
        chosen = None
        for (marks, edge, _), end, found in moves:
            if rest := best.get((edge.target, end)):
                weight = rest.weight + self._weight(edge, end - at)
                if not chosen or weight > chosen.weight:
                    steps = (*(Step(mark, at, at) for mark in marks), Step(edge, at, end, found))
                    chosen = StepChain(weight, rest.end, steps, rest)
        if skipped:
            weight = skipped.weight + (not self._has_gaps)
            if not chosen or weight > chosen.weight:
                return StepChain(weight, skipped.end, (), skipped)
        return chosen

    def _weight(self, edge: Edge, length: int) -> int:
        if edge.kind == "gap":
            return _GAP_WEIGHT * length
        return length + _PART_WEIGHT * self._has_gaps


def word_ends(passage: Passage, at: int, most: int) -> Iterator[int]:
    """The ends of a run of at most so many words from a token. `GT-I9100` is one word."""
    tokens = passage.tokens
    if tokens[at].kind == "symbol":
        return
    count = 1
    # A "word" of more tokens than this is an address or a code, which no pattern takes apart.
    for index in range(at, min(len(tokens), at + 4 * most + 8)):
        token, glued = tokens[index], passage.is_glued(index)
        count += index > at and not glued and token.text not in "-–—/&"
        if count > most:
            return
        if token.kind != "symbol" or (glued and token.text in "+#%"):
            yield index + 1


def _is_empty(edge: Edge) -> bool:
    return edge.kind in ("empty", "open")


def _closure(pattern: Pattern, name: str | None, literals: Mapping[Edge, Literal]) -> _State:
    """What can follow a state through empty edges, in order of preference."""
    options: list[_Option] = []
    accepts = None
    seen: set[str] = set()
    pending: list[tuple[tuple[Edge, ...], Edge]] = [((), Edge("empty", target=name))]
    while pending:
        marks, edge = pending.pop()
        if not _is_empty(edge):
            options.append(_Option(marks, edge, literals.get(edge)))
            continue
        if edge.kind == "open" or edge.emits:
            marks = (*marks, edge)
        if edge.target is None:
            accepts = marks if accepts is None else accepts
        elif edge.target not in seen:
            seen.add(edge.target)
            pending += [(marks, onward) for onward in reversed(pattern.states[edge.target])]
    return _State(options, accepts)
