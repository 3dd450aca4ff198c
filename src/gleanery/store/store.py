"""Reading a database that a crawl, or `extract --db`, has filled."""

import os
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Self

from gleanery.records import Record, Value
from gleanery.store.db import DEFAULT, Database
from gleanery.store.reports import compared, stored_changes, stored_records
from gleanery.store.search import Query, position_of, search


class Store:
    """The records in an SQLite file or at a `postgresql://` URL. It can be read during a crawl.

        with gleanery.Store("bikes.db") as store:
            store.search("gravel", near=(35.7, 51.4), radius=5000)

    A missing or unreadable database is a `StoreError`.
    """

    def __init__(self, db: str | os.PathLike[str] = DEFAULT) -> None:
        self._database = Database(db, create=False)

    def records(self, type: str | None = None, *, evidence: bool = False) -> Iterator[Record]:
        """The records that are not removed, in the order of their first sighting.

        `type` names a class, and takes in those that extend it.
        """
        return stored_records(self._database, type, evidence=evidence)

    def changes(
        self,
        since: str | datetime | None = None,
        *,
        where: str | Sequence[str] = (),
        corrections: bool = False,
    ) -> Iterator[dict[str, Value]]:
        """What was added, changed and removed, oldest first, as `gleanery changes` prints it.

        `where` has conditions such as `price down 10%`, which must all hold. `corrections` adds
        what changed because a wrapper did, and not the site.
        """
        conditions = (where,) if isinstance(where, str) else tuple(where)
        return stored_changes(self._database, since, conditions, corrections=corrections)

    def compare(self, property: str, type: str | None = None) -> list[Record]:
        """A row for each `@id`, with its title and the property as each site has it."""
        with self._database.reading() as connection:
            return list(compared(connection, property, type))

    def search(
        self,
        words: str | None = None,
        *,
        near: str | tuple[float, float] | None = None,
        utm: str | None = None,
        radius: float = Query.radius,
        by: str = Query.by,
        type: str | None = None,
        where: str | Sequence[str] = (),
        limit: int = Query.limit,
    ) -> list[Record]:
        """The best records for the words, or the nearest to a place, as `gleanery search` finds.

        `near` is (latitude, longitude), coordinates as text, or a place's name; `radius` is in
        metres. With `by="document"`, each result stands for a document instead.
        """
        conditions = (where,) if isinstance(where, str) else tuple(where)
        query = Query(words, position_of(near, utm), radius, by, type, conditions, limit)
        return search(self._database, query).results

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({self._database.name!r})"
