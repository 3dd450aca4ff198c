"""Unpacking a reply's content coding. aiohttp does not notice that a stream is cut off."""

import zlib
from collections.abc import Iterator
from typing import Protocol

import brotli  # type: ignore[import-untyped]

from gleanery.crawler.http.replies import Failed, Unavailable

ACCEPTED = "gzip, deflate, br"

_PIECE = 1 << 18  # a small chunk can unpack to gigabytes, so it is taken a piece at a time
_DAMAGED = "its reply was cut short or damaged"


class Decoder(Protocol):
    is_whole: bool

    def feed(self, chunk: bytes) -> Iterator[bytes]: ...


def decoder_for(coding: str) -> Decoder:
    """The decoder for a `Content-Encoding`. An unknown one, such as `utf-8`, is ignored."""
    name = coding.strip().lower()
    if name == "zstd":
        raise Failed("its reply is packed with zstd; take that out of the Accept-Encoding header")
    return (
        _Zlib()
        if name in ("gzip", "x-gzip", "deflate")
        else _Brotli()
        if name == "br"
        else _Plain()
    )


def require_whole(decoder: Decoder) -> None:
    if not decoder.is_whole:
        raise Unavailable(_DAMAGED)


class _Plain:
    is_whole = True

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        yield chunk


class _Zlib:
    """Gzip in one member or several, zlib, or the bare deflate that some servers send."""

    def __init__(self) -> None:
        self._stream: zlib._Decompress | None = None
        self._is_over = False
        self.is_whole = True

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        has_more = False
        while (chunk or has_more) and not self._is_over:
            if self._stream is None:
                has_header = chunk[0] == 0x1F or chunk[0] & 0xF == 8
                self._stream = zlib.decompressobj(47 if has_header else -15)
            elif self._stream.eof:
                if chunk[0] != 0x1F:  # browsers ignore what trails the last member
                    self._is_over = True
                    return
                self._stream = zlib.decompressobj(31)
            try:
                piece = self._stream.decompress(chunk, _PIECE)
            except zlib.error:
                raise Unavailable(_DAMAGED) from None
            self.is_whole = self._stream.eof
            has_more = len(piece) == _PIECE and not self.is_whole
            chunk = self._stream.unused_data if self.is_whole else self._stream.unconsumed_tail
            yield piece


class _Brotli:
    def __init__(self) -> None:
        self._stream = brotli.Decompressor()
        self.is_whole = True

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        try:
            while piece := self._stream.process(chunk, output_buffer_limit=_PIECE):
                chunk = b""
                yield piece
        except brotli.error:
            raise Unavailable(_DAMAGED) from None
        self.is_whole = self._stream.is_finished()
