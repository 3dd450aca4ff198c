"""The links of a page, read from its bytes without building a tree."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gleanery.crawler.http import REFRESH, header_links
from gleanery.crawler.urls import (
    is_logout,
    label_text,
    labels_for,
    origin_of,
    resolve,
    with_query_in,
)
from gleanery.decoding import encoding_of
from gleanery.documents import Document
from gleanery.documents.html import ATTRIBUTES, Tag, attributes_of
from gleanery.documents.load_more import is_more

_LABEL = rb"(?:\s*+<(?!/a>|a\s)[^<>]{0,200}+>){0,4}+([^<]{0,80})"
# One `findall` and a cache, rather than a `TagFinder`: that halves the cost of a page in a crawl.
_TAGS = re.compile(
    rb"(?s)<(?=[!aAsSlLmMfFiI])(?:!(?=--).*?(?:--!?>|\Z)"
    rb"|(?i:script(?=[\s/>])[^<]*+(?:<(?!/script)[^<]*+)*+)"
    rb"|(?i:style(?=[\s/>])[^<]*+(?:<(?!/style)[^<]*+)*+)"
    rb"|((?i:a|area|i?frame|link|meta))(?=[\s/])(%s)>?(?=%s))" % (ATTRIBUTES, _LABEL)
)
_NAMING = ("title", "aria-label")
_RELATIVE = ("relative", "")


class Link(NamedTuple):
    """A link that a crawl may follow."""

    url: str
    """In its canonical spelling."""
    step: int = 1
    """The depth that following it uses up: 0 for the next page of the same list or thread."""
    stamp: str | None = None
    """What the linking page shows of the target's state, such as a thread's last post.

    While it stays the same, the target and its further pages are taken from the archive.
    """
    offsite: bool = False
    """Whether it may be followed to another site."""
    kind: str = "page"
    """`page` or `sitemap`."""


class Anchor(NamedTuple):
    url: str
    label: str
    """The start of its text, folded."""
    is_next: bool


@dataclass
class PageLinks:
    """What a page says to crawlers."""

    anchors: list[Anchor] = field(default_factory=list)
    """The links, without those that are `nofollow` or that log out."""
    robots: str = ""
    """The content of its robots tags."""
    canonical: str | None = None
    stylesheets: list[str] = field(default_factory=list)


def page_links(document: Document) -> PageLinks:
    if PageLinks not in document.memo:
        document.memo[PageLinks] = _scan(document) if document.kind == "html" else PageLinks()
    found: PageLinks = document.memo[PageLinks]
    return found


def _scan(document: Document) -> PageLinks:
    found, base = PageLinks(), document.base_url or document.source
    origin, base = origin_of(base), base if "?" in base else f"{base}?"
    for tag in _TAGS.findall(document.markup):
        encoding = None if tag[1].isascii() or b"?" not in tag[1] else _encoding(document)
        meaning = _meaning(origin, tag, encoding)
        if meaning is _RELATIVE:
            meaning = _meaning(base, tag, encoding)
        if isinstance(meaning, Anchor):
            found.anchors.append(meaning)
        elif meaning:
            _note(found, *meaning)
    if document.headers:
        refresh = REFRESH.match(document.headers.get("refresh", ""))
        for link, is_next in (
            (refresh and refresh[2], False),
            (header_links(document).get("next"), True),
        ):
            if link and (url := resolve(document.address or base, link)) and not is_logout(url):
                found.anchors.append(Anchor(url, "", is_next))
    return found


def _encoding(document: Document) -> str:
    if _encoding not in document.memo:
        named = encoding_of(document.content, document.content_type, document.encoding)
        document.memo[_encoding] = named
    return str(document.memo[_encoding])


def _note(found: PageLinks, kind: str, value: str) -> None:
    if kind == "robots":
        found.robots += f"\n{value}"
    elif kind == "canonical":
        found.canonical = found.canonical or value
    else:
        found.stylesheets.append(value)


# Most of a page's links are the site's menus, which are the same on every page.
@lru_cache(maxsize=4096)
def _meaning(
    base: str, tag: tuple[bytes, bytes, bytes], encoding: str | None
) -> Anchor | tuple[str, str] | None:
    """The tag as an anchor, or as the kind and value of a directive; None if it is neither.

    `base` is a whole address with a `?`, or just an origin, which is cached across pages. For an
    origin, a relative link gives `_RELATIVE`.
    """
    name, attributes = tag[0].lower(), attributes_of(Tag(tag[0], tag[1], 0, 0))
    if name == b"meta" and attributes.get("name", "").lower() in ("robots", "gleanery"):
        return "robots", attributes.get("content", "")
    address, relations = _address(name, attributes), attributes.get("rel", "").lower().split()
    if not address or address.startswith("#") or "nofollow" in relations:
        return None
    if "?" not in base and not address.startswith(("/", "http://", "https://")):
        return _RELATIVE
    if not (url := resolve(base, with_query_in(encoding, address) if encoding else address)):
        return None
    if name == b"link" and "next" not in relations:
        return next(
            ((kind, url) for kind in ("canonical", "stylesheet") if kind in relations), None
        )
    label = label_text(tag[2]) if name == b"a" else ""
    # A link that is only an icon says what it is in an attribute.
    said = {label, *(label_text(attributes[n].encode()) for n in _NAMING if n in attributes)}
    if not said.isdisjoint(labels_for("logout")) or is_logout(url):
        return None
    is_next = "next" in relations or not said.isdisjoint(labels_for("next"))
    return Anchor(url, label, is_next or ("?" in url and is_more(label)))


def _address(name: bytes, attributes: dict[str, str]) -> str | None:
    if name != b"meta":
        return attributes.get("src" if name.endswith(b"frame") else "href")
    is_refresh = attributes.get("http-equiv", "").lower() == "refresh"
    refresh = is_refresh and REFRESH.match(attributes.get("content", ""))
    return refresh[2] if refresh else None
