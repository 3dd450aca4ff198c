"""What the readers of archives have in common."""

from datetime import datetime
from typing import IO, NamedTuple

from gleanery.documents.document import Document


class ArchiveMember(NamedTuple):
    origin: Document
    """All that is known about it but its content."""
    stream: IO[bytes]
    """Good until the next member is asked for."""


def steps_of(name: str) -> list[str]:
    """The folders and file of a member's name, which can never lead out of the archive."""
    return [step for step in name.replace("\\", "/").split("/") if step not in ("", ".", "..")]


def origin_in(archive: Document, steps: list[str], modified_at: datetime | None) -> Document:
    """An empty document that names a member as if the archive were a folder.

    So the member's own folder can be its site.
    """
    source = "/".join([archive.source, *steps])
    return Document(source, b"", encoding=archive.encoding, modified_at=modified_at)
