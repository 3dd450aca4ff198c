"""Reading a reply's body within limits of size, time and compression."""

import asyncio
import hashlib
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple

from aiohttp import ClientResponse

from gleanery.crawler.http.codings import decoder_for, require_whole
from gleanery.crawler.http.replies import Failed
from gleanery.crawler.http.secrets import Secrets
from gleanery.documents.archives import MAX_RATIO
from gleanery.documents.document import MAX_BYTES
from gleanery.errors import StoreError

PATIENCE = 30.0
"""Seconds for a reply, and one more for each `SLOWEST_RATE` bytes that it has delivered."""
SLOWEST_RATE = 100_000

_IN_MEMORY = 4 << 20


class Limit(NamedTuple):
    """How many bytes of a body to read."""

    size: int = MAX_BYTES
    truncate: bool = False
    """Keep the first `size` bytes of a longer body, rather than fail."""


DATA = Limit(2 << 30)
"""The limit for a reply that may be a file of data and not a page."""


class _Spool:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._file: IO[bytes] = BytesIO()
        self.size = 0

    def write(self, chunk: bytes) -> None:
        self.size += len(chunk)
        try:
            if self._folder and self.size > _IN_MEMORY and isinstance(self._file, BytesIO):
                chunk = self._file.getvalue() + chunk
                self._folder.mkdir(parents=True, exist_ok=True)
                self._file = NamedTemporaryFile(dir=self._folder, delete=False)  # noqa: SIM115
            self._file.write(chunk)
            self._file.flush()
        except OSError as error:
            raise StoreError(f"{self._folder}: cannot be written: {error.strerror}") from error

    def finish(self) -> bytes | Path:
        with self._file:
            in_memory = isinstance(self._file, BytesIO)
            self._file.seek(0)
            return self._file.read() if in_memory else Path(self._file.name)

    def abandon(self) -> None:
        if not isinstance(self._file, BytesIO):
            Path(self._file.name).unlink(missing_ok=True)


async def read_body(
    response: ClientResponse, limit: Limit, deadline: asyncio.Timeout, scratch: Path | None
) -> tuple[bytes | Path, bytes]:
    """The unpacked body and its SHA-1. A large one goes to a file in `scratch`, if there is one."""
    too_large = f"its reply is larger than {limit.size >> 20} MB, the limit"
    if (response.content_length or 0) > limit.size and not limit.truncate:
        raise Failed(too_large)
    spool, sha1 = _Spool(scratch), hashlib.sha1(usedforsecurity=False)
    first_deadline = deadline.when() or 0
    decoder, received = decoder_for(response.headers.get("Content-Encoding", "")), 0
    try:
        while chunk := await response.content.readany():
            received += len(chunk)
            for piece in decoder.feed(chunk):
                room = limit.size - spool.size
                spool.write(piece[:room])
                sha1.update(piece[:room])
                if len(piece) > room:
                    if limit.truncate:
                        return spool.finish(), sha1.digest()
                    raise Failed(too_large)
                if spool.size > MAX_BYTES and spool.size > MAX_RATIO * received:
                    raise Failed(f"its reply unpacks to over {MAX_RATIO} times its size, the limit")
                if spool.size > _IN_MEMORY:
                    await asyncio.sleep(0)  # unpacking what is already here would never yield
            if not response.content.at_eof():
                deadline.reschedule(first_deadline + received / SLOWEST_RATE)
        require_whole(decoder)
        return spool.finish(), sha1.digest()
    except BaseException:
        spool.abandon()
        raise


def hidden(body: tuple[bytes | Path, bytes], secrets: Secrets) -> tuple[bytes | Path, bytes]:
    """The body and its SHA-1, with placeholders for any secrets that the server has echoed."""
    content = body[0]
    if isinstance(content, bytes):
        content = secrets.hide_bytes(content)
        return content, hashlib.sha1(content, usedforsecurity=False).digest()
    with content.open("rb") as stream:
        if b"\0" in stream.read(1024):  # an archive, which any edit would break
            return body
    secrets.hide_file(content)
    with content.open("rb") as stream:
        return content, hashlib.file_digest(stream, "sha1").digest()
