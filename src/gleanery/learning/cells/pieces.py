"""The parts of a slot's texts that may be values of their own: a code, a time, a bracket."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.wrappers.page import has_content

TIME = r"(?<![\d.:])\d\d?[:h.]\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\b\.?)?(?![\d.])"
CODE = r"(?:\b[A-Z]{1,8}[\s-]?)?\d[\w./:()-]{2,}\w|\b[A-Z]{2,8}[\s-]?\d{2,3}\b"
_BREAK = r"(?:\s[-–—|/·•»]\s|:\s)"
_FOR_TEXTS = (
    TIME,
    r"(?<=\dT)\d\d:\d\d",
    CODE,
    r"^\W?(?:[A-Z]{1,8}[\s-]?)?\d\S*(?: [AaPp][Mm])?[\s.:|–—-]+(\D.*)",  # what follows either
    r"^\D+?(?=[\s,:–—-]+\W?\d)",  # what comes before a figure
    r"^[^(\[]+",
    r"\(([^()]+)\)",
    r"^[^,]+",
    r",\s*([^,]+)$",
    rf"^(.+?)(?:{_BREAK}|$)",
    rf"{_BREAK}(.+)",
    r"\d[\d.,]* ?[^\W\d]{1,3}$",  # a measure at the end
    r"^.+",  # the first line
)
_FOR_FIGURES = (
    r"^\D*\d(?:[.,]?\d)*+\D+(\d.*)",
    r"(?<!\d)(?<!\d[.,])(\d(?:[.,]?\d)*\D*)$",
)  # from the second on; the last
_COMPILED = {regex: re.compile(regex) for regex in (*_FOR_TEXTS, *_FOR_FIGURES)}
_NODES = 2
_LONGEST = 300
CUTS = tuple(_COMPILED)


def pieces_of(slot: Sequence[Cell], *, figures: bool) -> Iterator[tuple[Cell, ...]]:
    """A slot for each way of cutting that changes at least half of the slot's texts."""
    first = slot[0]
    if first.kind not in (Kind.TEXT, Kind.DATA) or first.members or first.find.take == "words":
        return
    if first.end - first.start > _NODES and not first.find.attribute:
        return  # its parts are cells already
    probes = [cell.texts[0] for cell in slot[:: max(1, len(slot) // 3)][:4]]
    if max(map(len, probes)) > _LONGEST:
        return
    seen = {tuple(probes)}
    for regex in _FOR_FIGURES if figures else _FOR_TEXTS:
        pieces = tuple(_piece(regex, text) for text in probes)
        changed = sum(
            bool(piece) and piece != text for piece, text in zip(pieces, probes, strict=True)
        )
        if 2 * changed >= len(probes) and pieces not in seen:
            seen.add(pieces)
            yield tuple(cut(c, regex, text) for c in slot if (text := _piece(regex, c.texts[0])))


def cut(cell: Cell, regex: str, piece: str) -> Cell:
    """The cell with only the piece that the expression cuts out of it."""
    return replace(cell, texts=[piece], find=replace(cell.find, regex=regex), whole=cell)


def _piece(regex: str, text: str) -> str:
    match = _COMPILED[regex].search(text[:_LONGEST])
    piece = match[match.lastindex or 0].strip() if match else ""
    return piece if has_content(piece) else ""
