"""`gleanery export`"""

from typing import Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import DEFAULT_DB, Db, Format, Output, Type, WithEvidence
from gleanery.errors import UsageError


def export(
    db: Db = DEFAULT_DB,
    type: Type = None,
    compare: Annotated[
        str | None,
        typer.Option(metavar="PROPERTY", help="A row for each thing, and a column for each site."),
    ] = None,
    output: Output = None,
    format: Format = None,
    evidence: WithEvidence = False,
) -> None:
    """Print the stored records, or write them to a file.

    Example: gleanery export --db shops.db --type Product -o products.xlsx
    """
    from gleanery.export import write_records, write_rows
    from gleanery.store.db import Database
    from gleanery.store.records import catalogue_of
    from gleanery.store.reports import compared, stored_records

    if compare and evidence:
        raise UsageError("a comparison has no evidence; leave out --compare or --evidence")
    with Database(db, create=False) as database:
        database.refuse_as_output(output)
        with database.reading() as connection:
            ontology = catalogue_of(connection).narrowed(type)
            if compare is not None:
                count = write_rows(
                    compared(connection, compare, type), output=output, format=format
                )
        if compare is None:
            records = stored_records(database, type, evidence=evidence)
            count = write_records(
                records, ontology, output=output, format=format, evidence=evidence
            )
    if output or not count:
        say(f"{count:,} record{'s' * (count != 1)}" + (f" written to {output}" if output else ""))
