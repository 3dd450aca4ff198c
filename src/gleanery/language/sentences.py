"""Cutting a paragraph into sentences."""

import re
from collections.abc import Iterator

from gleanery.language.folding import fold_in_place
from gleanery.language.tables import row

MAX_SENTENCE = 1500
"""Characters. A longer run is cut at a pause, so that no later step meets an endless sentence."""

_END = re.compile(r"""(?<![.!?؟…])[.!?؟…]++["'”’»)\]]*+(?:\[\d{1,3}\])*+(?:\s+|$)|[。！？।۔]+\s*""")
_LAST_WORD = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]{1,2}\.){0,3}[^\W\d_]+$")
_NEXT_WORD = re.compile(r"[—–-]?\s?([^\W\d_]*)(\.?)")
_LONGEST_ABBREVIATION = 12


def split_sentences(paragraph: str) -> Iterator[str]:
    """The sentences as written. Initials, abbreviations and `Yahoo! said` end none."""
    start = 0
    for end in _END.finditer(paragraph):
        if _ends_a_sentence(paragraph, end):
            yield from _in_pieces(paragraph, start, end.end())
            start = end.end()
    yield from _in_pieces(paragraph, start, len(paragraph))


def _ends_a_sentence(text: str, end: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, end.end())
    next_word = following[1] if following else ""
    if next_word.islower():
        return False
    if end[0].rstrip() != ".":
        return True
    last = _LAST_WORD.search(text, max(0, end.start() - _LONGEST_ABBREVIATION), end.start())
    if not last:
        return True
    word = fold_in_place(last[0])
    if word in row("abbreviations", "before a name"):
        # `г.` is a town before a name, and a year after a number.
        return word == "г" and text[max(0, last.start() - 3) : last.start()].strip().isdigit()
    is_initial = len(word) == 1 and not last[0].islower() and word != "و"
    if is_initial or "." in word or word in row("abbreviations", "anywhere"):
        is_dotted = bool(following and following[2])
        return fold_in_place(next_word) in row("abbreviations", "openers") and not is_dotted
    return True


def _in_pieces(text: str, start: int, end: int) -> Iterator[str]:
    while start < end:
        cut = end
        if end - start > MAX_SENTENCE:
            low, high = start + MAX_SENTENCE // 2, start + MAX_SENTENCE
            pauses = (text.rfind(pause, low, high) + 1 for pause in ";؛,، ")
            cut = next(filter(None, pauses), high)
        if sentence := text[start:cut].strip():
            yield sentence
        start = cut
