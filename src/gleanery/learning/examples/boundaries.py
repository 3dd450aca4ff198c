"""Learning from an example where, within a slot's texts, the value starts and ends."""

import re
from collections.abc import Iterator

from gleanery.learning.cells import CUTS, Slot, cut
from gleanery.wrappers.locate import cut_out
from gleanery.wrappers.page import has_content
from gleanery.wrappers.profiles import shape_of

_KEPT = 3
_RUN = re.compile(r"\d+|[^\W\d_]+|\s+|.", re.DOTALL)
_LONGEST_SHAPE = 9  # runs of digits, letters or signs


def cut_slots(slot: Slot, text: str, start: int, end: int) -> list[Slot]:
    """The slot cut by each of the best expressions that give `text[start:end]`.

    An expression is better if it gives a piece of the same shape in more of the slot's cells.
    """
    piece = text[start:end].strip()
    shape, merits = shape_of(piece), dict[tuple[str, ...], tuple[float, str]]()
    for regex in dict.fromkeys([*CUTS, *_expressions(text, start, end)]):
        if cut_out(regex, text) == piece:
            pieces = tuple(cut_out(regex, cell.texts[0]) for cell in slot)
            alike = sum(1 + (shape_of(p) == shape) / 2 for p in pieces if has_content(p))
            merits.setdefault(pieces, (alike, regex))
    best = sorted(merits, key=lambda pieces: -merits[pieces][0])[:_KEPT]
    return [
        tuple(cut(c, merits[pieces][1], p) for c, p in zip(slot, pieces, strict=True) if p)
        for pieces in best
    ]


def _expressions(text: str, start: int, end: int) -> Iterator[str]:
    """Regular expressions that may capture `text[start:end]`, the simplest first."""
    runs = _RUN.findall(text[start:end])
    has_shape = len(runs) <= _LONGEST_SHAPE and any(run.isdigit() for run in runs)
    shape = "".join(map(_generalised, runs)) if has_shape else None
    any_text = "(?s:.+?)" if "\n" in text[start:end] else ".+?"
    for left in _starts(text[:start]):
        yield from (f"{left}({any_text}){right}" for right in _ends(text[end:]))
        if shape:
            yield f"{left}({shape})"
    if shape:
        yield from (f"({shape}){right}" for right in ("", *_ends(text[end:])))
        yield rf"(?s).*(?<!\w)({shape})"


def _starts(before: str) -> Iterator[str]:
    if not before.strip():
        yield "^"
        return
    word, sign = re.findall(r"([^\W_]*)([\W_]*)$", before)[0]
    if sign.strip(" "):
        yield _literal(sign)
        yield rf"(?s:.*){_literal(sign)}"
        yield rf"^(?s:.*?{_literal(sign)}){{{before.count(sign)}}}"
    if word:
        yield rf"(?<!\w){_generalised(word) if word.isdigit() else re.escape(word)}{_literal(sign)}"
    if len(runs := _RUN.findall(before)) <= _LONGEST_SHAPE:
        yield "^" + "".join(map(_generalised, runs))


def _ends(after: str) -> Iterator[str]:
    if not after.strip():
        yield "$"
        return
    sign, word = re.findall(r"^([\W_]*)([^\W_]*)", after)[0]
    if sign.strip(" "):
        yield f"(?:{_literal(sign)}|$)"
        yield rf"(?:{_literal(sign)}(?!.*{_literal(sign)})|$)"
    if word:
        yield rf"(?:{_literal(sign)}{_generalised(word) if word.isdigit() else re.escape(word)}|$)"
    if len(runs := _RUN.findall(after)) <= _LONGEST_SHAPE:
        yield "".join(map(_generalised, runs)) + "$"


def _generalised(run: str) -> str:
    if run.isdigit():
        return r"\d+"
    return r"[^\W\d]+" if run.isalpha() else _literal(run)


def _literal(signs: str) -> str:
    return "".join(r"\n" if c == "\n" else r"\s" if c.isspace() else re.escape(c) for c in signs)
