"""Arguments and options that several commands share."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gleanery.errors import UsageError

OntologyName = Annotated[
    str, typer.Argument(metavar="ONTOLOGY", help="An ontology file, or a built-in's name.")
]
Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT", help="Files, folders, globs, archives, WARCs, URLs or -."),
]
Output = Annotated[
    str | None,
    typer.Option(
        "-o", "--output", metavar="FILE", help="Write here; the extension picks the format."
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="F", help="jsonl, csv, table, ... (default: jsonl in a pipe)."
    ),
]
WithEvidence = Annotated[bool, typer.Option("--evidence", help="Say where each value was read.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Override the encoding that inputs declare.")
]
Crs = Annotated[
    str | None,
    typer.Option("--crs", metavar="CRS", help="Override geodata's coordinate system: EPSG:28992."),
]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Exit with 1 on a bad input or example, or a broken field."),
]
Pseudonymise = Annotated[
    bool, typer.Option("--pseudonymise", help="Put stable aliases for forum authors' names.")
]
Wrappers = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Keep learned wrappers here, and reuse them.")
]
Examples = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Right records to keep to: JSON Lines, CSV or XLSX."),
]
StoredWrappers = Annotated[
    Path | None, typer.Option("--wrappers", metavar="DIR", help="The folder that has the wrappers.")
]
StoredDb = Annotated[
    str | None,
    typer.Option("--db", metavar="DB", help="The database that has them (default: gleanery.db)."),
]
DEFAULT_DB = "gleanery.db"
Db = Annotated[
    str, typer.Option("--db", metavar="DB", help="An SQLite file or a postgresql:// URL.")
]
Type = Annotated[
    str | None, typer.Option("--type", metavar="CLASS", help="Only records of this class.")
]


def is_for_people(format: str | None) -> bool:
    return format.lower() == "table" if format else sys.stdout.isatty()


def refuse_overwriting(output: str | Path | None, *read: str | Path | None) -> None:
    """Raise a `UsageError` if `-o` names one of the files that the command reads.

    An ontology and its records can share an extension, so `-o bikes.ttl` is an easy slip.
    """
    if output is None or output == "-":
        return
    for name in filter(None, read):
        with suppress(OSError, ValueError):  # an address, a glob, a built-in, or a new file
            if Path(output).is_file() and Path(output).samefile(name):
                raise UsageError(f"-o would replace {name}, which is to be read; name another file")
