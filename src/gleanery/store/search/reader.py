"""Running one search's statements."""

import time
from typing import Any

from sqlalchemy import Connection

from gleanery.errors import UsageError
from gleanery.store.db import fetch


class TimedReader:
    """Runs a search's statements, and stops it at the first one after its time is up."""

    def __init__(self, connection: Connection, seconds: float) -> None:
        self.connection = connection
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def rows(self, statement: str, *parameters: object) -> list[Any]:
        if time.monotonic() >= self._deadline:
            raise UsageError(
                f"the search was stopped after {self._seconds} s: sorting, ranking documents "
                "and most conditions visit every match, so narrow it with words or a place, "
                "or use `gleanery search` or `gleanery export`"
            )
        return fetch(self.connection, statement, *parameters)
