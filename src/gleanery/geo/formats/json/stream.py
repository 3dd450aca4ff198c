"""JSON of any size, read a value at a time."""

import json
import re
from collections.abc import Iterator

from gleanery.errors import InputError
from gleanery.records import Value

_BLANK = re.compile(r"[\s\x1e]*")  # RFC 8142 puts a record separator before each text
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LONGEST_WORD = len("-Infinity")


class JsonStream:
    """Malformed JSON raises `InputError`, with its line."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._decode = json.JSONDecoder(parse_constant=lambda _: None, strict=False).raw_decode
        self._text, self._at = "", 0
        self._line, self._counted = 1, 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def peek(self) -> str:
        """The next character that is not blank; nothing at the end."""
        while True:
            self._at = blank.end() if (blank := _BLANK.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._fill():
                return self._text[self._at : self._at + 1]

    def value(self) -> Value:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos + _LONGEST_WORD >= len(self._text) or "Unterm" in error.msg
                line = self.line + self._text.count("\n", self._at, error.pos)
                if not (is_cut and self._fill()):
                    raise _malformed(line, error.msg.removesuffix(" at").lower()) from None
            except (RecursionError, ValueError):
                raise _malformed(self.line, "a value is too deep or too long") from None
            else:
                # A number may go on in the next chunk.
                if end + _LONGEST_WORD < len(self._text) or not self._fill():
                    is_odd = _SURROGATE.search(self._text, self._at, end)
                    self._at = end
                    return _writable(value) if is_odd else value

    def items(self) -> Iterator[None]:
        """Stops before each item of an array, which the caller must read."""
        return self._each("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of an object, which the caller must read."""
        for _ in self._each("{", "}"):
            key = self.value()
            self._take(":")
            yield str(key)

    def skip_line(self) -> None:
        while (end := self._text.find("\n", self._at)) < 0 and self._fill():
            pass
        self._at = end + 1 if end >= 0 else len(self._text)

    def _each(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._at += 1

    def _take(self, sign: str) -> None:
        if (found := self.peek()) != sign:
            raise _malformed(self.line, f"expecting {sign!r}" if found else "the file ends early")
        self._at += 1

    def _fill(self) -> bool:
        """Read more of the file, and return whether there was any.

        Double what is unread, so that a huge value is tried only a few times.
        """
        pieces, wanted = [], len(self._text) - self._at
        for chunk in self._chunks:
            pieces.append(chunk.decode())
            if (wanted := wanted - len(chunk)) < 0:
                break
        if any(pieces):
            self._line = self.line
            self._text, self._at, self._counted = self._text[self._at :] + "".join(pieces), 0, 0
        return any(pieces)


def _writable(value: Value) -> Value:
    """The value with U+FFFD for each half of a surrogate pair, which no output could hold."""
    if isinstance(value, str):
        return re.sub("[\ud800-\udfff]", "\ufffd", value)
    if isinstance(value, list):
        return list(map(_writable, value))
    if isinstance(value, dict):
        return {_writable(key): _writable(member) for key, member in value.items()}
    return value


def _malformed(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: malformed JSON: {cause}")
