"""The pages that an RSS, Atom or JSON feed lists."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from gleanery.crawler.urls import resolve
from gleanery.documents import Document
from gleanery.documents.html import ATTRIBUTES, Tag, attributes_of, without_entities
from gleanery.documents.replies import json_value

TEXT = rb"\s*+(?:<!\[CDATA\[([^<>]*?)\]\]>|([^<>]*+))"
"""The pattern of an element's text. Feeds are often malformed XML, so no parser is used."""

_ROOT = re.compile(rb"<(?:rss[\s>]|(?:\w+:)?feed[\s>]|rdf:RDF\s[^>]*purl\.org/rss)")
_JSON_FEED = re.compile(rb"jsonfeed\.org\\?/version")
_TAG = re.compile(
    rb"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)(?:atom\d*:)?(rss|feed|item|entry|source|link|guid)"
    rb"(?=[\s/>])(%s)>(?=%s)" % (ATTRIBUTES, TEXT)
)


def is_feed(content: bytes) -> bool:
    return _ROOT.search(content, 0, 65536) is not None


def is_any_feed(document: Document) -> bool:
    if document.kind == "json":
        return _JSON_FEED.search(document.head) is not None
    return document.kind == "xml" and is_feed(document.head)


def pages_of(feed: Document) -> Iterator[tuple[str, bool]]:
    """The links of an XML or JSON feed, in the form that `feed_links` gives."""
    base = feed.address or feed.source
    if feed.kind == "xml":
        yield from feed_links(feed.utf8, base)
    elif isinstance(whole := json_value(feed.utf8), dict):
        items = whole["items"] if isinstance(whole.get("items"), list) else []
        written = [(whole.get("home_page_url"), False)]
        written += [(item.get("url"), True) for item in items if isinstance(item, dict)]
        for address, is_entry in written:
            if isinstance(address, str) and (url := resolve(base, address)):
                yield url, is_entry


def feed_links(content: bytes, base: str) -> Iterator[tuple[str, bool]]:
    """Each address in the feed, with True for an entry's and False for the site's own."""
    of_feed, in_entry, in_source = base, False, False
    link = permalink = None
    for tag in _TAG.finditer(content):
        is_end, name = tag[1], tag[2]
        written = (tag[3] or b"").decode(errors="replace").encode()
        attributes = attributes_of(Tag(name, written, 0, 0))
        own = _joined(base, attributes.get("xml:base"))
        text = without_entities((tag[4] or tag[5] or b"").decode(errors="replace")).strip()
        if name in (b"rss", b"feed"):
            base = of_feed = own
        elif name in (b"item", b"entry"):
            if is_end and (url := link or permalink):
                yield url, True
            base, in_entry, link, permalink = of_feed if is_end else own, not is_end, None, None
        elif name == b"source":
            in_source = not is_end and not written.endswith(b"/")
        elif is_end or in_source or not (address := attributes.get("href") or text):
            continue
        elif name == b"guid":
            is_address = attributes.get("ispermalink") != "false" and address.startswith("http")
            permalink = resolve(own, address) if is_address else None
        elif attributes.get("rel", "alternate") == "alternate" and (url := resolve(own, address)):
            if in_entry:
                link = link or url
            else:
                yield url, False


def _joined(base: str, inner: str | None) -> str:
    with suppress(ValueError):
        return urljoin(base, inner or "")
    return base
