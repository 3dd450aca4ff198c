"""Streams that can be read only once: looking ahead, limiting, and keeping what they hold."""

import re
import shutil
from collections.abc import Callable
from functools import cache
from io import BufferedReader, RawIOBase
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO, Any

from gleanery.documents.document import MAX_BYTES, TOO_LARGE
from gleanery.documents.kinds import HEAD_BYTES, kind_of
from gleanery.errors import InputError

MAX_RATIO = 200
"""Pages pack about 5 to 1 and map data 30 to 1; a file made to fill a disk, 1,000 to 1."""
FREE_BYTES = 200 << 20
"""What any archive may unpack to, which takes under two seconds."""

TOO_PACKED = f"unpacks to over {MAX_RATIO} times its size, the limit; if you trust it, unpack it"

# Zipped shapefiles and GeoPackages, which like XML and JSON can be large and are never held whole.
_DATA_SIGNATURES = (b"PK\x03\x04", b"SQLite format 3")
_TABLE_HEADER = re.compile(rb"[^\n,;\t|]*+[,;\t|][^\n]*+\n")


class OverBudgetError(Exception):
    """An input has unpacked past its budget, so the whole of it is given up."""


class SizeBudget:
    """How much more one input, with all the archives inside it, may unpack to."""

    def __init__(self) -> None:
        self._left = FREE_BYTES

    def earn(self, packed: int) -> None:
        self._left += packed * MAX_RATIO

    def spend(self, unpacked: int) -> None:
        self._left -= unpacked
        if self._left < 0:
            raise OverBudgetError


class _Relay(RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes], count: Callable[[int], None] | None) -> None:
        self._head, self._rest, self._count = head, rest, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._head:
            chunk, self._head = self._head[: len(buffer)], self._head[len(buffer) :]
        else:
            # One read at a time, so that what precedes a fault in the stream is not lost with it.
            chunk = getattr(self._rest, "read1", self._rest.read)(min(len(buffer), 1 << 20))
        if self._count:
            self._count(len(chunk))
        buffer[: len(chunk)] = chunk
        return len(chunk)


def counted(stream: IO[bytes], count: Callable[[int], None]) -> IO[bytes]:
    """The stream, telling `count` the size of each piece that is read."""
    return BufferedReader(_Relay(b"", stream, count))


def unbuffered(stream: IO[bytes]) -> RawIOBase:
    """The stream, with reads that may be short, and so never drop what came before a fault."""
    return _Relay(b"", stream, None)


def peeked(stream: IO[bytes], size: int) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still starts with them."""
    head = b""
    while len(head) < size and (piece := stream.read(size - len(head))):
        head += piece
    return head, BufferedReader(_Relay(head, stream, None))


def kept(stream: IO[bytes]) -> bytes | Path:
    """The stream's content; large data goes to a file that lasts as long as the process."""
    pieces, size = [], 0
    while size <= MAX_BYTES and (piece := stream.read(1 << 18)):
        pieces.append(piece)
        size += len(piece)
    if size <= MAX_BYTES:
        return b"".join(pieces)
    head = pieces[0][:HEAD_BYTES]
    is_table = (kind := kind_of(head)) == "text" and _TABLE_HEADER.match(head)
    if kind not in ("xml", "json") and not (is_table or head.startswith(_DATA_SIGNATURES)):
        raise InputError(TOO_LARGE)
    with NamedTemporaryFile(dir=_scratch_folder().name, delete=False) as file:
        try:
            file.writelines(pieces)
            shutil.copyfileobj(stream, file)
        except BaseException:
            Path(file.name).unlink()
            raise
    return Path(file.name)


@cache
def _scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="gleanery-")
