"""A thread's title, apart from the names of its site and its board."""

import re

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.forums.knowledge import pattern, table
from gleanery.language.folding import fold
from gleanery.wrappers.page import text_of, tidy

_PARTS = re.compile(r"\s(?:[-–—|·•»/]|::)\s")
_HOME = re.compile(r"(?:https?://[^/]+|\.+)?(?:/\w+)?/?(?:index\.\w+)?(?:\?s(?:id)?=\w*)?")
_HEADINGS = 40
_LABELS = "span.label, span.prefix"  # `Solved`, `For sale`: they come and go
_ENGINES_OWN = 2  # the first selectors in `data/markup.yaml`, which can match nothing else


def title_of(document: Document) -> str | None:
    """The heading that the window's title repeats; failing that, that title's longest part."""
    window = _window_title(document)
    folded, sites = fold(window), _site_names(document)
    for rank, css in enumerate(table("markup")["title"]):
        headings = document.tree.css(css)[:_HEADINGS]
        texts = (text_of(heading, heading.css(_LABELS)) for heading in headings)
        lines = [
            pattern("subject_prefix").sub("", text.replace("\n", " ")) for text in texts if text
        ]
        repeated = [line for line in lines if fold(line) in folded and line not in sites]
        if repeated and rank < _ENGINES_OWN:
            return repeated[0]
        if lines and rank == 0:
            return lines[0]
        if repeated and (css == "h1" or 3 * max(map(len, repeated)) > len(window)):
            return max(repeated, key=len)
    parts = title_parts(document)
    return max([part for part in parts if part not in sites] or parts, key=len) or None


def title_parts(document: Document) -> list[str]:
    return _PARTS.split(_window_title(document))


def _window_title(document: Document) -> str:
    title = document.tree.css_first("title")
    return tidy(title.text()) if title else ""


def _site_names(document: Document) -> set[str]:
    """The site's names: as declared, as its host, and as any heading that leads home."""
    declared = document.tree.css('meta[property="og:site_name"]')
    names = {document.site, *(meta.attrs.get("content") or "" for meta in declared)}
    links = document.tree.css("h1 a[href], a[href]:has(> h1)")
    return names | {text_of(link) for link in links if _leads_home(link)}


def _leads_home(link: LexborNode) -> bool:
    target = link.attrs.get("href") or ""
    return bool(target) and _HOME.fullmatch(target) is not None
