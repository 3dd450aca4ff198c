"""The addresses in a sitemap, a sitemap index, a feed or a plain list (sitemaps.org, 0.9)."""

import re
import zlib
from collections.abc import Iterator
from itertools import islice

from gleanery.crawler.bodies import Limit
from gleanery.crawler.links import Link
from gleanery.crawler.replies import Failed
from gleanery.crawler.urls import canonical
from gleanery.documents import Document
from gleanery.documents.decoding import wide_encoding
from gleanery.documents.tags import without_entities

LIMIT = Limit(50 << 20)
MAX_ADDRESSES = 50_000  # both limits are the protocol's

_GZIP_LAYERS = 2  # a .gz file that the server packs again without saying so
_ROOT = re.compile(rb"<((?:[\w-]{1,30}:)?)(urlset|sitemapindex)[\s>]")
_FEED = re.compile(rb"<(?:rss|feed)[\s>]")
# Patterns rather than a parser: generators leave `&` bare, and print warnings before the root.
_TEXT = rb"\s*+(?:<!\[CDATA\[([^<>]*?)\]\]>|([^<>]*+))"
_FEED_LINK = re.compile(rb"""<link(?:>%s|\s[^<>]*?href=["']([^"'<>]*+))""" % _TEXT)
_COMMENT = re.compile(rb"(?s)<!--.*?(?:-->|\Z)")


def is_sitemap(document: Document) -> bool:
    """For a start URL, which may be a sitemap."""
    return document.kind == "xml" and _ROOT.search(document.head) is not None


def sitemap_links(document: Document) -> list[Link]:
    with document.open() as stream:
        content = _unpacked(stream.read())
    return list(islice(_links(_COMMENT.sub(b"", content)), MAX_ADDRESSES))


def _links(content: bytes) -> Iterator[Link]:
    kind = "page"
    if root := _ROOT.search(content, 0, 65536):
        kind = "sitemap" if root[2] == b"sitemapindex" else "page"
        # The root's own prefix leaves out `image:loc` and its like.
        written = re.finditer(b"<%sloc>%s" % (root[1], _TEXT), content)
    elif _FEED.search(content, 0, 65536):
        written = _FEED_LINK.finditer(content)
    else:
        written = re.finditer(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(https?://\S+)[ \t\r]*$", content)
    for found in written:
        address = without_entities(b"".join(found.groups(b"")).decode(errors="replace"))
        if url := canonical(address.strip()):
            yield Link(url, kind=kind)


def _unpacked(content: bytes) -> bytes:
    for _ in range(_GZIP_LAYERS):
        if content.startswith(b"\x1f\x8b"):
            try:
                content = zlib.decompressobj(wbits=31).decompress(content, LIMIT.size + 1)
            except zlib.error:
                raise Failed("the sitemap's gzip is damaged") from None
            if len(content) > LIMIT.size:
                raise Failed(f"the sitemap unpacks to over {LIMIT.size >> 20} MB, the limit")
    wide = wide_encoding(content[:1024])
    return content.decode(wide, "replace").encode() if wide else content
