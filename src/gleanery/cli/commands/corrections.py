"""`gleanery corrections`"""

from typing import Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import Format, OntologyName, StoredDb, StoredWrappers


def corrections(
    ontology: OntologyName,
    wrappers: StoredWrappers = None,
    db: StoredDb = None,
    undo: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Forget this one, or ID.PROPERTY, and learn again."),
    ] = None,
    format: Format = None,
) -> None:
    """List the examples that the wrappers keep, or undo some.

    Example: gleanery corrections book.yaml --wrappers wrappers --undo 3fa2c1
    """
    from gleanery import review
    from gleanery.export import write_rows

    if undo:
        review.undo(ontology, *undo, wrappers=wrappers, db=db)
        say(f"undone: {', '.join(undo)}; take it out of any examples file too")
    elif listed := review.corrections(ontology, wrappers=wrappers, db=db):
        write_rows(listed, format=format)
    else:
        say("no correction is kept")
