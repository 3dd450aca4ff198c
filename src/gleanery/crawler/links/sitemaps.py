"""The addresses in a sitemap, a sitemap index, a feed or a plain list (sitemaps.org, 0.9)."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from gzip import BadGzipFile, GzipFile
from io import BytesIO
from itertools import islice

from gleanery.crawler.http import Failed, Limit
from gleanery.crawler.links.anchors import Link
from gleanery.crawler.links.feeds import TEXT, feed_links, is_feed
from gleanery.crawler.urls import canonical, path_of, resolve
from gleanery.decoding import ascii_compatible
from gleanery.documents import Document
from gleanery.documents.html import without_entities
from gleanery.documents.kinds import HEAD_BYTES

LIMIT = Limit(50 << 20)  # the protocol's
MAX_ADDRESSES = 500_000  # ten times the protocol's, which generators overrun

_GZIP_LAYERS = 2  # a .gz file that the server packs again without saying so
_ROOT = re.compile(rb"<((?:[\w-]{1,30}:)?)(urlset|sitemapindex)[\s>]")
_LINE = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(https?://\S+)[ \t\r]*$")
_NAME = re.compile(r"(?i)sitemap[^/]*$|\.xml\b")
_COMMENT = re.compile(rb"(?s)<!--.*?(?:-->|\Z)")


def is_sitemap_url(url: str) -> bool:
    """Whether an address may be a sitemap's."""
    return _NAME.search(path_of(url)) is not None


def is_sitemap(document: Document) -> bool:
    """Whether the document is a sitemap or an index of them, as a start URL may be."""
    if document.kind == "text":
        return is_sitemap_url(document.source) and _LINE.match(document.head) is not None
    head = document.head if document.kind != "html" else b""
    with suppress(zlib.error):
        for _ in range(_GZIP_LAYERS):
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD_BYTES)
    return _ROOT.search(head) is not None


def sitemap_links(document: Document) -> Iterator[Link]:
    """The sitemap's links. If there are more than the limit, `Failed` follows the last."""
    with document.open() as stream:
        content = _unpacked(stream.read())
    links = _links(_COMMENT.sub(b"", content), document.address)
    yield from islice(links, MAX_ADDRESSES)
    if next(links, None):
        raise Failed(
            f"the sitemap has over {MAX_ADDRESSES:,} addresses, the limit; the rest are left"
        )


def _links(content: bytes, base: str | None) -> Iterator[Link]:
    kind = "page"
    if root := _ROOT.search(content, 0, 65536):
        kind = "sitemap" if root[2] == b"sitemapindex" else "page"
        # The root's own prefix leaves out `image:loc` and its like.
        written = re.finditer(b"<%sloc>%s" % (root[1], TEXT), content)
    elif is_feed(content):
        yield from (Link(url) for url, is_entry in feed_links(content, base or "") if is_entry)
        return
    else:
        written = _LINE.finditer(content)
    for found in written:
        address = without_entities(b"".join(found.groups(b"")).decode(errors="replace"))
        # The protocol asks for whole addresses, but generators that lack the host write paths.
        is_path = address.lstrip().startswith("/")
        if url := resolve(base, address) if base and is_path else canonical(address.strip()):
            yield Link(url, kind=kind)


def _unpacked(content: bytes) -> bytes:
    for _ in range(_GZIP_LAYERS):
        if content.startswith(b"\x1f\x8b"):
            content = _gunzipped(content)
    return ascii_compatible(content)


def _gunzipped(packed: bytes) -> bytes:
    """The content of all the gzip's members. A file that is cut short gives what it has."""
    content = bytearray()
    with GzipFile(fileobj=BytesIO(packed)) as file:
        try:
            while len(content) <= LIMIT.size and (piece := file.read1(1 << 20)):
                content += piece
        except (EOFError, BadGzipFile, zlib.error) as error:
            if isinstance(error, zlib.error) or not content:
                raise Failed("the sitemap's gzip is damaged") from None
    if len(content) > LIMIT.size:
        raise Failed(f"the sitemap unpacks to over {LIMIT.size >> 20} MB, the limit")
    return bytes(content)
