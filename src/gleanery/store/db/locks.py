"""Which writers wait for which. Every lock ends with its transaction.

SQLite has one writer at a time. PostgreSQL has three advisory locks, always taken in this order:

    database   exclusive for a plain transaction; shared by those that keep to one crawl
    crawl      its frontier and patterns, and the leases of its hosts
    records    pages, records and their history, whose ids must rise in the order of commits

Processes of different releases can share a database, so the keys never change.
"""

from sqlalchemy import Connection

from gleanery.store.db.hashes import digest


def begin(connection: Connection, crawl: int | None) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif crawl is None:
        connection.exec_driver_sql(_lock("database"))
    else:
        connection.exec_driver_sql(f"{_lock('database', '_shared')}; {_lock(f'crawl {crawl}')}")


def lock_records(connection: Connection) -> None:
    """Take the records lock. Call it before reading what a change to the records will depend on."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql(_lock("records"))


def _lock(name: str, mode: str = "") -> str:
    """The statement that takes an advisory lock for this schema. Each schema can hold a store."""
    key = f"hashtextextended(current_schema(), {digest(name)})"
    return f"SELECT pg_advisory_xact_lock{mode}({key})"
