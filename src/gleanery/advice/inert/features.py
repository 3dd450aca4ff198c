"""Where in a file of geodata one feature and its values stand."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from gleanery.advice.inert.marks import Span
from gleanery.records import Evidence

_LINE = re.compile(r"line (\d+)")
_TAG = re.compile(
    r"<!\[CDATA\[.*?\]\]>|<!--.*?-->|(</)[^>]*>|(<)[^!?/][^>]*(?<!/)>|(<[^!?][^>]*>)", re.S
)
_BRACE = re.compile(r'"(?:\\.|[^"\\])*"|(\})|(\{)|(?!)()')
_FIGURE = r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
# Figures in a row, with at most a short name between two: `1 2`, `[1, 2]`, `lat="1" lon="2"`.
_COORDINATES = re.compile(
    rf"(?<![\w.:/-]){_FIGURE}(?:(?:[\s,;()\[\]]+|\"?,?\s*\"?(?:lon|lat|x|y)\"?[=:]\s*\"?){_FIGURE})+"
)
_ENVELOPE = re.compile(r'<(?:\w+:)?boundedBy\b.*?boundedBy>|"bbox"\s*:\s*\[[^\]]*\]', re.S)


def feature_spans(text: str, evidence: Mapping[str, Sequence[Evidence]]) -> list[Span]:
    """Each value's span in the file, within the feature that the evidence is of.

    A geometry's span is the feature's coordinates. An attribute's is its text, after its key.
    """
    entries = [(name, entry) for name, some in evidence.items() for entry in some]
    if not entries or not (line := _LINE.match(entries[0][1].path)):
        return []
    start, end = _extent(text, int(line[1]), [_pattern(e.text) for _, e in entries if e.context])
    own = _ENVELOPE.sub(lambda found: " " * len(found[0]), text[start:end])
    spans = []
    for name, entry in entries:
        if entry.context:
            key, pattern = (
                _pattern(entry.context.partition(": ")[0]).search(own),
                _pattern(entry.text),
            )
            found = (key and pattern.search(own, key.end())) or pattern.search(own)
        else:
            found = _coordinates(own)
        first, last = found.span() if found else (0, len(own.rstrip()))
        spans.append((start + first, start + last, name))
    return spans


def _extent(text: str, line: int, texts: Sequence[re.Pattern[str]]) -> tuple[int, int]:
    """The smallest element or object that opens on the line and has coordinates and the texts.

    A file may be all one line. In a table, where nothing opens, it is the line itself.
    """
    start = end = 0
    for _ in range(line):
        start, end = end, (text.find("\n", end) + 1) or len(text)
    best, most = (start, end), (False, -1)
    for first, last in _nodes(text, start, end):
        count = sum(bool(pattern.search(text, first, last)) for pattern in texts)
        if count >= most[1] or not most[0]:
            has_place = bool(_COORDINATES.search(text, first, last))
            if (has_place, count) > most:
                best, most = (first, last), (has_place, count)
        if most == (True, len(texts)):
            break
    return best


def _nodes(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Those that open between these offsets, each after the ones within it."""
    opening = text.lstrip("\ufeff \t\r\n\x1e")[:1]
    tokens = {"<": _TAG, "{": _BRACE, "[": _BRACE}.get(opening)
    opened: list[int] = []
    for token in tokens.finditer(text, start) if tokens else ():
        closes, opens, is_empty = token.groups()
        if not opened and token.start() >= end:
            return
        first = token.start() if is_empty else opened.pop() if closes and opened else None
        if opens:
            opened.append(token.start())
        elif first is not None and first < end:
            yield first, token.end()


def _coordinates(text: str) -> re.Match[str] | None:
    return max(_COORDINATES.finditer(text), key=lambda found: len(found[0]), default=None)


def _pattern(text: str) -> re.Pattern[str]:
    """For the text as a whole word, however the file escapes it."""
    spellings = {text, escape(text, quote=False), json.dumps(text)[1:-1]}
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(spellings)))})(?!\w)")
