"""Which process may fetch from which host.

A crawling process holds a lock that the system releases when it dies: on a file for SQLite, an
advisory one for PostgreSQL. A host's lease names that lock, so it needs no renewing, and passes on
the moment its owner is gone. Every commit checks that the lease is still the committer's.
"""

import secrets
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, insert, select, text, update

from gleanery.errors import StoreError
from gleanery.store.crawl_tables import hosts
from gleanery.store.db import Database, Interrupted, digest
from gleanery.store.tables import among

_LOCKS = text(
    "SELECT objid::bigint, classid::bigint FROM pg_locks"
    " WHERE locktype = 'advisory' AND objsubid = 2 AND granted"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_HELD = update(hosts).where(hosts.c.host == bindparam("of"), hosts.c.owner == bindparam("by"))


@dataclass(frozen=True)
class Pace:
    delay: float
    next_at: float
    """No request may start before this time."""


@dataclass(frozen=True)
class LeaseHolder:
    """A living crawl process, which can lease hosts."""

    owner: int
    job: int
    """A hash that is the same for all processes that run the same sources."""

    def others(self, connection: Connection) -> dict[int, int]:
        """The job of each other living process, by its `owner`."""
        if connection.dialect.name != "postgresql":
            return {}
        alive = {owner: job for owner, job in connection.execute(_LOCKS)}  # noqa: C416
        if alive.pop(self.owner, None) is None:
            raise Interrupted("the connection to the database was lost")
        return alive

    def acquire(self, connection: Connection, host: str, now: float, delay: float) -> Pace | None:
        """Take the host's lease and return its pace, or None if a living process has it.

        `delay` is the source's own.
        """
        row = connection.execute(select(hosts).where(hosts.c.host == host)).first()
        if row is None:
            connection.execute(
                insert(hosts).values(host=host, owner=self.owner, delay=delay, next_at=0)
            )
            return Pace(delay, 0)
        if row.owner in self.others(connection):
            return None
        connection.execute(update(hosts).where(hosts.c.host == host).values(owner=self.owner))
        # An owner that died may have made a request just before.
        return Pace(row.delay, max(row.next_at, now + row.delay if row.owner else 0))

    def renew(
        self, connection: Connection, host: str, pace: Pace, *, release: bool = False
    ) -> None:
        """Note the host's pace. If the lease was lost, raise, so that nothing is committed."""
        values = {"delay": pace.delay, "next_at": pace.next_at}
        held = {"of": host, "by": self.owner, "owner": None if release else self.owner}
        if not connection.execute(_HELD, values | held).rowcount:
            raise Interrupted(f"another process has taken over {host}")


def leased_hosts(connection: Connection, owners: Collection[int]) -> list[str]:
    query = select(hosts.c.host).where(among(hosts.c.owner, owners))
    return list(connection.scalars(query)) if owners else []


@contextmanager
def holding_leases(database: Database, job: int) -> Iterator[LeaseHolder]:
    """Count as a living process for the length of the block."""
    owner = secrets.randbelow(2**31 - 1) + 1
    if not database.is_postgresql:
        yield LeaseHolder(owner, job)
        return
    with database.reading() as connection:
        try:
            # Locks span a database, and the same sources in another schema are another job.
            schema = connection.exec_driver_sql("SELECT current_schema()").scalar()
            lease_holder = LeaseHolder(owner, digest(f"{schema} {job}") % 2**31)
            connection.exec_driver_sql("SET idle_session_timeout = 0")
            connection.exec_driver_sql(
                f"SELECT pg_advisory_lock({lease_holder.job}, {lease_holder.owner})"
            )
            connection.commit()
            yield lease_holder
        finally:
            connection.invalidate()  # closing it frees the lock; the pool would keep it open


@contextmanager
def sole_crawler(database: Database) -> Iterator[None]:
    """Refuse a second crawl of an SQLite file. SQLite's own locking serves on every system."""
    if database.path is None:
        yield
        return
    file = database.path.resolve()
    file = file.with_name(f".{file.name}.lock")
    try:
        lock = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise StoreError(f"{file}: {error}; check the rights on its folder") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise StoreError(f"{file}: {error}") from None
            raise StoreError(
                f"{database.name}: another crawl is using it; wait for that one, put all sites in "
                "one sources file, or use PostgreSQL, which several crawls can share"
            ) from None
        yield
