"""How much a text is like a property's examples, in shape and in words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gleanery.language.folding import fold
from gleanery.language.morphology import stem
from gleanery.language.units import find_unit

EXAMPLE = 0.9
SAME_SHAPE = 0.8
MAX_SHAPES = 20  # further examples count only when they are met as they are
MAX_PIECES = 40

_UNRELATED = 0.3  # what any two short texts reach
_SYMBOL_WEIGHT = 0.5  # sites differ most in their punctuation: 6-7, 6'7", 6 ft 7
# Real values run longer than the examples that people type, so extra pieces cost little.
_EXTRA_PIECES = 0.3
_OTHER_OPENING = 0.75
_MEMORY = 20_000

_PIECE = re.compile(r"\d+(?:[.,٫/]\d+)?|[^\W\d_]+|\S")

_Shape = tuple[str, tuple[float, ...]]
"""A piece's kind, and its likeness to each piece of the examples."""


class Similarity:
    def __init__(self, examples: Sequence[str]) -> None:
        self._known = {fold(example) for example in examples}
        self._pieces: list[tuple[str, bool]] = []
        self._examples: list[range] = []
        for example in examples[:MAX_SHAPES]:
            pieces = _PIECE.findall(example)[:MAX_PIECES]
            has_number = any(_kind(piece) == "number" for piece in pieces)
            self._examples.append(range(len(self._pieces), len(self._pieces) + len(pieces)))
            self._pieces += [(piece, has_number) for piece in pieces]
        # Most words are alike in being like no example's word, so texts fall into few sequences
        # of shapes, and each sequence is aligned once.
        self._shapes: dict[_Shape, int] = {}
        self._shape_of = lru_cache(_MEMORY)(self._find_shape)
        self._score_of = lru_cache(_MEMORY)(self._find_score)

    def score(self, text: str) -> float:
        if len(text) > 10 * MAX_PIECES:
            return 0.0
        if fold(text) in self._known:
            return EXAMPLE
        pieces = _PIECE.findall(text)
        if not 0 < len(pieces) <= MAX_PIECES:
            return 0.0
        return self._score_of(tuple(map(self._shape_of, pieces)))

    def _find_shape(self, piece: str) -> int:
        likeness = tuple(_alike(piece, other, counted) for other, counted in self._pieces)
        return self._shapes.setdefault((_kind(piece), likeness), len(self._shapes))

    def _find_score(self, numbers: tuple[int, ...]) -> float:
        known = list(self._shapes)
        shapes = [known[number] for number in numbers]
        best = max(self._align(shapes, example) for example in self._examples if example)
        return round(SAME_SHAPE * max(0.0, best - _UNRELATED) / (1 - _UNRELATED), 3)

    def _align(self, shapes: list[_Shape], example: range) -> float:
        """The share of the example that the text's pieces account for, taken in order."""
        kinds = [_kind(self._pieces[index][0]) for index in example]
        row = [0.0] * (len(example) + 1)
        for _, likeness in shapes:
            above, row = row, [0.0]
            for column, index in enumerate(example):
                paired = above[column] + likeness[index] * _weight(kinds[column])
                row.append(max(paired, above[column + 1], row[-1]))
        size = sum(map(_weight, kinds))
        excess = min(1.0, size / sum(_weight(kind) for kind, _ in shapes))
        opening = 1.0 if shapes[0][0] == kinds[0] else _OTHER_OPENING
        return float(row[-1] / size * excess**_EXTRA_PIECES * opening)


def _kind(piece: str) -> str:
    return "number" if piece[0].isnumeric() else "word" if piece[0].isalpha() else "symbol"


def _weight(kind: str) -> float:
    return _SYMBOL_WEIGHT if kind == "symbol" else 1.0


def _alike(piece: str, other: str, beside_number: bool) -> float:
    kind, other_kind = _kind(piece), _kind(other)
    if kind == other_kind == "number":
        digits = [len(re.split(r"\D", number)[0]) or 1 for number in (piece, other)]
        return (1.0, 0.85, 0.5, 0.2)[min(3, abs(digits[0] - digits[1]))]
    if "number" in (kind, other_kind):
        return 0.0
    one, two = fold(piece), fold(other)
    if stem(one) == stem(two):
        return 1.0
    if _abbreviates(one, two) or _abbreviates(two, one):
        return 0.85
    if beside_number and find_unit(one) and find_unit(two):
        return 0.85
    if kind != other_kind:
        return 0.2
    if kind == "symbol":
        return 0.5
    same_case = (piece.islower(), piece.isupper()) == (other.islower(), other.isupper())
    # Among plain words, case is all that there is to go by, and it says little.
    return (0.6 if same_case else 0.4) if beside_number else (0.5 if same_case else 0.3)


def _abbreviates(short: str, word: str) -> bool:
    """Whether `short` is an abbreviation of the word: `hwy` of `highway`, `cyl` of `cylinder`."""
    if not 2 <= len(short) <= 4 < len(word) + 1 or short[0] != word[0]:
        return False
    letters = iter(word)
    is_clipped = len(short) > 2 and word.startswith(short)
    return is_clipped or (not set(short[1:]) & set("aeiou") and all(c in letters for c in short))
