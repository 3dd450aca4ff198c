"""The pages of a WARC file, each with the address and time at which it was fetched."""

import re
import sys
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from typing import IO, Any

import brotli  # type: ignore[import-untyped]
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from gleanery.documents.archives.members import ArchiveMember
from gleanery.documents.archives.streams import SizeBudget, unbuffered
from gleanery.documents.document import MAX_BYTES, READ_HEADERS, Document, Unreadable
from gleanery.documents.urls import site_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ASSET = re.compile(r"(?i)\s*(?:image/|font/|audio/|video/|text/css|[\w/-]*(?:javascript|font))")
_WITH_CONTENT = ("200", "201", "202", "203")


class _Whole:
    """A record's block that raises where it is cut short, which `warcio` would accept."""

    def __init__(self, block: Any) -> None:
        self._block = block

    def read(self, size: int | None = None) -> bytes:
        return self._checked(self._block.read(size), size)

    def readline(self, size: int | None = None) -> bytes:
        return self._checked(self._block.readline(size), size)

    def _checked(self, piece: bytes, size: int | None) -> bytes:
        if not piece and size != 0 and self._block.limit:
            raise EOFError
        return piece


def warc_members(
    stream: IO[bytes], origin: Document, budget: SizeBudget
) -> Iterator[ArchiveMember | Unreadable]:
    """The successful replies in a WARC file, without revisits, images, styles and scripts."""
    records = WARCIterator(unbuffered(stream), no_record_parse=True)
    try:
        for record in records:
            if record.length is None or not record.rec_headers.get_header("Content-Length"):
                raise EOFError
            block = _Whole(record.raw_stream)
            url = record.rec_headers.get_header("WARC-Target-URI") or ""
            record.http_headers = records.loader.load_http_headers(
                record.rec_type, url, block, record.length
            )
            if page := _origin(record, url, origin):
                if record.rec_headers.get_header("WARC-Truncated"):
                    yield Unreadable(page.source, "was archived only in part; fetch it again")
                else:
                    yield ArchiveMember(page, _payload(record, block, budget))
            while block.read(1 << 20):
                pass
        stream.read(1)  # warcio takes a cut in the compressed stream for the end; this raises it
    except ArchiveLoadFailed as error:
        raise EOFError from error


def _origin(record: Any, url: str, archive: Document) -> Document | None:
    if record.rec_type not in ("response", "resource") or not site_of(url):
        return None
    headers = record.http_headers
    status = headers.get_statuscode() if headers else "200"
    content_type = headers.get_header("Content-Type") if headers else record.content_type
    if status not in _WITH_CONTENT or _ASSET.match(content_type or ""):
        return None
    if url.endswith("/robots.txt") or (record.rec_type == "response" and not headers):
        return None
    fetched_at = _moment(record.rec_headers.get_header("WARC-Date") or "")
    kept = {name: value for name in READ_HEADERS if headers and (value := headers.get_header(name))}
    return Document(
        url, b"", url, content_type, archive.encoding, fetched_at, status=int(status), headers=kept
    )


def _payload(record: Any, block: Any, budget: SizeBudget) -> IO[bytes]:
    """The body as the server meant it, with gzip left on.

    Gzip is recognised by its first bytes wherever it is.
    """
    header = record.http_headers.get_header if record.http_headers else lambda _: None
    if "chunked" in (header("Transfer-Encoding") or "").lower():
        block = ChunkedDataReader(block)
    coding = (header("Content-Encoding") or "").strip().lower()
    if coding in ("br", "deflate", "zstd"):
        content = _expanded(block.read(MAX_BYTES + 1), coding)
        budget.spend(len(content))
        return BytesIO(content)
    stream: IO[bytes] = block
    return stream


def _expanded(body: bytes, coding: str) -> bytes:
    """The body decompressed, or as it is if that fails.

    Some archivers store a body expanded but keep its `Content-Encoding`.
    """
    try:
        if coding == "br":
            return bytes(brotli.Decompressor().process(body, output_buffer_limit=MAX_BYTES + 1))
        if coding == "zstd":
            return zstd.ZstdFile(BytesIO(body)).read(MAX_BYTES + 1)
        has_header = body[:1] == b"\x78"
        return zlib.decompressobj(15 if has_header else -15).decompress(body, MAX_BYTES + 1)
    except (brotli.error, zlib.error, zstd.ZstdError):
        return body


def _moment(stamp: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
