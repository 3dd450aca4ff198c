"""What a wrapper says: which pages it is for, and where their records and fields are."""

from dataclasses import dataclass

from gleanery.values import Conventions
from gleanery.wrappers.finds import Find


@dataclass(frozen=True)
class Field:
    name: str
    finds: tuple[Find, ...]
    """Alternatives: the first that gives a value wins."""
    spare: Find | None = None
    """An independent way to the same value, for checking and repair."""
    conventions: Conventions = Conventions()
    confidence: float = 1.0
    filled: float | None = None
    """The share of the sample's records that had a value."""


@dataclass(frozen=True)
class RecordRule:
    name: str
    """The class; for a part, the property of the outer record."""
    fields: tuple[Field, ...]
    select: str | None = None
    """CSS for the first element of each record. Without it the whole page is one record."""
    span: int = 1
    """A record is at most this many sibling elements, and ends where the next one starts."""
    parts: tuple["RecordRule", ...] = ()
    """Nested objects, found within the record."""


@dataclass(frozen=True)
class Wrapper:
    id: str
    records: tuple[RecordRule, ...]
    site: str | None = None
    revision: int = 1
    pinned: bool = False
    fingerprint: str | None = None
    """Of the ontology that it was learned with."""
    marks: tuple[str, ...] = ()
    """CSS for elements that the template has on every page."""
