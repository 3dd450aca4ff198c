"""Copies of the pages that examples were given on, which outlast any change to the site."""

import gzip
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from hashlib import blake2s
from io import BytesIO

from gleanery.documents import Document
from gleanery.documents.document import MAX_BYTES
from gleanery.lifecycle.repository.protocol import Repository
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import Taught


def key_of(document: Document) -> str:
    return blake2s(_content(document), digest_size=8).hexdigest()


def packed(document: Document) -> bytes:
    """The page in UTF-8, as gzip with no time in it, so that equal pages give equal files."""
    return gzip.compress(_content(document), mtime=0)


def copies_for(wrappers: Iterable[Wrapper], repository: Repository) -> dict[str, bytes]:
    """The packed pages of their examples, by key. One that was deleted is left out."""
    keys = {taught.copy for wrapper in wrappers for taught in wrapper.taught if taught.copy}
    return {key: copy for key in sorted(keys) if (copy := repository.load_copy(key))}


def unpacked(taught: Taught, copies: Mapping[str, bytes]) -> Document | None:
    """The page that the value was taught on; None if its copy is missing or damaged."""
    with suppress(KeyError, OSError, EOFError, ValueError, zlib.error):
        content = gzip.GzipFile(fileobj=BytesIO(copies[taught.copy or ""])).read(MAX_BYTES)
        address = taught.page if "://" in taught.page else None
        seen = datetime.fromisoformat(taught.seen) if taught.seen else None
        return Document(taught.page, content, address, encoding="utf-8", fetched_at=seen)
    return None


def _content(document: Document) -> bytes:
    return document.utf8 if document.is_data else document.markup
