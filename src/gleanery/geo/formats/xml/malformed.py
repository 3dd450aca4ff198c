"""Mending the slips that make exported XML malformed and leave its meaning plain."""

import re
from collections.abc import Iterator

# Databases hold control characters, and exporters copy them, though XML allows none.
_CONTROLS = bytes({*range(32)} - {*b"\t\n\r"})
_STRAY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_CONTROL_REFERENCE = re.compile(
    rb"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[\da-fA-F]));"
)
_OPENING, _CLOSING = b"<![CDATA[", b"]]>"


def mended(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The XML without blanks before the declaration, control characters, or stray `&`."""
    has_begun = is_literal = False
    for whole in _pieces(chunks):
        piece = whole.translate(None, _CONTROLS)
        piece = piece if has_begun else piece.lstrip()
        parts, start = [], 0
        while start < len(piece):
            mark = _CLOSING if is_literal else _OPENING
            found = piece.find(mark, start)
            end = len(piece) if found < 0 else found + len(mark)
            part = piece[start:end]
            if not is_literal and b"&" in part:
                part = _CONTROL_REFERENCE.sub(b"", _STRAY.sub(b"&amp;", part))
            parts.append(part)
            start, is_literal = end, is_literal ^ (found >= 0)
        if parts:
            has_begun = True
            yield b"".join(parts)


def _pieces(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The chunks, cut anew where no reference and no mark of a CDATA section is split."""
    rest = b""
    for chunk in chunks:
        chunk = rest + chunk
        cut = max(map(chunk.rfind, (b">", b" ", b";"))) + 1 or len(chunk)
        yield chunk[:cut]
        rest = chunk[cut:]
    yield rest
