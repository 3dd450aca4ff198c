"""Writing many rows in one statement, as plain tuples: SQLAlchemy's own way costs twice as much."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table, func, select

Row = tuple[Any, ...]

CHUNK = 2000
"""Records handled at once: the statements' cost vanishes, and `IN` lists stay in SQLite's limit."""


def execute_many(connection: Connection, statement: str, rows: Sequence[Row]) -> None:
    """The statement marks its parameters with `?`."""
    if rows:
        if connection.dialect.name == "postgresql":
            statement = statement.replace("?", "%s")
        connection.exec_driver_sql(statement, [tuple(row) for row in rows])


def put(connection: Connection, table: Table, rows: Sequence[Row], update: str = "") -> None:
    """Insert whole rows. One whose key exists replaces that row, or does as `update` says."""
    if not rows:
        return
    keys = [f'"{column.name}"' for column in table.primary_key]
    names = [f'"{column.name}"' for column in table.columns]
    update = update or ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    execute_many(
        connection,
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {update}",
        rows,
    )


def next_id(connection: Connection, table: Table) -> int:
    """Writers take turns and these rows are never deleted, so ids rise in the order of commits."""
    return (connection.scalar(select(func.max(table.c.id))) or 0) + 1
