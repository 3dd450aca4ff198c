"""The members of a zip archive."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from gleanery.decoding import to_utf8
from gleanery.documents.archives.members import ArchiveMember, origin_in, steps_of
from gleanery.documents.archives.streams import MAX_RATIO, TOO_PACKED, SizeBudget
from gleanery.documents.document import MAX_BYTES, Document, Unreadable
from gleanery.documents.folders import is_passed_over

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_KMZ_ASSETS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".dae", ".xsl")


def is_one_document(archive: ZipFile, source: str) -> bool:
    """Whether the members only make sense together: a KMZ, a shapefile or an office file."""
    names = ["/".join(steps).lower() for steps, _ in _listing(archive)]
    maps = [name for name in names if not name.endswith(_KMZ_ASSETS)]
    return (
        source.lower().endswith(".kmz")
        or not {"doc.kml", "[content_types].xml", "mimetype"}.isdisjoint(names)
        or any(name.endswith(".shp") for name in names)
        or (len(maps) == 1 and maps[0].endswith(".kml"))
    )


def zip_members(
    archive: ZipFile, origin: Document, budget: SizeBudget
) -> Iterator[ArchiveMember | Unreadable]:
    """The members in sorted order.

    One that declares too large a size is refused without being read.
    """
    listing = _listing(archive)
    budget.spend(sum(info.file_size for _, info in listing if not _is_bomb(info)))
    for steps, info in listing:
        member = origin_in(origin, steps, _modified_at(info))
        if _is_bomb(info):
            yield Unreadable(member.source, TOO_PACKED)
        elif info.flag_bits & _ENCRYPTED:
            yield Unreadable(member.source, "is encrypted; unpack the archive with its password")
        else:
            try:
                stream: IO[bytes] = archive.open(info)
            except (BadZipFile, NotImplementedError, ValueError, OSError) as error:
                yield Unreadable(member.source, f"cannot be unpacked: {error}")
                continue
            with stream:
                yield ArchiveMember(member, stream)


def count_members(path: Path) -> int:
    try:
        with ZipFile(path) as archive:
            return 1 if is_one_document(archive, path.name) else len(_listing(archive))
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        return 1


def _listing(archive: ZipFile) -> list[tuple[list[str], ZipInfo]]:
    files = [(steps_of(_name(info)), info) for info in archive.infolist() if _is_file(info)]
    names = {steps[-1] for steps, _ in files if steps}
    wanted = [file for file in files if not any(is_passed_over(step, names) for step in file[0])]
    return sorted(wanted, key=lambda file: file[0])


def _is_file(info: ZipInfo) -> bool:
    is_link = info.external_attr >> 28 == 0xA
    return not (is_link or info.filename.endswith(("/", "\\")))


def _name(info: ZipInfo) -> str:
    """The member's name, decoded.

    Windows writes names in the local code page, which `zipfile` takes for the American one.
    """
    if info.flag_bits & _UTF8_NAME or info.filename.isascii():
        return info.filename
    try:
        return to_utf8(info.filename.encode("cp437")).decode()
    except UnicodeEncodeError:  # the archive gives the name in Unicode as well
        return info.filename


def _is_bomb(info: ZipInfo) -> bool:
    return info.file_size > max(MAX_BYTES, MAX_RATIO * info.compress_size)


def _modified_at(info: ZipInfo) -> datetime | None:
    try:
        return datetime(*info.date_time, tzinfo=UTC)
    except ValueError:
        return None
