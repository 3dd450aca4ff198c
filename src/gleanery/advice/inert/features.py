"""Where in a file of geodata one feature and its values stand."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from gleanery.advice.inert.marks import Span
from gleanery.records import Evidence, Value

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
_APART = 80  # characters between a position's figures, as in indented JSON
_ENVELOPE = re.compile(r'<(?:\w+:)?boundedBy\b.*?boundedBy>|"bbox"\s*:\s*\[[^\]]*\]', re.S)


def feature_spans(
    text: str, evidence: Mapping[str, Sequence[Evidence]], values: Mapping[str, Value]
) -> list[Span]:
    """Each value's span in the file, within the feature that the evidence is of.

    A geometry's span is the feature's coordinates. An attribute's is its text, after its key.
    The feature's `values` tell it from its namesakes on the same line.
    """
    entries = [(name, entry) for name, some in evidence.items() for entry in some]
    if not entries or not (line := _LINE.match(entries[0][1].path)):
        return []
    # A single value may have been normalised or come from outside the feature, as its layer does.
    verbatim = {n: v for n, v in values.items() if n == "id" or isinstance(v, Mapping)}
    verbatim.pop("@warnings", None)
    signs = [*(_pattern(e.text) for _, e in entries if e.context), *_signs(verbatim)]
    start, end = _extent(text, int(line[1]), signs)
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
    # Reprojected coordinates are nowhere in the file, and waiting for them would read it all.
    texts = [pattern for pattern in texts if pattern.search(text, start)]
    best, most = (start, end), (False, -1)
    for first, last in _nodes(text, start, end):
        count = sum(bool(pattern.search(text, first, last)) for pattern in texts)
        if count >= most[1] or not most[0]:
            has_place = any(map(_is_place, _COORDINATES.finditer(text, first, last)))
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
    places = filter(_is_place, _COORDINATES.finditer(text))
    return max(places, key=lambda found: len(found[0]), default=None)


def _is_place(figures: re.Match[str]) -> bool:
    """Whether they can be coordinates, which a quoted `"1 200"` or a phone number is not."""
    is_quoted = figures.string[figures.start() - 1 : figures.start()] == '"'
    return not (is_quoted and re.fullmatch(r"[\d ()-]+", figures[0]))


def _signs(value: Value) -> Iterator[re.Pattern[str]]:
    """What the file must have of these values: texts, whole numbers, and a first position."""
    match value:
        case {"type": str(), "coordinates": list(position)}:
            while position and isinstance(position[0], list):
                position = position[0]
            if position[1:]:
                x, y = map(_figure, position[:2])
                yield re.compile(rf"{x}\D{{1,{_APART}}}?{y}|{y}\D{{1,{_APART}}}?{x}")
        case {"type": str(), "geometries": list(parts)} | list(parts):
            for part in parts[:1]:
                yield from _signs(part)
        case Mapping():
            for part in value.values():
                yield from _signs(part)
        case str() if value.strip():
            yield _pattern(value)
        case int() if not isinstance(value, bool):
            yield re.compile(_figure(value))


def _figure(number: float) -> str:
    """A pattern for the number without its sign, however many zeros pad it."""
    whole, _, fraction = repr(abs(number)).partition(".")
    fraction = fraction.rstrip("0")
    tail = rf"\.{re.escape(fraction)}0*" if fraction else r"(?:\.0*)?"
    return rf"(?<![\d.])0*{re.escape(whole)}{tail}(?![\d.])"


def _pattern(text: str) -> re.Pattern[str]:
    """For the text as a whole word, however the file escapes it."""
    spellings = {text, escape(text, quote=False), json.dumps(text)[1:-1]}
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(spellings)))})(?!\w)")
