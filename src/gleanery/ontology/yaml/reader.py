"""YAML as located nodes, with none of the guesses that change a meaning silently."""

import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from gleanery.errors import GleaneryError, OntologyError
from gleanery.ontology.files import Location, Node, decode

MAX_DEPTH = 40  # an ontology needs 9
MAX_ALIASED = 1_000_000  # values repeated through aliases; a few lines could otherwise ask for 10⁹

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_HINTS = (
    ("escape", "put text with backslashes in single quotes"),
    ("tab character", "indent with spaces"),
    ("cannot start any token", "indent with spaces, and quote text that starts with '@' or '%'"),
    ("mapping values", "check the indentation, and quote text that holds ': '"),
    ("", "check the indentation and the brackets, and quote text that holds '{', '[' or '?'"),
)


def read_yaml(data: bytes | str, file: str, error: type[GleaneryError] = OntologyError) -> Node:
    """The file's one document. Faults, now and when its nodes are read, are raised as `error`."""
    return _Composer(decode(data, Location(file, error=error)), file, error).document()


class _Composer:
    def __init__(self, text: str, file: str, error: type[GleaneryError]) -> None:
        self.lines = re.split("[\n\u2028\u2029]", text)
        self.file, self.error = file, error
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.count = self.aliased = 0
        self.events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)

    def document(self) -> Node:
        for number, line in enumerate(self.lines, 1):
            if odd := _UNPRINTABLE.search(line):
                # Zero bytes come from UTF-16 that was saved with no byte order mark.
                or_else = ", or save the file as UTF-8" if "\0" in line else ""
                self._line(number).fail(f"remove the control character {odd[0]!r}{or_else}")
            if line.startswith("```"):
                self._line(number).fail("remove the ``` lines around the YAML")
            if re.match(r"\s*[\w-]+:\xa0", line):
                self._line(number).fail("a no-break space follows the colon; use a plain one")
            if line.lstrip(" ").startswith("\xa0"):
                self._line(number).fail(
                    "this line is indented with no-break spaces; use plain ones"
                )
        try:
            found = [
                self._node(next(self.events), 0)
                for event in self.events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            self._syntax_error(error)
        found = [node for node in found if node.value is not None]
        if len(found) > 1:
            found[1].fail("a second YAML document starts here; remove the '---' above it")
        return found[0] if found else Node(None, self._line(1))

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> NoReturn:
        mark, begun = error.problem_mark, error.context_mark
        problem = error.problem or "invalid syntax"
        hint = next(hint for sign, hint in _HINTS if sign in problem)
        if mark and begun and begun.line != mark.line:
            problem += f" {error.context} that starts on line {begun.line + 1}"
        line, column = (mark.line + 1, mark.column + 1) if mark else (None, None)
        Location(self.file, line, column, self.error).fail(f"not valid YAML: {problem}; {hint}")

    def _line(self, number: int) -> Location:
        return Location(self.file, number, error=self.error)

    def _node(self, event: Any, depth: int) -> Node:
        place = self._line(event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", place)
        if depth > MAX_DEPTH:
            place.fail(f"nested more than {MAX_DEPTH} levels deep")
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            place.fail(
                f"YAML reads {event.tag!r} as a tag; put text that starts with '!' in quotes"
            )
        first = self.count
        self.count += 1
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.value or event.style else None
            node = Node(value, place, written=self._written(event))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(self._sequence(depth), place)
        else:
            node = Node(self._mapping(depth), place)
        if event.anchor:
            self.anchors[event.anchor] = node, self.count - first
        return node

    def _written(self, event: Any) -> str:
        start, end = event.start_mark, event.end_mark
        lines = self.lines[start.line : end.line + 1] or [""]
        if start.line == end.line:
            # Only a rule needs its column, and padding each name of a long list would be quadratic.
            padding = " " * start.column if start.column < 1000 else ""
            return padding + lines[0][start.column : end.column]
        lines[-1] = lines[-1][: end.column]
        return "\n".join([" " * start.column + lines[0][start.column :], *lines[1:]])

    def _alias(self, name: str, place: Location) -> Node:
        if name not in self.anchors:
            place.fail(f"*{name} refers to no anchor above; quote text that starts with '*'")
        node, size = self.anchors[name]
        self.count += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            place.fail(f"aliases repeat more than {MAX_ALIASED:,} values")
        return Node(node.value, node.place, written=node.written)

    def _sequence(self, depth: int) -> list[Node]:
        items: list[Node] = []
        previous = None
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._node(event, depth + 1))
            if _is_one_number(previous, event):
                one, other = items[-2].value, items[-1].value
                items[-1].fail(
                    f'YAML reads {one},{other} as two items; write "{one},{other}" for one, '
                    f"or {one}, {other} for two"
                )
            previous = event
        return items

    def _mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self._node(event, depth + 1)
            name, node = key.text("a key"), self._node(next(self.events), depth + 1)
            node.key_place = key.place
            if key.written.strip() == "<<":
                for other in node.items():
                    merged = other.entries("what '<<' merges") | merged
            elif name in entries:
                first = entries[name].key_place or key.place
                key.fail(f"{name!r} is already given on line {first.line}; keep one of the two")
            else:
                entries[name] = node
        return merged | entries


def _is_one_number(left: Any, right: Any) -> bool:
    """Whether two items of a list look like `1,299`: bare digits around a comma with no space."""
    return (
        all(isinstance(event, yaml.ScalarEvent) and not event.style for event in (left, right))
        and left.value[-1:].isdigit()
        and right.value[:1].isdigit()
        and left.end_mark.index + 1 == right.start_mark.index
    )
