"""Giving up on a search that visits too many records."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

from gleanery.errors import UsageError
from gleanery.store.database import Database

FOR_A_PAGE = 15
"""Seconds. Nobody waits longer, and a search goes on when the one who asked has left."""
FOR_A_FILE = 60


class Hurried(Database):
    """A search reads in chunks, so it is stopped at the first statement after its time is up."""

    def __init__(self, db: str | os.PathLike[str], seconds: float) -> None:
        self._seconds = float("inf")  # opening it reads too
        super().__init__(db, create=False)
        self._seconds = seconds

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        deadline = time.monotonic() + self._seconds

        def execute(*arguments: Any) -> Any:
            if time.monotonic() >= deadline:
                raise UsageError(
                    f"the search was stopped after {self._seconds} s: sorting, ranking documents "
                    "and most conditions visit every match, so narrow it with words or a place, "
                    "or use `gleanery search` or `gleanery export`"
                )
            return Connection.exec_driver_sql(connection, *arguments)

        # An SQLAlchemy event would do the same, but adds half a millisecond to each search.
        with super().reading() as connection:
            vars(connection)["exec_driver_sql"] = execute
            try:
                yield connection
            finally:
                del vars(connection)["exec_driver_sql"]
