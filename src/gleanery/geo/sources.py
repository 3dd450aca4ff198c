"""A geodata file as a stream of UTF-8, of any size and whatever encoding it declares."""

import codecs
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO

from gleanery.decoding import encoding_of, wide_encoding
from gleanery.documents import Document
from gleanery.geo.systems import System

_CHUNK = 1 << 16
_DECLARATION_BYTES = 200
_TAIL_BYTES = 4096
_BEYOND_ASCII = bytes(range(128, 256))


@dataclass
class Source:
    document: Document
    open: Callable[[], IO[bytes]]
    """Of the document, or of a member of it."""
    system: System | None = None
    """The user's, in place of any that the file names."""
    faults: list[str] = field(default_factory=list)
    """Why some features may be missing, where a reader could go on."""

    def chunks(self) -> Iterator[bytes]:
        """The content in valid UTF-8. The first bytes beyond ASCII decide what it was in."""
        with self.open() as stream:
            chunk = stream.read(_CHUNK)
            declaration = b""
            while chunk and chunk.isascii() and not wide_encoding(chunk):
                declaration = declaration or chunk[:_DECLARATION_BYTES]
                yield chunk
                chunk = stream.read(_CHUNK)
            further = stream.read(_CHUNK)
            chunk += further
            # A sample must not end within a character.
            sample = chunk.rstrip(_BEYOND_ASCII) if len(further) == _CHUNK else chunk
            if not (sample := sample or chunk):
                return
            document = self.document
            encoding = encoding_of(declaration + sample, document.content_type, document.encoding)
            decode = codecs.getincrementaldecoder(encoding)("replace").decode
            yield decode(chunk.removeprefix(codecs.BOM_UTF8)).lstrip("\ufeff").encode()
            while chunk := stream.read(_CHUNK):
                yield decode(chunk).encode()

    def tail(self) -> bytes:
        """The last bytes, good for finding ASCII in whatever the encoding."""
        with self.open() as stream:
            stream.seek(max(0, stream.seek(0, 2) - _TAIL_BYTES))
            return stream.read().replace(b"\0", b"")
