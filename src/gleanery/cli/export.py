"""`gleanery export`"""

from gleanery.cli.options import Format, Output, WithEvidence
from gleanery.cli.stored import DEFAULT_DB, Db, Type


def export(
    db: Db = DEFAULT_DB,
    type: Type = None,
    output: Output = None,
    format: Format = None,
    evidence: WithEvidence = False,
) -> None:
    """Print the stored records, or write them to a file.

    Example: gleanery export --db shops.db --type Product -o products.xlsx
    """
    from gleanery.cli.messages import say
    from gleanery.export import write_records
    from gleanery.store.database import Database
    from gleanery.store.ontologies import catalogue_of
    from gleanery.store.streams import stored_records

    with Database(db, create=False) as database:
        database.refuse_as_output(output)
        with database.reading() as connection:
            ontology = catalogue_of(connection).narrowed(type)
        records = stored_records(database, type, evidence=evidence)
        count = write_records(records, ontology, output=output, format=format, evidence=evidence)
    if output or not count:
        say(f"{count:,} record{'s' * (count != 1)}" + (f" written to {output}" if output else ""))
