"""What a recogniser is told, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from gleanery.records import Value


@dataclass(slots=True)
class Reading:
    """A typed value found at `text[start:end]`."""

    value: Value
    start: int
    end: int
    score: float
    """How surely the span is such a value by its looks alone, with no label or position to help:
    1 for `$19.99` as money or for a word of the vocabulary, about 0.7 for `Jane Roe` as a person
    or for the shape of an example, 0.3 for a bare `19.99` as money, 0 for any text as `text`."""
    warning: str | None = None
    """What is doubtful about it; goes to the record's `@warnings`."""
    fills: Mapping[str, "Reading"] | None = None
    """Other properties of the same record that a pattern read on its way."""
    precision: float | None = None
    """Set only for a date counted back from now: the seconds in its unit, 3600 for `2 hours ago`.
    Two such readings no further apart than that are the same date."""


@dataclass(frozen=True, slots=True)
class Conventions:
    """How a site writes the values of one slot. Settled when learning, kept in the wrapper."""

    language: str | None = None
    decimal: str | None = None
    """`.` or `,`"""
    date_order: str | None = None
    """`dmy` or `mdy`"""
    currency: str | None = None
    """For an amount with no currency, or with a sign that several share."""
    unit: str | None = None
    """For a bare number whose label names the unit: `Weight, kg`."""
    negative: str | None = None
    """`parentheses`, where `(1,234)` is a loss and not a count."""


def _this_moment() -> datetime:
    return datetime.now(UTC)


@dataclass(slots=True)
class Context:
    """What a value's text does not say itself."""

    conventions: Conventions = Conventions()
    base_url: str | None = None
    now: Callable[[], datetime] = _this_moment
    """The moment that relative dates count from; a function, because finding it can be slow."""
    scores_names: bool = True
    """Scoring a name costs more than reading it. Without this, it is taken on trust, with 1."""
    in_data: bool = False
    """The text is a value of a JSON or XML reply, where a long number is often a Unix time."""
