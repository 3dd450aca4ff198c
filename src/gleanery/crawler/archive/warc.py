"""The fetched pages, in WARC 1.1 files beside the database.

Each record is a gzip member of its own, so a page can be read from its offset. While a file is
being written, a hidden marker beside it holds the length that is known to be whole; whoever finds
the marker of a process that died cuts the file back to that length.
"""

import os
import re
import shutil
import zlib
from base64 import b32encode
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from gzip import GzipFile
from http.client import responses
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple
from uuid import uuid4

from isal import isal_zlib

from gleanery.crawler.http import Reply
from gleanery.documents.document import MAX_BYTES
from gleanery.errors import StoreError
from gleanery.store.db import Database

FILE_BYTES = 1_000_000_000  # the size that WARC's annex C recommends

# The body is kept unpacked, and what was meant for this client alone is not kept.
_LEFT_OUT = re.compile(
    r"(?:content|transfer)-encoding|content-length|cookie|.*(?:authorization|token|api-?key).*"
)


class WarcOffset(NamedTuple):
    """Where a record starts in the archive."""

    file: str
    offset: int


def folder_of(database: Database) -> Path:
    """The archive's folder: `shop.archive` for `shop.db`.

    For PostgreSQL it has the database's name, and lies in the current folder.
    """
    if chosen := os.environ.get("GLEANERY_ARCHIVE"):
        return Path(chosen)
    if database.path:
        return database.path.with_name(f"{database.path.name.removesuffix('.db')}.archive")
    name = re.sub(r"\W+", "_", database.name.partition("?")[0].rpartition("/")[2])
    return Path(f"{name or 'gleanery'}.archive")


class Archive:
    """One process's files in the folder. `owner` tells them from those of other processes."""

    def __init__(self, folder: Path, owner: int) -> None:
        self.folder = folder
        self.scratch = folder / f".{owner}.scratch"
        self._marker = folder / f".{owner}.open"
        self._file: IO[bytes] | None = None
        self._name, self._whole = "", 0

    def recover(self, alive: Collection[int]) -> None:
        """Tidy up after the processes that are no longer alive."""
        with self._writing():
            self.folder.mkdir(parents=True, exist_ok=True)
            for left in self.folder.glob(".*.*"):
                owner = re.fullmatch(r"\.(\d+)\.(open|scratch)", left.name)
                if owner and int(owner[1]) not in alive:
                    _tidy(left)

    def add(self, reply: Reply) -> WarcOffset:
        """Append a page. It is safe only after `sync`."""
        with self._writing():
            file = self._file or self._begin()
            place = WarcOffset(self._name, file.tell())
            fields = {"WARC-Target-URI": reply.url}
            fields["WARC-Payload-Digest"] = f"sha1:{b32encode(reply.sha1).decode()}"
            if reply.rendered:
                fields |= {"WARC-Type": "resource", "Content-Type": reply.headers["content-type"]}
                _write(file, fields, reply.at, b"", reply.body)
            else:
                fields["WARC-Type"] = "response"
                fields["Content-Type"] = "application/http;msgtype=response"
                _write(file, fields, reply.at, _http_head(reply), reply.body)
            return place

    def sync(self) -> None:
        """Put what was added on the disk, before the database refers to it."""
        if self._file and self._file.tell() > self._whole:
            with self._writing():
                self._file.flush()
                os.fsync(self._file.fileno())
                self._whole = self._file.tell()
                self._mark()
            if self._whole >= FILE_BYTES:
                self._end()

    def close(self) -> None:
        """What was added since the last `sync` is dropped."""
        self._end()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _begin(self) -> IO[bytes]:
        now = datetime.now(UTC)
        self._name, self._whole = f"{now:%Y%m%d-%H%M%S}-{uuid4().hex[:8]}.warc.gz", 0
        self._mark()
        self._file = (self.folder / self._name).open("xb", buffering=1 << 20)
        fields = {"WARC-Type": "warcinfo", "WARC-Filename": self._name}
        fields["Content-Type"] = "application/warc-fields"
        info = b"software: gleanery\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
        _write(self._file, fields, now, b"", info)
        return self._file

    def _end(self) -> None:
        if file := self._file:
            self._file = None
            with suppress(OSError):  # on a full disk; the marker still says where to cut
                file.close()
        with suppress(OSError):
            _tidy(self._marker)

    def _mark(self) -> None:
        # One write of a constant length, in place: it needs no new space, and no kill splits it.
        descriptor = os.open(self._marker, os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(descriptor, f"{self._name} {self._whole:020}".encode())
        finally:
            os.close(descriptor)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"{self.folder}: cannot be written: {(error.strerror or str(error)).lower()}; "
                "nothing is lost, so put that right and run the same command again"
            ) from error


