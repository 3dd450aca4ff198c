"""Text from pages and file names, made safe to show on a terminal."""

import codecs
import re
from io import RawIOBase
from typing import Any, BinaryIO

# Controls start escape sequences, direction overrides reorder the rest of the line, and lone
# surrogates (from undecodable file names) cannot be encoded. Persian's half-space is none of these.
_UNSAFE = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would obey spelt out as an escape."""
    return _escape_controls(re.sub(r"[\t\n\r\u2028\u2029]+", " ", text))


def _escape_controls(text: str) -> str:
    """Spell out what a terminal would obey, as JSON does, and keep tabs and line breaks."""
    return re.sub(rf"[{_UNSAFE}]|\r(?!\n)", lambda found: rf"\u{ord(found[0]):04x}", text)


class Screen(RawIOBase):
    """Passes UTF-8 on to a terminal, without anything that it would obey."""

    def __init__(self, terminal: BinaryIO) -> None:
        self._terminal = terminal
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, chunk: Any) -> int:
        self._terminal.write(_escape_controls(self._decoder.decode(bytes(chunk))).encode())
        self._terminal.flush()
        return len(chunk)
