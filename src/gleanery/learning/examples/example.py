"""A record that a page is known to hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gleanery.documents import Document
from gleanery.records import Value


@dataclass(frozen=True, eq=False)
class Example:
    document: Document
    values: Mapping[str, Value]
    """The values by property, as the page shows them or typed. `None` or `[]` means none."""
    cls: str | None = None
    """The name of its class. If None, it is for any class that has all of its properties."""
    soft: bool = False
    """Whether the values were only remembered, so that the page may have changed them since."""
    places: Mapping[str, int] = field(default_factory=dict)
    """For a value that was pointed at, the number of its first node in `Layout.texts`."""


@dataclass(frozen=True)
class Unmet:
    """A value of an example that no place on its page gives."""

    example: Example
    name: str
    nearest: str | None
    """The text on the page that is most like it."""
