"""Where wrappers are kept between runs."""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from gleanery.records import Value
from gleanery.wrappers.model import Wrapper


class Shelf(Protocol):
    def load(self, site: str) -> list[Wrapper]:
        """The newest revision of each of the site's wrappers.

        It may add earlier ones, which come back into use if their template does.
        """

    def save(self, wrapper: Wrapper, reason: str) -> None:
        """Keep a new wrapper or revision, and the revisions before it."""

    def load_copy(self, key: str) -> bytes | None:
        """The packed page of an example."""

    def save_copy(self, key: str, packed: bytes) -> None: ...


@runtime_checkable
class Recalling(Protocol):
    """A shelf that knows what pages held. After a redesign, those values show where fields went."""

    def recall(self, page: str) -> Mapping[str, Value] | None:
        """The values last seen at this address, or path, if the page is about one thing."""

    def recall_entries(self, page: str) -> Sequence[Mapping[str, Value]]:
        """The values of some of the entries last seen there, if it is a list."""


@runtime_checkable
class Remembering(Protocol):
    """A shelf that has no records of its own to recall values from."""

    def remember(
        self,
        site: str,
        pages: Mapping[str, Mapping[str, Value]],
        lists: Mapping[str, Sequence[Mapping[str, Value]]],
    ) -> None:
        """Keep the values of a few of the site's pages."""


@runtime_checkable
class Shared(Protocol):
    """A shelf that others write to while a run goes on."""

    def revisions(self, site: str) -> Mapping[str, int]:
        """The number of the newest revision of each of the site's wrappers."""
