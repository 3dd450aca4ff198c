"""What a format's writer is given: the rows, and the place where they go."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from gleanery.files import replacing
from gleanery.ontology import Ontology
from gleanery.records import Value

Row: TypeAlias = dict[str, Value]
"""A record in its JSON form, or a line of a command's report."""

Medium: TypeAlias = Literal["file", "pipe", "terminal"]


@dataclass
class Job:
    """The rows to write, and their target.

    As a context manager, it puts the files that were opened in place if the block succeeds.
    """

    rows: Iterator[Row]
    ontology: Ontology | None
    target: Path | BinaryIO
    medium: Medium = "file"
    """Where the bytes end up; a download is a file."""
    schema: Path | None = None
    """For XML, where its XSD goes."""
    _placing: ExitStack = field(default_factory=ExitStack)
    _closing: ExitStack = field(default_factory=ExitStack)

    @property
    def path(self) -> Path | None:
        """The file that was asked for; None when there is only a stream, and so no room beside."""
        return self.target if isinstance(self.target, Path) else None

    def open(self, path: Path | None = None) -> BinaryIO:
        """The stream to write to, or that of a further file. The writer does not close it."""
        target = path or self.target
        if not isinstance(target, Path):
            return target
        scratch = self._placing.enter_context(replacing(target))
        return self._closing.enter_context(scratch.open("wb"))

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *failure: Value) -> None:
        # Every file is closed before any is put in place: a full disk shows only on closing.
        self._placing.push(self._closing)
        self._placing.__exit__(*failure)
