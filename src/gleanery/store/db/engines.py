"""From what the user gave as `--db` to an SQLAlchemy engine."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from gleanery.errors import StoreError, UsageError, missing_extra

PATIENCE = 30
"""Seconds to wait for another writer. A batch takes a fraction of one."""
_SCHEME = re.compile(r"([a-z][\w+.-]+)://", re.IGNORECASE)
_PRAGMAS = ("foreign_keys = ON", "synchronous = NORMAL", "cache_size = -32768")
# With these, each end notices within a minute that the other's machine has vanished, and the
# server frees its locks. The system's default is two hours.
_KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_LIBPQ = {"connect_timeout": 10, **_KEEPALIVES}
_POOL = {"pool_size": 8, "max_overflow": 56}


def location_of(db: str | os.PathLike[str]) -> URL | Path:
    scheme = _SCHEME.match(db) if isinstance(db, str) else None
    if not scheme:
        return Path(db).expanduser()
    if scheme[1].lower() not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise UsageError(
            f"{scheme[0]} is not supported; a database is a file's path or a postgresql:// URL"
        )
    try:
        url = make_url(str(db))
    except (ArgumentError, ValueError):
        url = None
    # An unescaped @ in a password would put the rest of it in the host, and so in messages.
    if url is None or "@" in (url.host or "") + (url.database or ""):
        raise UsageError(
            "the database URL is malformed; write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with an @ in the password as %40"
        )
    return url.set(drivername="postgresql")


def postgresql_engine(url: URL) -> Engine:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise missing_extra("a postgresql:// database", "postgresql") from None
    options = {name: value for name, value in _LIBPQ.items() if name not in url.query}
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        # Under a stricter default of the server's, a writer would not see the one it waited for.
        isolation_level="READ COMMITTED",
        connect_args={"client_encoding": "utf8", **options},
        **_POOL,
    )
    event.listen(engine, "connect", _keep_alive)
    return engine


def sqlite_engine(path: Path, *, create: bool) -> Engine:
    if path.is_dir():
        raise UsageError(f"{path} is a folder; name a file, such as {path / 'gleanery.db'}")
    if not create and not path.exists():
        raise StoreError(
            f"{path}: there is no such database; name one with --db, "
            "or fill it with `gleanery crawl` or `gleanery extract --db`"
        )
    if not path.parent.is_dir():
        raise UsageError(f"{path}: the folder {path.parent} does not exist; create it first")
    url = URL.create("sqlite", database=str(path.absolute()))
    if is_read_only(path):
        # Without the right to make its `-shm` file, SQLite reads a database in WAL mode only if
        # it is told that nobody writes it. One that is being written has that file already.
        is_at_rest = not Path(f"{path.resolve()}-wal").exists()
        mode = {"uri": "true", "mode": "ro", **({"immutable": "1"} if is_at_rest else {})}
        url = URL.create("sqlite", database=path.absolute().as_uri(), query=mode)
    engine = create_engine(
        url,
        connect_args={"timeout": PATIENCE, "isolation_level": None},
        **_POOL,
    )
    event.listen(engine, "connect", _configure)
    return engine


def is_read_only(path: Path) -> bool:
    """Whether the file is there, and it or its folder cannot be written."""
    places = path, path.resolve().parent
    return path.is_file() and not all(os.access(place, os.W_OK) for place in places)


def copy_of(engine: Engine, target: Path) -> Engine:
    """An engine on a copy of an SQLite database, for upgrading one that is read-only."""
    with engine.connect() as connection, closing(sqlite3.connect(target)) as copy:
        source = connection.connection.driver_connection
        assert source is not None
        source.backup(copy)
    engine.dispose()
    return sqlite_engine(target, create=False)


def refuse_writes(engine: Engine) -> None:
    """Make the engine read-only, since anything written to a temporary copy would be lost."""
    engine.dispose()
    event.listen(
        engine, "connect", lambda connection, _: connection.execute("PRAGMA query_only = ON")
    )


def _keep_alive(connection: Any, _: Any) -> None:
    connection.execute("; ".join(f"SET tcp_{name} = {n}" for name, n in _KEEPALIVES.items()))
    connection.commit()


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
