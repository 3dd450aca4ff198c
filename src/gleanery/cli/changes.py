"""`gleanery changes`"""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from gleanery.cli.options import Format
from gleanery.cli.stored import DEFAULT_DB, Db, is_for_people


def changes(
    db: Db = DEFAULT_DB,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="2026-03-01, 2026-03-01T12:00Z (UTC), or an age: 6h, 7d."
        ),
    ] = None,
    format: Format = None,
) -> None:
    """Print what was added, changed and removed, oldest first.

    Example: gleanery changes --db shops.db --since 1d
    """
    from gleanery.cli.messages import say
    from gleanery.export import write_rows
    from gleanery.store.database import Database
    from gleanery.store.ontologies import catalogue_of
    from gleanery.store.streams import stored_changes

    with Database(db, create=False) as database:
        rows = stored_changes(database, since)
        if is_for_people(format):
            with database.reading() as connection:
                namings = catalogue_of(connection).namings
            rows = (line for c in rows for line in _lines(c, namings[c["record"]["@type"]].title))
        if not write_rows(rows, format=format):
            say("no changes")


def _lines(change: dict[str, Any], title: str | None) -> Iterator[dict[str, Any]]:
    """For people: a line for each changed value, and the record by its name alone."""
    from gleanery.store.history import moves

    record = change["record"]
    values = [value for name, value in record.items() if name[0] != "@" and value]
    head = {
        "at": change["at"][:16].replace("T", " "),
        "change": change["change"],
        "site": record["@site"],
        "record": record.get(title) or values[:3],
    }
    for name, old, new in list(moves(change["fields"])) or [("", None, None)]:
        yield head | {"property": name or None, "from": old, "to": new}
