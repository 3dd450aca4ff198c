"""A plain SQL table for each class, in any database that SQLAlchemy reaches."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError, SQLAlchemyError

from gleanery.errors import OutputError, UsageError, missing_extra
from gleanery.export.columns import Kind, as_kind
from gleanery.export.job import Row
from gleanery.export.nested import nested_lists, sheet_name
from gleanery.export.sheets import Sheet, gathered, unique_names
from gleanery.ontology import Ontology
from gleanery.records import Value

_TYPES: dict[Kind, Any] = {"integer": sql.BigInteger, "number": sql.Double, "boolean": sql.Boolean}
_OWN_COLUMNS = {"_type", "_source"}
_ROWS_IN_BATCH = 1000
_LONGEST_NAME = 63  # bytes, in PostgreSQL


def write_tables(
    rows: Iterable[Row], ontology: Ontology | None, url: str, table: str | None = None
) -> None:
    """Replace the rows of each class's table, or of `table` for all of them, in one transaction.

    A table of that name which gleanery did not make is never touched.
    """
    engine = _engine(url)
    place = engine.url.set(drivername=engine.name, query={}).render_as_string(hide_password=True)
    try:
        with engine.connect() as connection:  # a wrong address must not cost a whole run
            classes = ontology.concrete if ontology else []
            for name in [table] if table else [cls.name for cls in classes if len(classes) == 1]:
                _existing(connection, name, place)
        with (
            gathered(rows, ontology, together=bool(table), nested=not table) as sheets,
            engine.begin() as connection,
        ):
            if engine.name == "sqlite":  # its driver would drop a table outside the transaction
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            names = unique_names([table] if table else [sheet.name for sheet in sheets], _fits)
            for name, sheet in zip(names, sheets, strict=True):
                if sheet.columns:
                    _fill(connection, _emptied(connection, name, sheet, place), sheet)
            for name in () if table else _table_names(ontology).difference(names):
                _clear_if_own(connection, name)
    except SQLAlchemyError as error:
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        raise OutputError(f"{place}: cannot be written: {cause}") from error
    finally:
        engine.dispose()


def _table_names(ontology: Ontology | None) -> set[str]:
    classes = ontology.concrete if ontology else []
    nested = (sheet_name(cls.name, prop) for cls in classes for prop in nested_lists(cls, ontology))
    return {*(cls.name for cls in classes), *nested}


def _engine(url: str) -> sql.Engine:
    scheme, _, rest = url.partition("://")
    is_postgresql = scheme in ("postgres", "postgresql")
    try:
        engine = sql.create_engine(f"postgresql+psycopg://{rest}" if is_postgresql else url)
    except ImportError as error:
        if is_postgresql:
            raise missing_extra("PostgreSQL", "postgresql") from error
        raise UsageError(f"{scheme}:// needs its driver, {error.name}; install it") from error
    except (ArgumentError, NoSuchModuleError, ValueError) as error:
        raise UsageError(
            f"the {scheme}:// address names no database; write it as sqlite:///records.db "
            "or postgresql://user@host/name"
        ) from error
    if engine.name == "sqlite" and engine.url.database in (None, "", ":memory:"):
        raise UsageError("an SQLite address needs three slashes and a file: sqlite:///records.db")
    return engine


def _existing(connection: sql.Connection, name: str, place: str) -> dict[str, str] | None:
    """The columns and types of the table that an earlier run wrote, if there is one."""
    inspector = sql.inspect(connection)
    if not inspector.has_table(name):
        return None
    found = inspector.get_columns(name)
    if not {column["name"] for column in found} >= _OWN_COLUMNS:
        raise OutputError(
            f"{place} has a table {name!r} that gleanery did not write; "
            "rename it, or choose another database"
        )
    return {column["name"]: column["type"].compile(connection.dialect) for column in found}


def _emptied(connection: sql.Connection, name: str, sheet: Sheet, place: str) -> sql.Table:
    """The table, emptied and with the columns that the rows need.

    It is altered and never dropped, as the user may have built indexes and views on it. A column
    that the rows no longer have stays, and is null.
    """
    names = unique_names(map(_column_name, sheet.columns), _fits)
    existing = _existing(connection, name, place)
    if connection.dialect.name != "postgresql":  # `Name` and `name` are one column
        spelt = {known.lower(): known for known in existing or ()}
        names = [spelt.get(column.lower(), column) for column in names]
    columns = [
        sql.Column(column, _TYPES.get(kind, sql.Text), key=f"c{number}")
        for number, (column, kind) in enumerate(zip(names, sheet.columns.values(), strict=True))
    ]
    table = sql.Table(name, sql.MetaData(), *columns)
    if existing is None:
        table.create(connection)
        return table
    connection.execute(table.delete())
    quote, retyped = connection.dialect.identifier_preparer.quote, {}
    for column, header in zip(columns, sheet.columns, strict=True):
        type = column.type.compile(connection.dialect)
        if column.name not in existing:
            connection.exec_driver_sql(f"ALTER TABLE {quote(name)} ADD {quote(column.name)} {type}")
            existing[column.name] = type
        elif existing[column.name] != type and header in sheet.filled:
            is_wider = existing[column.name] == sql.Double().compile(connection.dialect)
            if not (is_wider and sheet.columns[header] == "integer"):
                retyped[column.name] = type
    if retyped:
        _retype(connection, name, existing, retyped)
    return table


def _retype(
    connection: sql.Connection, name: str, existing: dict[str, str], retyped: dict[str, str]
) -> None:
    """Give columns of an empty table other types."""
    quote = connection.dialect.identifier_preparer.quote
    if connection.dialect.name != "sqlite":
        for column, type in retyped.items():
            way = f"TYPE {type} USING NULL" if connection.dialect.name == "postgresql" else type
            verb = "MODIFY" if connection.dialect.name in ("mysql", "mariadb") else "ALTER COLUMN"
            connection.exec_driver_sql(f"ALTER TABLE {quote(name)} {verb} {quote(column)} {way}")
        return
    # SQLite cannot alter a type. Its views outlive a table, and the rest is made again.
    query = "SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type <> 'table'"
    own = connection.exec_driver_sql(query, (name,)).scalars().all()
    columns = ", ".join(f"{quote(column)} {type}" for column, type in (existing | retyped).items())
    for statement in (f"DROP TABLE {quote(name)}", f"CREATE TABLE {quote(name)} ({columns})", *own):
        if statement:
            connection.exec_driver_sql(statement)


def _clear_if_own(connection: sql.Connection, name: str) -> None:
    """Empty a table that an earlier run wrote, for a class that has no record in this run."""
    inspector = sql.inspect(connection)
    if inspector.has_table(name):
        if {column["name"] for column in inspector.get_columns(name)} >= _OWN_COLUMNS:
            connection.execute(sql.table(name).delete())


def _fill(connection: sql.Connection, table: sql.Table, sheet: Sheet) -> None:
    keys, kinds = table.columns.keys(), list(sheet.columns.values())
    rows = (dict(zip(keys, map(_cell, cells, kinds), strict=True)) for cells in sheet)
    while batch := list(islice(rows, _ROWS_IN_BATCH)):
        connection.execute(table.insert(), batch)


def _cell(value: Value, kind: Kind) -> Value:
    cell = as_kind(value, kind)
    return cell.replace("\0", "\ufffd") if isinstance(cell, str) else cell  # PostgreSQL refuses NUL


def _column_name(name: str) -> str:
    """`price.amount` as `price_amount` and `@source` as `_source`, so that SQL needs no quotes."""
    return "".join(letter if letter.isalnum() else "_" for letter in name)


def _fits(name: str) -> bool:
    return len(name.encode()) <= _LONGEST_NAME
