"""One thing that was read: its bytes, and what is known about where they came from."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from gleanery.errors import InputError


@dataclass(frozen=True)
class Unreadable:
    """An input that gave no document. It takes the document's place in a stream of inputs."""

    source: str
    reason: str


@dataclass(eq=False)
class Document:
    """Everything derived from the bytes is worked out on first use, and may raise `InputError`."""

    source: str
    """The path or URL that was read."""
    data: bytes | Path
    """The content, or the file that holds it."""
    address: str | None = None
    """The URL that it was fetched from."""
    content_type: str | None = None
    """The `Content-Type` header that it was served with."""
    encoding: str | None = None
    """The user's override of any declared encoding."""
    fetched_at: datetime | None = None
    content_selector: str | None = None
    """The XPath or CSS of the informative part, from the sources file."""

    def open(self) -> BinaryIO:
        """The content as a stream, for documents too large to hold."""
        return BytesIO(self.data) if isinstance(self.data, bytes) else self.data.open("rb")

    @cached_property
    def content(self) -> bytes:
        try:
            return self.data if isinstance(self.data, bytes) else self.data.read_bytes()
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from error

    @cached_property
    def markup(self) -> bytes:
        """The content in UTF-8, without a byte order mark."""
        return html_to_unicode(self.content_type, self.content)[1].encode()

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.markup)

    @cached_property
    def url(self) -> str | None:
        """The page's address: as fetched, or as its markup says."""
        base = None if self.address else self.tree.css_first("base[href]")
        return base.attributes["href"] if base else self.address

    @property
    def base_url(self) -> str | None:
        """What the page's relative links count from."""
        return self.url

    @cached_property
    def site(self) -> str:
        """The host and port of the address, without `www.`; with no address, the folder."""
        host = urlsplit(self.url).netloc.removeprefix("www.") if self.url else None
        return host or str(Path(self.source).parent)

    def now(self) -> datetime:
        """The moment that the page's relative dates count from."""
        return self.fetched_at or datetime.now(UTC)
