"""JSON as people and scripts write it: bare keys, any quotes, comments, stray commas, code."""

import math
import re
from contextlib import suppress
from typing import cast

import orjson

from gleanery.records import Value

MAX_NESTING = 100

_SPACE = re.compile(r"(?s)(?:\s++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+")
_QUOTED = r""""(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?"""
# Templates paste text into JSON unescaped (`"27" monitor"`), so there a quote ends a string only
# if what follows could follow a string.
_AFTER_STRING = (
    r"""\s*+(?:[}\]]|/[/*]|[:,]\s*+(?:["'{\[}\],/\d-]|true|false|null|\w++\s*+:)|\Z)"""
    r'|[ \t\r]*+\n\s*+"'
)
STRING = re.compile(f"(?s){_QUOTED}")
_PASTED_STRING = re.compile(rf'(?s)"(?:[^"\\]++|\\.|"(?!{_AFTER_STRING}))*+"?|{_QUOTED}')
_WORD = re.compile(r"[\w$@.!+-]++")
_NUMBER = re.compile(r"-?(?:(?:0|[1-9]\d{0,17})(\.\d*)?|(\.\d+))([eE][+-]?\d{1,3})?", re.ASCII)
_CODE = re.compile(rf"""(?s)[^"'`/,()\[\]{{}}]++|//[^\n]*+|/\*.*?(?:\*/|\Z)|{_QUOTED}|.""")
_ESCAPE = re.compile(r"(?s)\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|u\{([\da-fA-F]{1,5})\}|(.))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\n": ""}
_CONSTANTS = {"true": True, "!0": True, "false": False, "!1": False, "null": None}
_NOT_DATA = object()


class LiteralReader:
    """Reads literals out of a text, moving only forward. Nothing is run.

    A member that only running the code would tell (`a: f(x)`, `b: "x" + y`) is left out of its
    object, and is null in a list. `pasted` allows unescaped quotes inside strings.
    """

    def __init__(self, text: str, *, pasted: bool = False) -> None:
        self.text = text
        self.position = 0
        self._string = _PASTED_STRING if pasted else STRING

    def read(self, position: int) -> Value:
        """The object or list that opens at `position`; None if it is cut short or too deep."""
        self.position = position
        try:
            return self._value(0)
        except ValueError:
            return None

    def _value(self, depth: int) -> Value:
        if depth > MAX_NESTING:
            raise ValueError
        char = self._peek()
        if char in "{[":
            self.position += 1
            return self._object(depth + 1) if char == "{" else self._list(depth + 1)
        if token := self._take(self._string):
            return _NOT_DATA if char == "`" and "${" in token else string_value(token)
        return _word_value(self._take(_WORD))

    def _object(self, depth: int) -> dict[str, Value]:
        members = {}
        while self._has_more():
            quoted = self._take(STRING)
            key = string_value(quoted) if quoted else self._take(_WORD)
            if key and self._peek() == ":":
                self.position += 1
                if (value := self._member(depth)) is not _NOT_DATA:
                    members[key] = value
            else:
                self._skip_code()
        return members

    def _list(self, depth: int) -> list[Value]:
        items = []
        while self._has_more():
            value = self._member(depth)
            items.append(None if value is _NOT_DATA else value)
        return items

    def _member(self, depth: int) -> Value:
        value = self._value(depth)
        following = self._peek()
        is_comma_missing = following in '"{' and value is not _NOT_DATA
        if following in ",]}" or is_comma_missing:
            return value
        self._skip_code()
        return _NOT_DATA

    def _has_more(self) -> bool:
        while (char := self._peek()) == ",":
            self.position += 1
        if char in "]}":
            self.position += 1
        return char not in "]}"

    def _skip_code(self) -> None:
        """Move to the comma or bracket that ends an expression."""
        depth = 0
        for token in _CODE.finditer(self.text, self.position):
            self.position = token.start()
            char = self.text[self.position]
            if depth == 0 and char in ",]}":
                return
            depth += (char in "([{") - (char in ")]}")
            if depth < 0:
                raise ValueError
        self.position = len(self.text)

    def _peek(self) -> str:
        self._take(_SPACE)
        if self.position >= len(self.text):
            raise ValueError
        return self.text[self.position]

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.position)
        if not found:
            return ""
        self.position = found.end()
        return found[0]


def is_sound(value: Value) -> bool:
    """Whether a strict parser's result can be walked and written, as a `LiteralReader`'s can.

    It cannot if it nests over 254 deep, or holds half a surrogate pair or an enormous integer.
    """
    try:
        orjson.dumps(value)
    except orjson.JSONEncodeError:
        return False
    return True


def string_value(literal: str) -> str:
    """What a quoted JavaScript string stands for."""
    text = literal[1:-1]
    if "\\" not in text:
        return text
    with suppress(orjson.JSONDecodeError):  # most are written by a JSON encoder
        return cast(str, orjson.loads(literal))
    text = _ESCAPE.sub(_unescaped, text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2] or escape[3]:
        return chr(int(code, 16))
    return _ESCAPED.get(escape[4], escape[4])


def _word_value(word: str) -> Value:
    number = _NUMBER.fullmatch(word)
    if not number:  # digits that no number spells, such as a barcode's leading zeros, stay text
        return word if word.isdigit() else _CONSTANTS.get(word, _NOT_DATA)
    if not any(number.groups()):
        return int(word)
    return float(word) if math.isfinite(float(word)) else _NOT_DATA
