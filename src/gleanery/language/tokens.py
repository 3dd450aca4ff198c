"""Cutting a text into words, numbers and symbols that know where they stand."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from gleanery.language.folding import INVISIBLE, fold

Kind = Literal["word", "number", "symbol"]

_LETTER = r"[^\W\d_²³¹¼-¾⅐-⅞]"
_INSIDE_A_WORD = r"[\u0300-\u036f\u064b-\u065f\u0670\u00ad\u200d\u2060]"
_TOKEN = re.compile(
    rf"({_LETTER}+(?:{_INSIDE_A_WORD}+{_LETTER}*)*)"
    r"|(\d{1,3}(?:[,٬]\d{3})+(?!\d)(?:[.٫]\d+)?|\d+(?:[.٫]\d+|,\d\d?(?!\d))?)"
    rf"|([^\s\u200c{INVISIBLE}])"
)
_folded = lru_cache(maxsize=50_000)(fold)
_KINDS: dict[int | None, Kind] = {1: "word", 2: "number", 3: "symbol"}


class Token(NamedTuple):
    text: str
    """As written."""
    folded: str
    start: int
    end: int
    kind: Kind


def tokenise(text: str) -> list[Token]:
    """The text's tokens: `GSM900, 1,200.5` is `GSM`, `900`, `,` and `1,200.5`.

    Hyphens and apostrophes are symbols. A Persian half-space parts words as a space does, since
    writers use the two alike.
    """
    return [
        Token(match[0], _folded(match[0]), match.start(), match.end(), _KINDS[match.lastindex])
        for match in _TOKEN.finditer(text)
    ]
