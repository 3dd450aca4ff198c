"""The data that Next.js streams to its components, in calls of `self.__next_f.push`.

The calls' strings join into rows: `5:["$","$L6",null,{"product":{...}}]` is an element with its
props, and `7:T4d,...` a text of that many bytes, to which `"$7"` refers.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

import orjson

from gleanery.documents.embedded.literals import MAX_NESTING
from gleanery.records import Value

_CALL = re.compile(rb'__next_f\.push\(\[\s*1\s*,\s*("(?:[^"\\]++|\\.)*+")')
_ROW = re.compile(rb"([\da-f]{0,8}):(?:T([\da-f]{1,8}),)?")
_REFERENCE = re.compile(r"\$@?([\da-f]+)((?::[^:]+)*)")
_MAX_COPIED = 200_000  # values that references repeat; past this many they are null
_PLACES = {"type": 1, "key": 2, "props": 3}  # of an element


class Flight:
    def __init__(self, markup: bytes) -> None:
        self._rows = dict(_rows(markup))
        self._copied = 0

    def linked_data(self) -> Iterator[bytes]:
        """The text of each JSON-LD script that the page would add."""
        for _, props in self._elements():
            if props.get("type") == "application/ld+json":
                inner = props.get("dangerouslySetInnerHTML")
                text = inner.get("__html") if isinstance(inner, dict) else props.get("children")
                if isinstance(text := self._resolved(text), str):
                    yield text.encode()

    def props(self) -> Iterator[tuple[str, Value]]:
        """Each object or list of objects that a component is given, with its name there.

        The plain values that it is given come together, as `props`.
        """
        for tag, props in self._elements():
            if isinstance(tag, str) and tag.startswith("$L"):
                given = {key: self._resolved(v) for key, v in props.items() if key != "children"}
                yield from ((key, value) for key, value in given.items() if _is_data(value))
                plain = {k: v for k, v in given.items() if isinstance(v, str | int | float)}
                if len(plain) > 1:
                    yield "props", plain

    def _elements(self) -> Iterator[tuple[Value, dict[str, Value]]]:
        waiting = list(reversed(self._rows.values()))
        while waiting:
            value = waiting.pop()
            if _is_element(value):
                yield value[1], value[3]
            if isinstance(value, dict | list):
                waiting += reversed(value.values() if isinstance(value, dict) else value)

    def _resolved(self, value: Value, depth: int = 0, *, is_copy: bool = False) -> Value:
        """A copy with references followed, and null for elements and for what JSON cannot hold."""
        self._copied += is_copy
        if depth > MAX_NESTING or _is_element(value) or (is_copy and self._copied > _MAX_COPIED):
            return None
        if isinstance(value, dict):
            return {k: self._resolved(v, depth + 1, is_copy=is_copy) for k, v in value.items()}
        if isinstance(value, list):
            return [self._resolved(item, depth + 1, is_copy=is_copy) for item in value]
        if not (isinstance(value, str) and value.startswith("$")):
            return value
        if reference := _REFERENCE.fullmatch(value):
            target = _at(self._rows.get(reference[1]), reference[2].split(":")[1:])
            return self._resolved(target, depth + 1, is_copy=True)
        # A dollar sign of the text's own, a date, a long integer.
        return value[1:] if value[1:2] == "$" else value[2:] if value[1:2] in ("D", "n") else None


def _rows(markup: bytes) -> Iterator[tuple[str, Value]]:
    pieces = []
    for literal in _CALL.findall(markup):
        with suppress(orjson.JSONDecodeError):
            pieces.append(orjson.loads(literal))
    stream, position = "".join(pieces).encode(), 0
    while position < len(stream):
        row = _ROW.match(stream, position)
        if row and row[2]:
            position = row.end() + int(row[2], 16)
            text = stream[row.end() : position].decode(errors="replace")
            yield row[1].decode(), f"${text}" if text.startswith("$") else text
            continue
        position = stream.find(b"\n", position) + 1 or len(stream)
        if row:
            with suppress(orjson.JSONDecodeError):  # rows that name code and hints are not JSON
                yield row[1].decode(), orjson.loads(stream[row.end() : position])


def _at(value: Value, steps: list[str]) -> Value:
    for step in steps:
        if _is_element(value) and step in _PLACES:
            value = value[_PLACES[step]]
        elif isinstance(value, list):
            is_index = step.isdecimal() and len(step) < 9 and int(step) < len(value)
            value = value[int(step)] if is_index else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _is_element(value: Value) -> bool:
    is_marked = isinstance(value, list) and len(value) >= 4 and value[0] == "$"
    return is_marked and isinstance(value[3], dict)


def _is_data(value: Value) -> bool:
    first = value[0] if value and isinstance(value, list) else value
    return bool(first) and isinstance(first, dict)
