"""`gleanery check`"""

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.messages import counted, emit, say
from gleanery.cli.options import Encoding, OntologyName, StoredDb, StoredWrappers


def check(
    ontology: OntologyName,
    examples: Annotated[
        Path, typer.Argument(metavar="EXAMPLES", help="Right records: JSON Lines, CSV or XLSX.")
    ],
    wrappers: StoredWrappers = None,
    db: StoredDb = None,
    as_taught: Annotated[
        bool, typer.Option("--as-taught", help="Read each page as it was when it was taught.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """List the examples' values that the stored wrappers do not read, and exit with 1 if any.

    Example: gleanery check book.yaml right.jsonl --wrappers wrappers
    """
    from gleanery import review

    found = review.check(
        ontology, examples, wrappers=wrappers, db=db, as_taught=as_taught, encoding=encoding
    )
    emit(map(str, found))
    say(counted(len(found), "difference") if found else "every example holds")
    raise typer.Exit(1 if found else 0)
