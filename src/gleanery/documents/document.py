"""One thing that was read: its bytes, and what is known about where they came from."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from functools import cached_property
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO

from selectolax.lexbor import LexborHTMLParser

from gleanery.decoding import to_utf8
from gleanery.documents.html import as_html, parse, stated_date
from gleanery.documents.kinds import HEAD_BYTES, Kind, is_drawing, kind_of
from gleanery.documents.replies import json_markup, xml_markup
from gleanery.documents.resources import file_beside, part_of
from gleanery.documents.urls import Addresses, addresses_of, site_of
from gleanery.errors import InputError

MAX_BYTES = 32 << 20
"""For a document that is read whole. `Document.open` streams one of any size."""
TOO_LARGE = f"is larger than {MAX_BYTES >> 20} MB, the limit for a page; split it"
READ_HEADERS = ("link", "refresh", "content-crs")
"""The headers of a reply that say where it leads, and how its coordinates are to be read."""

# A file up to this size is read once, whole, even if only its head is wanted so far.
_SMALL_FILE = 2 << 20
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_LANGUAGE = re.compile(
    rb"""<(?i:html\s(?:[^<>]{0,2000}?[\s:])??lang\s*=\s*["']?([a-z]{2,3})(?:[-_]([a-z]{2}))?\b)"""
)


@dataclass(frozen=True)
class Unreadable:
    """An input that gave no document. It takes the document's place in a stream of inputs."""

    source: str
    reason: str

    @classmethod
    def because(cls, source: str, error: OSError) -> "Unreadable":
        return cls(source, str(_unreadable(error)))


@dataclass(eq=False, repr=False)
class Document:
    """One input: a page, a reply or a file of data.

    Everything derived from its bytes is worked out on first use, and may raise `InputError`.

    Only `tree` parses the page. A pickled document carries its fields and nothing derived.
    """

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
    status: int | None = None
    """The HTTP status that it was served with."""
    modified_at: datetime | None = None
    """For a member of an archive, the time that the archive gives it."""
    parts: Mapping[str, bytes] | None = None
    """The style sheets and scripts that were saved in one file with it, by address."""
    headers: Mapping[str, str] | None = None
    """Those of `READ_HEADERS` that it was served with."""
    is_crawled: bool = False
    """A crawl fetched it, and so fetches its further pages too."""

    def __repr__(self) -> str:
        return f"Document({self.source!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Document, _fields_of(self)

    def __copy__(self) -> "Document":
        return Document(*_fields_of(self))

    def open(self) -> BinaryIO:
        """The content as a stream, for documents too large to hold."""
        try:
            return BytesIO(self.data) if isinstance(self.data, bytes) else self.data.open("rb")
        except OSError as error:
            raise _unreadable(error) from error

    def peek(self, size: int) -> bytes:
        """The first bytes, read anew and not kept."""
        if isinstance(self.data, bytes):
            return self.data[:size]
        try:
            file = os.open(self.data, _READING)  # a file object costs as much as the reading
            try:
                return os.read(file, size)
            finally:
                os.close(file)
        except OSError as error:
            raise _unreadable(error) from error

    @cached_property
    def content(self) -> bytes:
        content, is_whole = self._read(MAX_BYTES)
        if not is_whole:
            raise InputError(TOO_LARGE)
        return content

    @cached_property
    def head(self) -> bytes:
        """The first bytes of the content, whatever its size."""
        if "content" not in self.__dict__:
            content, is_whole = self._read(_SMALL_FILE)
            if not is_whole:
                return content
            self.__dict__["content"] = content
        return self.content[:HEAD_BYTES]

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.head, (self.content_type or self.source).partition(";")[0].rstrip())

    @cached_property
    def is_data(self) -> bool:
        """Whether it is a JSON or XML reply, whose `markup` and `tree` are made from the data."""
        return self.kind == "json" or (self.kind == "xml" and not is_drawing(self.head))

    @property
    def has_tree(self) -> bool:
        """Whether wrappers can read it: it is an HTML page or a reply."""
        return self.kind == "html" or self.is_data

    @property
    def utf8(self) -> bytes:
        """The content in valid UTF-8, without a byte order mark."""
        return to_utf8(self.content, self.content_type, self.encoding)

    @cached_property
    def markup(self) -> bytes:
        """What `tree` is parsed from, in valid UTF-8."""
        if self.is_data:
            return json_markup(self.utf8) if self.kind == "json" else xml_markup(self.utf8)
        return as_html(self.utf8, self.source, self.content_type)

    @cached_property
    def tree(self) -> LexborHTMLParser:
        # A reply's markup is our own, and was held to limits as it was made.
        return LexborHTMLParser(self.markup) if self.is_data else parse(self.markup)

    @property
    def url(self) -> str | None:
        """The page's address: as fetched, or as its markup says."""
        return self.address or self._addresses.url

    @property
    def base_url(self) -> str | None:
        """What the page's relative links count from."""
        return self._addresses.base_url

    @cached_property
    def site(self) -> str:
        """The host and port of the address, without `www.`; with no address, the folder."""
        host = site_of(self.url) if self.url else None
        return host or os.path.dirname(self.source) or "."  # noqa: PTH120 (a Path takes 5 µs)

    @cached_property
    def language(self) -> str | None:
        """What the page's `lang` declares, as `ru` or `en-GB`. Themes often leave it wrong."""
        found = _LANGUAGE.search(self.markup, 0, HEAD_BYTES) if self.kind == "html" else None
        if not found:
            return None
        return (found[1].lower() + (b"-" + found[2].upper() if found[2] else b"")).decode()

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where other modules keep what they derive from this document, each under its own keys."""
        return {}

    def now(self) -> datetime:
        """The moment that the page's relative dates count from.

        It is the fetch time; for a saved page, the date that it states, else its file's time.
        """
        return self.fetched_at or self._saved_at

    def neighbour(self, link: str) -> bytes | None:
        """What a link of the page points to, if that was saved with it. Nothing is fetched."""
        if self.parts is not None:
            return part_of(self.parts, link, self.base_url)
        return file_beside(self.data, link) if isinstance(self.data, Path) else None

    @cached_property
    def _addresses(self) -> Addresses:
        if self.kind != "html":
            return Addresses(self.address, self.address)
        return addresses_of(self.markup, self.address)

    @cached_property
    def _saved_at(self) -> datetime:
        stated = stated_date(self.markup) if self.kind == "html" else None
        if known := stated or self.modified_at:
            return known
        if isinstance(self.data, bytes):
            return datetime.now(UTC)
        try:
            return datetime.fromtimestamp(int(self.data.stat().st_mtime), UTC)
        except OSError as error:
            raise _unreadable(error) from error

    def _read(self, limit: int) -> tuple[bytes, bool]:
        """The content and True, or, if there is more than `limit` of it, its head and False."""
        if isinstance(self.data, bytes):
            return (self.data, True) if len(self.data) <= limit else (self.data[:HEAD_BYTES], False)
        try:
            file = os.open(self.data, _READING)
            try:
                if (size := os.fstat(file).st_size) > limit:
                    return os.read(file, HEAD_BYTES), False
                content = os.read(file, size + 1)
                while len(content) != size and (rest := os.read(file, _SMALL_FILE)):
                    content += rest  # it has grown, or its file system gives it in pieces
                return content, True
            finally:
                os.close(file)
        except OSError as error:
            raise _unreadable(error) from error


_fields_of = attrgetter(*(field.name for field in fields(Document)))


def _unreadable(error: OSError) -> InputError:
    return InputError(f"cannot be read: {(error.strerror or str(error)).lower()}")