def read_reply(folder: Path, place: WarcOffset, scratch: Path | None = None) -> Reply | None:
    """The archived reply, or None if its file is gone or damaged.

    A large reply is unpacked into the `scratch` folder; without one, it is None too.
    """
    try:
        with (folder / Path(place.file).name).open("rb") as file:
            file.seek(place.offset)
            return _read(GzipFile(fileobj=file), scratch)
    except (OSError, EOFError, zlib.error, ValueError, LookupError):
        return None


def _read(record: GzipFile, scratch: Path | None) -> Reply | None:
    record.readline()
    fields = _fields(record)
    end = record.tell() + int(fields["content-length"])
    at = datetime.fromisoformat(fields["warc-date"])
    reply = Reply(fields["warc-target-uri"], 200, {"content-type": fields["content-type"]}, at)
    if fields["warc-type"] == "response":
        reply.status = int(record.readline().split()[1])
        reply.headers = _fields(record)
    else:
        reply.rendered = True
    size = end - record.tell()
    if size <= MAX_BYTES:
        reply.body = record.read(size)
    elif scratch:
        scratch.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=scratch, delete=False) as file:
            while piece := record.read(min(end - record.tell(), 1 << 20)):
                file.write(piece)
        reply.body = Path(file.name)
    return reply if record.tell() == end else None


def _fields(record: GzipFile) -> dict[str, str]:
    fields: dict[str, str] = {}
    while line := record.readline().decode(errors="surrogateescape").rstrip("\r\n"):
        name, _, value = line.partition(": ")
        name = name.lower()
        fields[name] = f"{fields[name]}\n{value}" if name in fields else value
    return fields


def _tidy(left: Path) -> None:
    if left.suffix == ".scratch":
        shutil.rmtree(left, ignore_errors=True)
        return
    with suppress(FileNotFoundError):
        name, _, whole = left.read_text().partition(" ")
        if whole.isdigit():
            file = left.with_name(name)
            if not int(whole):
                file.unlink(missing_ok=True)
            elif file.exists() and file.stat().st_size > int(whole):
                os.truncate(file, int(whole))
        left.unlink()


def _size(body: bytes | Path) -> int:
    return len(body) if isinstance(body, bytes) else body.stat().st_size


def _http_head(reply: Reply) -> bytes:
    lines = [f"HTTP/1.1 {reply.status} {responses.get(reply.status, '')}"]
    for name, values in reply.headers.items():
        if not _LEFT_OUT.fullmatch(name):
            lines += (f"{name}: {value}" for value in values.split("\n"))
    lines += (f"content-length: {_size(reply.body)}", "", "")
    return "\r\n".join(lines).encode(errors="surrogateescape")


def _write(
    file: IO[bytes], fields: Mapping[str, str], at: datetime, head: bytes, body: bytes | Path
) -> None:
    """Append one record as a gzip member.

    This is not left to warcio: its writer raises on some headers that are not ASCII, and it takes
    18 times as long, or 1.6 times when given the same compressor.
    """
    lines = [
        "WARC/1.1",
        f"WARC-Record-ID: <urn:uuid:{uuid4()}>",
        f"WARC-Date: {at:%Y-%m-%dT%H:%M:%S.%fZ}",
        *(f"{name}: {value}" for name, value in fields.items()),
        f"Content-Length: {len(head) + _size(body)}",
    ]
    packer = isal_zlib.compressobj(wbits=31)  # a fourth of the time that zlib takes at its fastest
    file.write(packer.compress("\r\n".join([*lines, "", ""]).encode() + head))
    with BytesIO(body) if isinstance(body, bytes) else body.open("rb") as stream:
        while piece := stream.read(1 << 20):
            file.write(packer.compress(piece))
    file.write(packer.compress(b"\r\n\r\n") + packer.flush())
