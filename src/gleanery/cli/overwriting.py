"""Keeping `-o` off the files that a command reads."""

from contextlib import suppress
from pathlib import Path

from gleanery.errors import UsageError


def refuse_overwriting(output: str | Path | None, *read: str | Path | None) -> None:
    """An ontology and its records can share an extension, so `-o bikes.ttl` is an easy slip."""
    if output is None or output == "-":
        return
    for name in filter(None, read):
        with suppress(OSError, ValueError):  # an address, a glob, a built-in, or a new file
            if Path(output).is_file() and Path(output).samefile(name):
                raise UsageError(f"-o would replace {name}, which is to be read; name another file")
