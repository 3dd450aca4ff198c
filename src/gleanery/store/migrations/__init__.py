"""The schema's revisions. Alembic is imported only when there is one to apply."""

from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gleanery.errors import StoreError

HEAD = "0002"
"""The newest revision. They are numbered, so that a later release's is known for what it is."""
VERSION_TABLE = "gleanery_version"


def revision_of(connection: Connection, name: str) -> str | None:
    """None for a database with no schema yet. Another program's, or a newer one, is refused."""
    is_sqlite = connection.dialect.name == "sqlite"
    tables = set(
        connection.exec_driver_sql(
            "SELECT name FROM sqlite_master"
            if is_sqlite
            else "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        ).scalars()
    )
    if VERSION_TABLE not in tables:
        # PostGIS brings a table of its own.
        if foreign := sorted(tables - {"spatial_ref_sys"}):
            raise StoreError(
                f"{name}: it is another program's database (it has {foreign[0]!r}), "
                "and was left as it is; name a new or empty one"
            )
        return None
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if revision is not None and revision > HEAD:
        raise StoreError(
            f"{name}: its format is version {revision.lstrip('0')}, and this gleanery reads up to "
            f"version {HEAD.lstrip('0')}; upgrade gleanery"
        )
    return str(revision) if revision else None


def upgrade(connection: Connection, name: str) -> None:
    """Apply what is missing, within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        _require_postgis(connection, name)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, HEAD)


def _require_postgis(connection: Connection, name: str) -> None:
    try:
        connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS postgis")
    except DBAPIError as error:
        if error.connection_invalidated:
            raise
        raise StoreError(
            f"{name}: it needs PostGIS; install that on the server, and as its administrator "
            "run in this database: CREATE EXTENSION postgis"
        ) from None
