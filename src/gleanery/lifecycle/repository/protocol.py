"""Where wrappers are kept between runs."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from gleanery.records import Value
from gleanery.wrappers.model import Wrapper


class Repository(Protocol):
    """Storage for wrappers: a folder, a database, both, or memory.

    The methods from `revisions` on are optional, and by default keep nothing.
    """

    def load(self, site: str) -> list[Wrapper]:
        """The newest revision of each of the site's wrappers.

        It may add earlier ones, which come back into use if their template does.
        """

    def save(self, wrapper: Wrapper, reason: str) -> None:
        """Keep a new wrapper or revision, and the revisions before it."""

    def load_copy(self, key: str) -> bytes | None:
        """The compressed page of an example, or None if it is not kept."""

    def save_copy(self, key: str, packed: bytes) -> None:
        """Keep the compressed page of an example."""

    def revisions(self, site: str) -> Mapping[str, int]:
        """The newest revision number of each of the site's wrappers, by id.

        A run polls it to notice what others have saved. It is empty where nobody else writes.
        """
        return {}

    def recall(self, page: str) -> Mapping[str, Value] | None:
        """The values last seen at this URL or path, if the page is about one thing.

        After a redesign, they show where the fields went.
        """
        return None

    def recall_entries(self, page: str) -> Sequence[Mapping[str, Value]]:
        """The values of some of the entries last seen on the page, if it is a list."""
        return ()

    def remember(
        self,
        site: str,
        pages: Mapping[str, Mapping[str, Value]],
        lists: Mapping[str, Sequence[Mapping[str, Value]]],
    ) -> None:
        """Keep a few pages' values for `recall`. A database has its records, and does nothing."""
        return
