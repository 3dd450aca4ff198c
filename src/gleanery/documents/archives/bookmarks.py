"""Pages of a WARC or zip file, known by their place in it, so that any process can read them.

A bookmark travels in a few hundred bytes, and is the same document that `unpack` gives.
"""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from gleanery.documents.archives.members import ArchiveMember
from gleanery.documents.archives.reader import unpack_stream
from gleanery.documents.archives.streams import SizeBudget
from gleanery.documents.archives.zip import is_one_document, zip_members
from gleanery.documents.document import MAX_BYTES, Document, Unreadable
from gleanery.errors import InputError

_GZIP, _WARC, _ZIP = b"\x1f\x8b\x08", b"WARC/", b"PK\x03\x04"
_PIECE = 1 << 16
_KNOWN = [field.name for field in fields(Document) if field.name != "data"]


class ArchiveEntry(NamedTuple):
    file: str
    at: tuple[int, int] | str
    """The offset and length of a WARC record, or the name of a zip's member."""
    size: int
    """Of the page, unpacked."""


class Bookmark(Document):
    """A document that stays in its archive until its `data` is first wanted."""

    place: ArchiveEntry | None = None
    """None in a copy that `dataclasses.replace` has made, which holds the data itself."""

    @cached_property
    def data(self) -> bytes | Path:  # type: ignore[override]
        assert self.place is not None
        try:
            page = _page_at(self.place, self)
        except Exception:  # of the file system, or of any of the unpackers
            page = None
        if not (isinstance(page, Document) and isinstance(page.data, bytes)):
            raise InputError(f"cannot be read from {self.place.file} any longer")
        if len(page.data) != self.place.size or page.source != self.source:
            raise InputError(f"{self.place.file} has changed while it was being read")
        return page.data

    def __reduce__(self) -> tuple[Any, ...]:
        return (_marked, (self.place, _known(self))) if self.place else super().__reduce__()

    def __copy__(self) -> Document:
        return _marked(self.place, _known(self)) if self.place else super().__copy__()


class _Irregular(Exception):
    """The archive is not one page to a record, or is not sound."""


def may_have_bookmarks(file: Document) -> bool:
    try:
        return file.peek(len(_WARC)).startswith((_GZIP, _WARC, _ZIP))
    except InputError:
        return False


def bookmarks_in(file: Document) -> list[Document | Unreadable] | None:
    """What `unpack` gives for a file on disk, with bookmarks for its pages.

    None if the file has to be read from start to end: it is packed as a whole, holds further
    archives, or is damaged. `unpack` then reads it, and says what is wrong.
    """
    assert isinstance(file.data, Path)
    try:
        return list(_bookmarks(file, file.data.absolute())) or None
    except Exception:
        return None


def _bookmarks(file: Document, path: Path) -> Iterator[Document | Unreadable]:
    budget, stat = SizeBudget(), path.stat()
    budget.earn(stat.st_size)
    file = replace(file, modified_at=datetime.fromtimestamp(int(stat.st_mtime), UTC))
    with path.open("rb") as stream:
        members = _zip_members if file.peek(len(_ZIP)) == _ZIP else _warc_members
        for at, member in members(stream, file, budget):
            page = _only_page(member)
            if isinstance(page, Unreadable):
                yield page
            elif isinstance(page.data, bytes) and not page.parts:
                budget.spend(len(page.data))
                yield _marked(ArchiveEntry(str(path), at, len(page.data)), _known(page))
            else:
                raise _Irregular


_Members = Iterator[tuple[tuple[int, int] | str, ArchiveMember | Unreadable]]


def _zip_members(stream: IO[bytes], file: Document, budget: SizeBudget) -> _Members:
    with ZipFile(stream) as archive:
        names = archive.namelist()
        if is_one_document(archive, file.source) or len(set(names)) < len(names):
            raise _Irregular
        for member in zip_members(archive, file, budget):
            yield "" if isinstance(member, Unreadable) else member.stream.name, member


def _warc_members(stream: IO[bytes], file: Document, budget: SizeBudget) -> _Members:
    from gleanery.documents.archives.warc import warc_members

    for offset, length, record in _records(stream, is_packed=file.peek(len(_GZIP)) == _GZIP):
        budget.spend(len(record))
        for count, member in enumerate(warc_members(BytesIO(record), file, budget)):
            if count:
                raise _Irregular
            yield (offset, length), member


def _records(stream: IO[bytes], *, is_packed: bool) -> Iterator[tuple[int, int, bytes]]:
    while stream.read(1):
        offset = stream.seek(-1, 1)
        record = _inflated(stream) if is_packed else _plain(stream)
        if not record.startswith(_WARC):
            raise _Irregular
        yield offset, stream.tell() - offset, record


def _inflated(stream: IO[bytes]) -> bytes:
    """The next gzip member, decompressed. The stream is left at the one after it."""
    from isal import isal_zlib

    inflater, record = isal_zlib.decompressobj(wbits=31), b""
    while not inflater.eof:
        piece = stream.read(_PIECE)
        record += inflater.decompress(piece, MAX_BYTES)
        if not piece or len(record) >= MAX_BYTES or not _WARC.startswith(record[: len(_WARC)]):
            raise _Irregular
    stream.seek(-len(inflater.unused_data), 1)
    return record


def _plain(stream: IO[bytes]) -> bytes:
    """The next uncompressed record: a header, a block, and two line ends (WARC 1.1, section 4)."""
    head, length = b"", -1
    while (line := stream.readline(_PIECE)).strip() and len(head) < _PIECE:
        head += line
        if line.lower().startswith(b"content-length:"):
            length = int(line.partition(b":")[2])
    if not 0 <= length < MAX_BYTES:
        raise _Irregular
    block = stream.read(length)
    if stream.read(4) != b"\r\n\r\n":
        raise _Irregular
    return head + line + block + b"\r\n\r\n"


def _only_page(member: ArchiveMember | Unreadable) -> Document | Unreadable:
    if isinstance(member, Unreadable):
        return member
    pages = unpack_stream(member.stream, member.origin)
    page = next(pages)
    if page.source != member.origin.source or next(pages, None):
        raise _Irregular
    return page


def _page_at(place: ArchiveEntry, origin: Document) -> Document | Unreadable:
    from gleanery.documents.archives.warc import warc_members

    blank = Document(origin.source, b"")
    if isinstance(place.at, str):
        stat = Path(place.file).stat()
        with _opened(place.file, stat.st_mtime_ns, stat.st_size).open(place.at) as stream:
            return _only_page(ArchiveMember(blank, stream))
    with Path(place.file).open("rb") as file:
        file.seek(place.at[0])
        packed = file.read(place.at[1])
    record = _inflated(BytesIO(packed)) if packed.startswith(_GZIP) else packed
    return _only_page(next(warc_members(BytesIO(record), blank, SizeBudget())))


@lru_cache(maxsize=4)
def _opened(file: str, *_version: int) -> ZipFile:
    """The zip file, kept open.

    Opening one reads its whole directory, which is too slow for each page.
    """
    return ZipFile(file)


def _known(document: Document) -> list[Any]:
    return [getattr(document, name) for name in _KNOWN]


def _marked(place: ArchiveEntry, known: list[Any]) -> Bookmark:
    bookmark = object.__new__(Bookmark)
    bookmark.__dict__.update(zip(_KNOWN, known, strict=True), place=place)
    return bookmark
