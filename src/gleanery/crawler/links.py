"""The links of a page, read from its bytes without building a tree."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gleanery.crawler.urls import path_of, resolve
from gleanery.crawler.words import crawling_words
from gleanery.documents import Document
from gleanery.documents.tags import Tag, TagFinder, attributes_of, without_entities
from gleanery.language.folding import fold

_find_tags = TagFinder(rb"a|area|frame|iframe|link|meta")
_ADDRESS_IN = {b"a": "href", b"area": "href", b"link": "href", b"frame": "src", b"iframe": "src"}
_LABEL = re.compile(rb"(?:\s*+<(?!/a>|a\s)[^<>]{0,200}+>){0,4}+([^<]{0,80})")
_REFRESH = re.compile(r"""(?i)\s*\d+(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""")
_LOGOUT = re.compile(
    r"(?i)(?:^|[/?&=;._])(?:(?:user|account|do)[-_]?)?(?:log|sign)[-_]?(?:out|off)(?:$|[/?&=;._])"
)


class Link(NamedTuple):
    url: str
    """Canonical."""
    step: int = 1
    """The depth that following it uses up: 0 for the next page of the same list or thread."""
    stamp: str | None = None
    """What the linking page shows of the target's state. While it stays the same, the target and
    its further pages are taken from the archive and not fetched."""
    offsite: bool = False
    """It may be on another site."""
    kind: str = "page"
    """Or `sitemap`."""


class Anchor(NamedTuple):
    url: str
    label: str
    """The start of its text, folded."""
    is_next: bool


@dataclass
class Markup:
    """What a page says to crawlers."""

    anchors: list[Anchor] = field(default_factory=list)
    """Without those that are `nofollow` or that log out."""
    robots: str = ""
    """The content of its robots tags."""
    canonical: str | None = None
    stylesheets: list[str] = field(default_factory=list)


class _Target(NamedTuple):
    address: str
    relations: frozenset[str]


def markup_of(document: Document) -> Markup:
    if Markup not in document.memo:
        document.memo[Markup] = _scan(document) if document.kind == "html" else Markup()
    found: Markup = document.memo[Markup]
    return found


def is_logout(url: str) -> bool:
    return _LOGOUT.search(path_of(url)) is not None


def _scan(document: Document) -> Markup:
    found, markup, base = Markup(), document.markup, document.base_url or document.source
    for tag in _find_tags(markup):
        if tag.name == b"meta":
            _read_meta(tag, base, found)
            continue
        target = tag.name in _ADDRESS_IN and _target(tag.name, tag.attributes)
        if not target or not (url := resolve(base, target.address)):
            continue
        is_next = "next" in target.relations
        if tag.name != b"link":
            text = _LABEL.match(markup, tag.start)
            label = _label(text[1] if text else b"")
            if label not in _labels("logout") and not is_logout(url):
                found.anchors.append(Anchor(url, label, is_next or label in _labels("next")))
        elif is_next:
            found.anchors.append(Anchor(url, "", True))
        elif "canonical" in target.relations:
            found.canonical = found.canonical or url
        elif "stylesheet" in target.relations:
            found.stylesheets.append(url)
    return found


def _read_meta(tag: Tag, base: str, found: Markup) -> None:
    if not re.search(rb"(?i)robots|gleanery|refresh", tag.attributes):
        return
    attributes = attributes_of(tag)
    content = attributes.get("content", "")
    if attributes.get("name", "").lower() in ("robots", "gleanery"):
        found.robots += f"\n{content}"
    elif attributes.get("http-equiv", "").lower() == "refresh":
        url = (refresh := _REFRESH.match(content)) and resolve(base, refresh[1])
        if url and not is_logout(url):
            found.anchors.append(Anchor(url, "", False))


# Most of a page's links are the site's menus, which are the same on every page.
@lru_cache(maxsize=4096)
def _target(name: bytes, written: bytes) -> _Target | None:
    attributes = attributes_of(Tag(name, written, 0, 0))
    address = attributes.get(_ADDRESS_IN[name], "")
    relations = frozenset(attributes.get("rel", "").lower().split())
    if not address or address.startswith("#") or "nofollow" in relations:
        return None
    return _Target(address, relations)


@lru_cache(maxsize=4096)
def _label(text: bytes) -> str:
    words = " ".join(fold(without_entities(text.decode(errors="ignore"))).split())
    return words.strip(" <>«»‹›←→[]()")


@lru_cache
def _labels(kind: str) -> frozenset[str]:
    return frozenset(_label(word.encode()) for word in crawling_words()[kind])
