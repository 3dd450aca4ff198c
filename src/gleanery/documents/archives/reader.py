"""From a file or stream to the documents inside it, whatever it is packed in."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tarfile import TarError
from typing import IO, Any, TypeAlias
from zipfile import BadZipFile, ZipFile

from gleanery.documents.archives.members import ArchiveMember
from gleanery.documents.archives.streams import (
    TOO_PACKED,
    OverBudgetError,
    SizeBudget,
    counted,
    kept,
    peeked,
)
from gleanery.documents.archives.tar import tar_members
from gleanery.documents.archives.zip import is_one_document, zip_members
from gleanery.documents.document import Document, Unreadable
from gleanery.errors import InputError

MAX_LAYERS = 6
"""A gzipped reply in a gzipped WARC in a zip has four."""

_Found: TypeAlias = Iterator[Document | Unreadable]

_SIGNATURE_BYTES = 2048
_SIGNATURE = re.compile(
    rb"(?s)(?P<gzip>\x1f\x8b\x08)|(?P<bz2>BZh[1-9]1AY&SY)|(?P<xz>\xfd7zXZ\0)|(?P<warc>WARC/\d\.\d)"
    rb"|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<tar>.{257}ustar[\0 ][0 ][0\0])"
    rb"|(?P<mhtml>(?:[\w-]+:[^\n]*\n|[ \t][^\n]*\n)*?(?i:content-type:\s*multipart/related))"
)
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    "gzip": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
}
_DAMAGE = (EOFError, BadZipFile, TarError, zlib.error, lzma.LZMAError, NotImplementedError)


def unpack(document: Document) -> _Found:
    """The document itself, or, if its content is an archive or is compressed, what that holds.

    Nothing is written to disk but a member too large for memory. A fault gives an `Unreadable`
    after the documents that precede it.
    """
    try:
        packing = _packing(document.peek(_SIGNATURE_BYTES))
        if packing is None:
            yield document
            return
        with document.open() as stream:
            if isinstance(document.data, Path) and not document.modified_at:
                changed = datetime.fromtimestamp(int(document.data.stat().st_mtime), UTC)
                document = replace(document, modified_at=changed)
            if packing == "zip":  # read in place, from the directory at its end
                budget = SizeBudget()
                budget.earn(stream.seek(0, 2))
                yield from _reported(_whole(document, packing, budget, 0), document, 0)
            else:
                yield from unpack_stream(stream, document)
    except InputError as error:
        yield Unreadable(document.source, str(error))


def unpack_stream(stream: IO[bytes], origin: Document) -> _Found:
    """Like `unpack`, for content that comes from `stream`; `origin` tells all else about it."""
    budget = SizeBudget()
    return _reported(_streamed(counted(stream, budget.earn), origin, budget, 0), origin, 0)


def _packing(head: bytes) -> str | None:
    signature = _SIGNATURE.match(head)
    return signature.lastgroup if signature else None


def _reported(found: _Found, origin: Document, layer: int) -> _Found:
    try:
        yield from found
    except OverBudgetError:
        if layer:
            raise
        yield Unreadable(origin.source, TOO_PACKED)
    except InputError as error:
        yield Unreadable(origin.source, str(error))
    except (*_DAMAGE, OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno:
            yield Unreadable.because(origin.source, error)
        else:
            yield Unreadable(origin.source, "is cut short or damaged; get a whole copy")


def _streamed(stream: IO[bytes], origin: Document, budget: SizeBudget, layer: int) -> _Found:
    if layer > MAX_LAYERS:
        raise InputError(f"is packed more than {MAX_LAYERS} times over, the limit; unpack it")
    head, stream = peeked(stream, _SIGNATURE_BYTES)
    packing = _packing(head)
    if packing in _DECOMPRESSORS:
        with _DECOMPRESSORS[packing](stream) as inner:
            yield from _streamed(counted(inner, budget.spend), origin, budget, layer + 1)
    elif packing == "tar":
        yield from _each(tar_members(stream, origin, budget), budget, layer + 1)
    elif packing == "warc":
        from gleanery.documents.archives.warc import warc_members

        yield from _each(warc_members(stream, origin, budget), budget, layer + 1)
    else:
        yield from _whole(replace(origin, data=kept(stream)), packing, budget, layer)


def _whole(document: Document, packing: str | None, budget: SizeBudget, layer: int) -> _Found:
    if packing == "mhtml":
        from gleanery.documents.archives.mhtml import page_of

        yield page_of(document)
    elif packing == "zip":
        with document.open() as stream, ZipFile(stream) as archive:
            if is_one_document(archive, document.source):
                budget.spend(sum(info.file_size for info in archive.infolist()))
                yield document
            else:
                yield from _each(zip_members(archive, document, budget), budget, layer + 1)
    else:
        yield document


def _each(members: Iterable[ArchiveMember | Unreadable], budget: SizeBudget, layer: int) -> _Found:
    member = None
    for member in members:
        if isinstance(member, Unreadable):
            yield member
        else:
            found = _streamed(member.stream, member.origin, budget, layer)
            yield from _reported(found, member.origin, layer)
    if member is None:
        raise InputError("the archive holds no documents")
