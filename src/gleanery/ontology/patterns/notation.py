"""The notation of patterns and rules: `{maker} ... (recall|withdraw) {units} bike`."""

import re
from dataclasses import dataclass, replace
from typing import Literal, NoReturn

from gleanery.errors import suggestion
from gleanery.ontology.files import Node
from gleanery.ontology.patterns.automaton import MAX_STATES, START, Edge, Kind, Pattern
from gleanery.ontology.patterns.expressions import MAX_LENGTH

MAX_NESTING = 30
MAX_WORDS = 100

_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*")
      | (?P<braced>\{[^{}]*\})
      | (?P<sign>=>|\.\.\.|…|[()|?*+{}"])
      | (?P<word>(?:(?!=>|\.\.\.)[^\s()|?*+{}"…])+)""",
    re.VERBOSE,
)
_PREFIXES: dict[str, Kind] = {"label": "label", "is": "member", "words": "words"}
_STRAYS = {
    "{": "this '{' is never closed",
    "}": "this '}' has no '{'",
    '"': "this quotation mark is never closed",
    ")": "this ')' has no '('",
}


@dataclass(frozen=True, slots=True)
class _Group:
    operator: Literal["sequence", "choice", "?", "*", "+", "emit"]
    parts: "tuple[_Group | Edge, ...]"
    emits: str | None = None


def parse_notation(node: Node, what: str) -> Pattern:
    """Compile a pattern or rule. A fault is raised with its line and column."""
    text = node.text(what)
    if len(text) > MAX_LENGTH:
        node.fail(f"{what} is longer than {MAX_LENGTH:,} characters; use a word class for words")
    builder = _Builder()
    builder.connect(_Parser(node, text, what).whole(), START, None)
    if len(builder.states) > MAX_STATES:
        node.fail(f"{what} has more than {MAX_STATES} parts; split it, or use a word class")
    return Pattern({name: tuple(edges) for name, edges in builder.states.items()}, notation=text)


class _Parser:
    def __init__(self, node: Node, text: str, what: str) -> None:
        self.node, self.what, self.length = node, what, len(text.rstrip())
        self.tokens = list(_TOKEN.finditer(text))[::-1]

    def whole(self) -> _Group:
        tree = self._choice(0)
        if self.tokens:
            self._fail(_STRAYS[")"])
        return tree

    @property
    def _next(self) -> str:
        return self.tokens[-1][0] if self.tokens else ""

    def _fail(self, message: str, token: re.Match[str] | None = None) -> NoReturn:
        token = token or (self.tokens[-1] if self.tokens else None)
        self.node.fail_at(token.start() if token else self.length - 1, f"{self.what}: {message}")

    def _choice(self, depth: int) -> _Group:
        options = [self._sequence(depth)]
        while self._next == "|":
            self.tokens.pop()
            options.append(self._sequence(depth))
        return _Group("choice", tuple(options))

    def _sequence(self, depth: int) -> _Group:
        parts = []
        while self._next not in ("", "|", ")"):
            parts.append(self._suffixed(self._atom(depth)))
        if not parts:
            self._fail("an alternative is empty; write ( ... )? for an optional part")
        return _Group("sequence", tuple(parts))

    def _suffixed(self, part: _Group | Edge) -> _Group | Edge:
        """Each kind of suffix once at most, in either order: `x+=>#`, `x=>#+`."""
        repeated = emitted = False
        while True:
            if (sign := self._next) in ("?", "*", "+") and not repeated:
                self.tokens.pop()
                repeated = True
                part = _Group("?" if sign == "?" else "*" if sign == "*" else "+", (part,))
            elif sign == "=>" and not emitted:
                arrow = self.tokens.pop()
                if not self.tokens or self.tokens[-1].lastgroup not in ("quoted", "word"):
                    self._fail("'=>' needs a \"value\" or # after it", arrow)
                emitted = True
                part = _Group("emit", (part,), self._literal(self.tokens.pop()))
            else:
                return part

    def _atom(self, depth: int) -> _Group | Edge:
        token = self.tokens.pop()
        if token.lastgroup == "braced":
            return self._reference(token)
        if token.lastgroup != "sign":
            text = self._literal(token)
            if token[0] == "..":
                self._fail("a gap is '...'; quote the dots to match them", token)
            by_lemma = token.lastgroup == "word" and any(map(str.isalnum, text))
            return Edge("word" if by_lemma else "exact", text)
        if token[0] in ("...", "…"):
            return _Group("?", (Edge("gap"),))
        if token[0] != "(":
            follows = f"{token[0]!r} must follow a word or group; quote it to match the symbol"
            self._fail(_STRAYS.get(token[0], follows), token)
        if depth >= MAX_NESTING:
            self._fail(f"groups are nested more than {MAX_NESTING} deep", token)
        group = self._choice(depth + 1)
        if not self.tokens:
            self._fail("this '(' is never closed", token)
        self.tokens.pop()
        return group

    def _literal(self, token: re.Match[str]) -> str:
        text = re.sub(r'\\(["\\])', r"\1", token[0][1:-1]) if token["quoted"] else token[0]
        if not text.strip():
            self._fail("there is nothing between these quotes", token)
        return text

    def _reference(self, token: re.Match[str]) -> Edge:
        prefix, colon, name = (part.strip() for part in token[0][1:-1].rpartition(":"))
        if colon and prefix not in _PREFIXES:
            self._fail(f"unknown prefix {prefix!r}; {suggestion(prefix, _PREFIXES)}", token)
        if not name:
            self._fail(f"{token[0]} names nothing", token)
        if prefix == "words" and not is_word_count(name):
            self._fail(f"{token[0]} needs a number from 1 to {MAX_WORDS}", token)
        return Edge(_PREFIXES.get(prefix, "value"), name, offset=token.start())


def is_word_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 4 and 0 < int(text) <= MAX_WORDS


class _Builder:
    """Builds the automaton by Thompson's construction, with alternatives as parallel edges."""

    def __init__(self) -> None:
        self.states: dict[str, list[Edge]] = {START: []}

    def _state(self) -> str:
        name = str(len(self.states))
        self.states[name] = []
        return name

    def connect(self, part: _Group | Edge, source: str, target: str | None) -> None:
        if isinstance(part, Edge):
            self.states[source].append(replace(part, target=target))
        elif part.operator == "sequence":
            for inner in part.parts[:-1]:
                between = self._state()
                self.connect(inner, source, between)
                source = between
            self.connect(part.parts[-1], source, target)
        elif part.operator in ("choice", "?"):
            for inner in part.parts:
                self.connect(inner, source, target)
        else:
            before, after = self._state(), self._state()
            self.connect(Edge("open" if part.emits else "empty"), source, before)
            self.connect(part.parts[0], before, after)
            if not part.emits:
                self.connect(Edge("empty"), after, before)
            self.connect(Edge("empty", emits=part.emits), after, target)
        if isinstance(part, _Group) and part.operator in ("?", "*"):
            self.connect(Edge("empty"), source, target)
