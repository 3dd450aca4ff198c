"""An open database, SQLite or PostgreSQL, and its transactions."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

from gleanery.errors import StoreError, UsageError
from gleanery.store import migrations
from gleanery.store.db import locks
from gleanery.store.db.bulk import fetch
from gleanery.store.db.engines import (
    copy_of,
    is_read_only,
    location_of,
    postgresql_engine,
    refuse_writes,
    sqlite_engine,
)
from gleanery.store.db.errors import Interrupted, translate

__all__ = ["DEFAULT", "OUTAGE", "Database", "Interrupted"]

DEFAULT = "gleanery.db"
OUTAGE = 120
"""Seconds for which a run waits for a server that it has lost: enough for a restart."""

_T = TypeVar("_T")
_BETWEEN_ATTEMPTS = 0.5
_log = logging.getLogger("gleanery")


class Database:
    """An open database. Opening it creates or upgrades the schema.

    Every fault of the engine is a `StoreError`. `patience` is the seconds for which `read` and
    `write` try again if PostgreSQL goes away.
    """

    def __init__(
        self, db: str | os.PathLike[str] = DEFAULT, *, create: bool = True, patience: float = 0
    ) -> None:
        self._patience = patience
        location = location_of(db)
        self.path: Path | None = None
        self._password: str | None = None
        self._scratch: TemporaryDirectory[str] | None = None
        if isinstance(location, Path):
            self.path, self.name = location, str(location)
            self._engine = sqlite_engine(location, create=create)
        else:
            self._password = str(location.password or location.query.get("password", ""))
            self.name = location.difference_update_query(["password"]).render_as_string()
            self._engine = postgresql_engine(location)
        try:
            self._bring_up_to_date(create)
        except BaseException:
            self.close()
            raise

    @property
    def is_postgresql(self) -> bool:
        return self.path is None

    @contextmanager
    def transaction(self, *, crawl: int | None = None) -> Iterator[Connection]:
        """A connection that commits if the block succeeds. `locks` says whom it excludes."""
        with self._connect() as connection:
            locks.begin(connection, crawl)
            yield connection
            connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One unchanging view of the database. It holds up no writer."""
        with self._connect() as connection:
            if self.is_postgresql:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                fetch(connection, "BEGIN")
            yield connection

    def write(self, work: Callable[[Connection], _T]) -> _T:
        """Run `work` in a transaction. It may run twice, as a commit's answer can be lost."""
        return self._patiently(self.transaction, work)

    def read(self, work: Callable[[Connection], _T]) -> _T:
        return self._patiently(self.reading, work)

    def refuse_as_output(self, output: str | None) -> None:
        if output and self.path and Path(output).exists() and self.path.samefile(output):
            raise UsageError(f"{output} is the database itself; name another file to write")

    def close(self) -> None:
        self._engine.dispose()
        if self._scratch:
            self._scratch.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _patiently(
        self,
        begin: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], _T],
    ) -> _T:
        deadline = None
        while True:
            try:
                with begin() as connection:
                    return work(connection)
            except Interrupted as error:
                if not (self._patience and self.is_postgresql):
                    raise
                if deadline is None:
                    deadline = time.monotonic() + self._patience
                    _log.warning("%s; trying again", error)
                if time.monotonic() > deadline:
                    raise
                time.sleep(_BETWEEN_ATTEMPTS)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            fault = translate(error, self.name, self._password)
            # The driver's own error can quote the password, unless it is about a statement.
            raise fault from (
                error if isinstance(error, IntegrityError | ProgrammingError) else None
            )

    def _read_a_copy(self) -> None:
        """Upgrade a temporary copy of an earlier release's file that cannot be written."""
        self._scratch = TemporaryDirectory(prefix="gleanery-")
        try:
            self._engine = copy_of(self._engine, Path(self._scratch.name, "upgraded.db"))
        except sqlite3.Error as error:
            raise StoreError(
                f"{self.name}: it is read-only and from an earlier release, and no copy could be "
                f"made to upgrade ({error}); free some space, or set TMPDIR"
            ) from None
        with self.transaction() as connection:
            migrations.upgrade(connection, self.name)
        refuse_writes(self._engine)

    def _bring_up_to_date(self, create: bool) -> None:
        with self.reading() as connection:
            revision = migrations.revision_of(connection, self.name)
        if revision == migrations.HEAD:
            return
        if revision is None and not create:
            raise StoreError(
                f"{self.name}: it holds nothing of gleanery's yet; "
                "fill it with `gleanery crawl` or `gleanery extract --db`"
            )
        if self.path and not create and is_read_only(self.path):
            self._read_a_copy()
            return
        if not self.is_postgresql:
            with self._connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.transaction() as connection:
            migrations.upgrade(connection, self.name)
