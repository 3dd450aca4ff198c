"""What the commands that read a database share."""

import sys
from typing import Annotated

import typer

DEFAULT_DB = "gleanery.db"

Db = Annotated[
    str, typer.Option("--db", metavar="DB", help="An SQLite file or a postgresql:// URL.")
]
Type = Annotated[
    str | None, typer.Option("--type", metavar="CLASS", help="Only records of this class.")
]


def is_for_people(format: str | None) -> bool:
    return format.lower() == "table" if format else sys.stdout.isatty()
