"""`gleanery changes`"""

from typing import Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import DEFAULT_DB, Db, Format, Output, is_for_people


def changes(
    db: Db = DEFAULT_DB,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="2026-03-01, 2026-03-01T12:00Z (UTC), or an age: 6h, 7d."
        ),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help='Such as "price down 10%"; can be repeated.'),
    ] = None,
    corrections: Annotated[
        bool, typer.Option("--corrections", help="Also what changed because a wrapper did.")
    ] = False,
    output: Output = None,
    format: Format = None,
) -> None:
    """Print what was added, changed and removed, oldest first.

    Example: gleanery changes --db shops.db --since 1d --where "price down 10%"
    """
    from gleanery.export import write_rows
    from gleanery.store.changes import lines_of
    from gleanery.store.db import Database
    from gleanery.store.records import catalogue_of
    from gleanery.store.reports import stored_changes

    with Database(db, create=False) as database:
        database.refuse_as_output(output)
        rows = stored_changes(database, since, where or (), corrections=corrections)
        if _is_a_table(output, format):
            with database.reading() as connection:
                identity_rules = catalogue_of(connection).identity_rules
            rows = (line for c in rows for line in lines_of(c, identity_rules))
        if not write_rows(rows, output=output, format=format):
            say("no changes")


def _is_a_table(output: str | None, format: str | None) -> bool:
    """Whether the output gets a line for each changed value: a terminal or a spreadsheet does."""
    if output in (None, "-"):
        return is_for_people(format)
    return (format or str(output).rpartition(".")[2]).lower() in ("table", "xlsx")
