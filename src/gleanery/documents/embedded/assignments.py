"""Data that a script assigns or passes on: `a = {...}`, `b.push({...})`, `JSON.parse("...")`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from gleanery.documents.embedded.literals import STRING, LiteralReader, is_sound, string_value
from gleanery.records import Value

_LONGEST_NAME = 100
# The sign and what leads from it to a literal. A call may first say what it reports: `f("a", {`.
_LEAD = re.compile(
    r"""(?:=|\((?:\s*+["'][\w .:-]{0,60}+["']\s*+,){0,3}+)\s*+"""
    r"""(?:(?=[{\[])|(JSON\.parse\(\s*+)(?=["'`]))"""
)
_NAME_END = re.compile(r"""(?:["']\])?\s*+""")
# Matched against the reversed text before the sign, as a pattern cannot be anchored at its end.
_REVERSED_NAME = re.compile(r"""\s*+((?:[\w$.]++|\]["'][\w$-]++["']\[)++)""")
# Keywords, and the one-letter names of minified code, which change at each release.
_NO_NAME = re.compile(
    r"function|if|while|for|switch|catch|return|push|self\.__next_f\.push|.(?:\..*)?"
)
_JSON_START = re.compile(r'[\[\s]*+\{\s*+"')
# The strict parser is 50 times faster, but each failure costs it a pass over the script.
_STRICT_FAILURES = 10
_COMMENT_REACH = 300
_COMMENT_START = re.compile(r"(?:^|[\s;{}])/\*")


def assigned(script: str, name: str | None = None) -> Iterator[tuple[str, Value]]:
    """Each object or list with the name that it is given or passed to; or only those of `name`."""
    literals = _Literals(script)
    position = 0
    while lead := _next_lead(script, position, name):
        position = lead.end()
        found = _name_before(script, lead.start())
        if found and name in (None, found) and not _is_commented(script, lead.start()):
            value, position = _parsed_string(script, position) if lead[1] else literals.at(position)
            if value:
                yield found, value


class _Literals:
    def __init__(self, script: str) -> None:
        self._script = script
        self._strict = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
        self._failures = 0

    def at(self, start: int) -> tuple[Value, int]:
        """The literal that opens at `start`, or None, and the place where reading stopped."""
        if self._failures < _STRICT_FAILURES and _JSON_START.match(self._script, start):
            with suppress(ValueError, RecursionError):
                value, end = self._strict.raw_decode(self._script, start)
                if is_sound(value):
                    return value, end
            self._failures += 1
        reader = LiteralReader(self._script)
        return reader.read(start), reader.position


def last_word(name: str) -> str:
    """The part of a name that every way of writing it contains."""
    return name.rpartition(".")[2]


def _next_lead(script: str, position: int, name: str | None) -> re.Match[str] | None:
    if name is None:
        return _LEAD.search(script, position)
    word = last_word(name)
    while word and (position := script.find(word, position)) >= 0:
        position += len(word)
        gap = _NAME_END.match(script, position)
        if gap and (lead := _LEAD.match(script, gap.end())):
            return lead
    return None


def _name_before(script: str, sign: int) -> str | None:
    """The name that stands before an `=` or a `(`. It is `window.a` for `window["a"]` too."""
    found = _REVERSED_NAME.match(script[max(0, sign - _LONGEST_NAME) : sign][::-1])
    if not found:
        return None
    name = re.sub(r"""["']\]""", "", re.sub(r"""\[["']""", ".", found[1][::-1])).strip(".")
    return None if _NO_NAME.fullmatch(name) else name


def _is_commented(script: str, sign: int) -> bool:
    before = script[max(0, sign - _COMMENT_REACH) : sign]
    line = before.rpartition("\n")[2].lstrip()
    return line.startswith("//") or bool(_COMMENT_START.search(before.rpartition("*/")[2]))


def _parsed_string(script: str, position: int) -> tuple[Value, int]:
    literal = STRING.match(script, position)
    if not literal:
        return None, position
    text = string_value(literal[0]).strip()
    value, _ = _Literals(text).at(0) if text.startswith(("{", "[")) else (None, 0)
    return value, literal.end()
