"""The members of a tar archive, read in one pass."""

import tarfile
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Self

from gleanery.documents.archives.members import ArchiveMember, origin_in, steps_of
from gleanery.documents.archives.streams import SizeBudget
from gleanery.documents.document import Document
from gleanery.documents.folders import is_passed_over

# A saved page is packed close to its folder of assets, so older names need not be kept.
_NAMES_REMEMBERED = 5000


class _CheckedHeader(tarfile.TarInfo):
    """A tar header that raises if it is missing or broken.

    `tarfile` would take that for the end of the archive.
    """

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(str(error)) from error


def tar_members(stream: IO[bytes], origin: Document, budget: SizeBudget) -> Iterator[ArchiveMember]:
    """The regular files, in the order in which they were packed."""
    names: dict[str, None] = {}
    with tarfile.open(
        fileobj=stream, mode="r|", tarinfo=_CheckedHeader, errors="backslashreplace"
    ) as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep every header
            steps = steps_of(info.name)
            if not (info.isfile() and steps) or any(is_passed_over(step, names) for step in steps):
                continue
            names[steps[-1]] = None
            if len(names) > _NAMES_REMEMBERED:
                del names[next(iter(names))]
            if info.issparse():
                budget.spend(info.size)
            if content := archive.extractfile(info):
                yield ArchiveMember(origin_in(origin, steps, _modified_at(info)), content)
    while stream.read(1 << 20):  # a compressed stream checks its sum only at its end
        pass


def _modified_at(info: tarfile.TarInfo) -> datetime | None:
    try:
        return datetime.fromtimestamp(info.mtime, UTC)
    except (ValueError, OverflowError, OSError):
        return None
