"""Statements on many rows, as plain SQL and tuples: the hot paths cannot afford more."""

from collections.abc import Sequence, Sized
from typing import Any

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DBAPIError

Row = tuple[Any, ...]

CHUNK = 2000
"""Rows handled at once: enough to hide a statement's cost, and within SQLite's limit on `IN`."""


def execute_many(connection: Connection, statement: str, rows: Sequence[Row]) -> None:
    """Run the statement for each row. It marks its parameters with `?`."""
    if rows:
        connection.exec_driver_sql(_marked(connection, statement), [tuple(row) for row in rows])


def fetch(connection: Connection, statement: str, *parameters: object) -> list[Row]:
    """The rows, straight from the driver. SQLAlchemy's result costs more than the look-up."""
    dialect, cursor = connection.dialect, connection.connection.cursor()
    try:
        cursor.execute(_marked(connection, statement), parameters)
        return list(cursor.fetchall())
    except dialect.loaded_dbapi.Error as error:
        raise DBAPIError.instance(statement, None, error, dialect.loaded_dbapi.Error) from error
    finally:
        cursor.close()


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


def put(connection: Connection, table: Table, rows: Sequence[Row], update: str = "") -> None:
    """Insert whole rows. One whose key exists replaces that row, or does as `update` says."""
    if not rows:
        return
    keys = [f'"{column.name}"' for column in table.primary_key]
    names = [f'"{column.name}"' for column in table.columns]
    update = update or ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    execute_many(
        connection,
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({marks(names)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {update}",
        rows,
    )


def next_id(connection: Connection, table: Table) -> int:
    """The next free id. With the records locked and no deletions, ids rise in commit order."""
    return (connection.scalar(select(func.max(table.c.id))) or 0) + 1


def _marked(connection: Connection, statement: str) -> str:
    return statement.replace("?", "%s") if connection.dialect.name == "postgresql" else statement
