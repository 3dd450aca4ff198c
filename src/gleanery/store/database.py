"""An open database, SQLite or PostgreSQL, and its transactions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

from gleanery.errors import StoreError, UsageError
from gleanery.store import migrations
from gleanery.store.engines import location_of, postgresql_engine, sqlite_engine
from gleanery.store.faults import Interrupted, translate
from gleanery.store.hashing import digest

__all__ = ["DEFAULT", "Database", "Interrupted"]

DEFAULT = "gleanery.db"


class Database:
    """Opening it creates or upgrades the schema. Every fault of the engine is a `StoreError`."""

    def __init__(self, db: str | os.PathLike[str] = DEFAULT, *, create: bool = True) -> None:
        location = location_of(db)
        self.path: Path | None = None
        self._password: str | None = None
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
    def transaction(self) -> Iterator[Connection]:
        """Commits if the block succeeds. Writers take turns, so none sees another's half batch."""
        with self._connect() as connection:
            connection.exec_driver_sql(
                f"SELECT pg_advisory_xact_lock({digest('gleanery')})"
                if self.is_postgresql
                else "BEGIN IMMEDIATE"
            )
            yield connection
            connection.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One unchanging view of the database. It holds up no writer."""
        with self._connect() as connection:
            if self.is_postgresql:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    def refuse_as_output(self, output: str | None) -> None:
        if output and self.path and Path(output).exists() and self.path.samefile(output):
            raise UsageError(f"{output} is the database itself; name another file to write")

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
        if not self.is_postgresql:
            with self._connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.transaction() as connection:
            migrations.upgrade(connection, self.name)
