"""Which page of which thread a document is."""

import re
from dataclasses import dataclass
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.forums.knowledge import pattern, selector
from gleanery.forums.pages.titles import title_of, title_parts
from gleanery.forums.pages.urls import PageAddress, PageKind, kind_of, place_of, thread_key
from gleanery.wrappers.page import text_of

_LINES = 40
_SHORT = 80  # characters of a line that can be `Page 2 of 7`
_PAGE_LINES = ':is([class*="pag" i], .nav, .vbmenu_control, .gensmall):not(:has(div, table))'
_PAGE_LINKS = (
    ':is([class*="pag" i], .nav) a[href], a:is([rel="next"], [href*="page"], [href*="start="])'
)
# `tyres-t7-15.html`. The number counts posts only where it is not the page's own.
_OFFSET_AFTER_ID = re.compile(r"((?:[-/]t|/topic)\d+)-(\d{1,6}[05])(?=\.html$)")
_NUMBER = re.compile(r"\[?(\d{1,6})]?")


@dataclass(frozen=True)
class Paging:
    thread: str | None
    """The address of the thread's first page."""
    title: str | None
    page: int | None
    """From 1. Unknown if only the offset is given."""
    offset: int | None
    has_next: bool

    @property
    def is_first(self) -> bool:
        return self.offset == 0 or (self.offset is None and self.page == 1)


def paging_of(document: Document) -> Paging:
    place = _place(document)
    page, offset, thread = place.page, place.offset, place.first or None
    if page is None and not offset:
        page = _shown_page(document) or 1
        if page > 1:
            # The address may count pages in a way of its own: `/topic/7/2`, `topic-7-2.html`.
            counter = rf"[-/_,]{page}(?=/?$|\.html?$)|[?&]\w+={page}$"
            offset, thread = None, thread and re.sub(counter, "", thread)
            if thread and (tail := _OFFSET_AFTER_ID.search(thread)):
                offset, thread = int(tail[2]), _OFFSET_AFTER_ID.sub(r"\1", thread)
    later = _has_next(document, thread, page, offset)
    return Paging(thread, title_of(document), page, offset, later)


def absolute(document: Document, link: str) -> str | None:
    try:
        url = urljoin(document.base_url or "", link.strip())
    except ValueError:
        return None
    return url if url.startswith(("http://", "https://")) else None


def _place(document: Document) -> PageAddress:
    """The page's thread, and its number in the thread.

    A page reached by a post's link names its place in its canonical link or its heading.
    """
    own = document.url
    if own and kind_of(own) is PageKind.THREAD:
        return place_of(own)
    shown = place_of(own) if own else PageAddress("")
    named = 'link[rel="canonical"], :is(h1, h2.topic-title, #pageheader h2) a, a.maintitle'
    for link in document.tree.css(named)[:4]:
        url = absolute(document, link.attrs.get("href") or "")
        if url and kind_of(url) is PageKind.THREAD:
            place = place_of(url)
            # A heading may lead to the first page from any other, so only a later one is believed.
            is_later = place.offset or (place.page or 1) > 1
            return place if is_later else shown._replace(first=place.first)
    return shown


def _shown_page(document: Document) -> int | None:
    for element in document.tree.css(selector("current_page"))[:4]:
        if not _pages_a_board(element) and (found := _NUMBER.match(text := text_of(element))):
            if not text[found.end() : found.end() + 2].strip().isalpha():
                return int(found[1])
    for element in document.tree.css(_PAGE_LINES)[:_LINES]:
        text = text_of(element)
        is_link = element.tag == "a" or element.css_first('a:lexbor-contains("page" i)')
        if len(text) < _SHORT and not is_link and (said := pattern("page_of").match(text)):
            if re.match(r" \w{1,4} \d| ?/ ?\d", text[said.end() :]):
                return int(said[1][:6])
    parts = title_parts(document)[1:]
    numbers = (pattern("page_of").match(part) for part in parts)
    return next((int(found[1][:6]) for found in numbers if found), None)


def _pages_a_board(current: LexborNode) -> bool:
    """Whether the links around a page's number lead to a board.

    A breadcrumb can carry the pages of the board that the thread is in.
    """
    links = current.parent.css("a[href]") if current.parent else []
    return any(kind_of(f"/{link.attrs.get('href')}") is PageKind.BOARD for link in links)


def _has_next(document: Document, thread: str | None, page: int | None, offset: int | None) -> bool:
    if document.tree.css_first('link[rel="next"]') is not None:
        return True
    for link in document.tree.css(_PAGE_LINKS):
        href, label = link.attrs.get("href") or "", link.text().strip()
        if page and label == str(page + 1) and kind_of(f"/{href}") is not PageKind.BOARD:
            return True
        url = absolute(document, href) if thread else href
        if url and (thread is None or thread_key(url) == thread_key(thread)):
            other = place_of(url)
            if (other.page or 0) > (page or 1) or (page and other.offset and page == 1):
                return True
            if offset is not None and (other.offset or 0) > offset:
                return True
    return False
