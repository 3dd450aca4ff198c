"""What a field's values looked like when it was learned, and how far a new one strays from that."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from gleanery.language.folding import phrase
from gleanery.records import Value
from gleanery.values import Reading
from gleanery.wrappers.locate import Row, has_shifted

ENOUGH = 4
"""Values from which a profile starts to say what a field never holds."""
USUAL = 0.9
"""A field that this share of the sample had is missed when a page lacks it."""
_RECOGNISED = 0.5
_MAX_SHAPES = 4
_SHAPED_LENGTH = 40  # of a longer text, only the start has a shape
_WORDS = re.compile(r"[^\W\d_]+(?:[\s.,'’&/()-]+[^\W\d_]+)*\.?")
_NUMBER = re.compile(r"\d+(?:[.,٬٫ ]\d+)*")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Profile:
    values: int = 0
    """How many it was made from."""
    shortest: int = 0
    """In characters, as written."""
    longest: int = 0
    low: float | None = None
    """For numbers and amounts."""
    high: float | None = None
    digits: float = 0.0
    """The share of values that have a digit."""
    score: float = 0.0
    """How surely the values were recognised by their looks alone, on average."""
    variety: float = 1.0
    """The share of values that differ from all before them."""
    shapes: tuple[str, ...] = ()
    """`9` is a number and `a` a run of words. None are kept if the values have many."""
    rivals: tuple[str, ...] = ()
    """The labels, with `_` for a space, and the classes and ids of values that came second."""
    row: tuple[str, ...] = ()
    """For a value that is found by its position, the looks of the places that it stands among."""
    position: int = 0
    """Which of them is its own, from 1."""
    digest: str | None = None
    """Of the finds that gave the values. Once a person edits those, it is not applied."""

    def strangeness(self, text: str, reading: Reading) -> float:
        """The number of ways in which the value is unlike all those seen."""
        if self.values < ENOUGH:
            return 0.0
        span = text[reading.start : reading.end]
        ways = 0.0
        if not self.shortest <= len(span) <= self.longest:
            ways += 0.5 if self.shortest / 2 <= len(span) <= 2 * self.longest + 2 else 1.0
        if self.digits in (0.0, 1.0) and (_DIGIT.search(span) is not None) != self.digits:
            ways += 1.0
        if self.shapes and shape_of(span) not in self.shapes:
            ways += 1.0
        return ways + self.disowns(reading) + self.excess(reading)

    def disowns(self, reading: Reading) -> bool:
        """Whether the values were recognised by their looks, and this one is not."""
        return self.score >= _RECOGNISED and reading.score < self.score / 2

    def excess(self, reading: Reading) -> float:
        """The part of the strangeness that is in the amount, however that is written."""
        if self.low is None or self.high is None:
            return 0.0
        if (number := number_in(reading.value)) is None or self.low <= number <= self.high:
            return 0.0
        return 0.5 if self.low / 3 <= number <= 3 * self.high else 1.0

    def is_displaced(self, row: Row | None, reading: Reading) -> bool:
        """Whether its row has shifted, and it is no name that could be told from its neighbours."""
        if row is None or not 0 < self.position <= len(self.row):
            return False
        if not self.digits and self.score >= _RECOGNISED and reading.score >= 0.7 * self.score:
            return False
        return has_shifted(Row(self.row, self.position), row)


@dataclass(frozen=True)
class Taught:
    """A value of an example. It is kept with the wrapper, and binds every later revision."""

    page: str = ""
    """The page's address, or its path if it has none."""
    name: str = ""
    value: str = "null"
    """As JSON, and as the wrapper read it."""
    given: str | None = None
    """As JSON, if the example wrote it in another way."""
    example: str | None = None
    """The id that the values of one record share."""
    of: str | None = None
    """The record's class."""
    node: int | None = None
    """For a value that was pointed at, the number of its text among the page's."""
    copy: str | None = None
    """The key of the page as it then was."""
    seen: str | None = None
    """The time that its relative dates count from."""

    @property
    def typed(self) -> Value:
        """The value; text that a person has written without JSON's quotes is that text."""
        try:
            return json.loads(self.value)
        except (ValueError, RecursionError):
            return self.value


def profile_of(samples: Sequence[tuple[str, Reading]]) -> Profile | None:
    """The profile of these values, each given as its text and its reading; None for none."""
    if not samples:
        return None
    spans = [text[reading.start : reading.end] for text, reading in samples]
    numbers = [n for _, reading in samples if (n := number_in(reading.value)) is not None]
    shapes = sorted(set(map(shape_of, spans)))
    is_shaped = len(shapes) <= min(_MAX_SHAPES, max(1, len(spans) / 3))
    return Profile(
        values=len(spans),
        shortest=min(map(len, spans)),
        longest=max(map(len, spans)),
        low=min(numbers, default=None),
        high=max(numbers, default=None),
        digits=round(fmean(_DIGIT.search(span) is not None for span in spans), 3),
        score=round(fmean(reading.score for _, reading in samples), 2),
        variety=round(len(set(spans)) / len(spans), 2),
        shapes=tuple(shapes) if is_shaped else (),
    )


def as_rival(label: str) -> str:
    return phrase(label).replace(" ", "_")


def shape_of(text: str) -> str:
    """The text's shape: `$9` for `$1,299.50`, and `9a/9a` for `27 City / 36 Hwy`."""
    if text.isdecimal():
        return "9"
    if text.replace(" ", "").isalpha():
        return "a"
    return "".join(_NUMBER.sub("9", _WORDS.sub("a", text[:_SHAPED_LENGTH])).split())


def number_in(value: Value) -> float | None:
    amount: Value = value.get("amount") if isinstance(value, dict) else value
    return float(amount) if type(amount) in (int, float) else None
