"""Crawling a forum: boards, threads and their pages, and nothing that shows them again."""

import re
from collections.abc import Iterable, Iterator
from secrets import token_hex

from gleanery.crawler.links.anchors import Link, page_links
from gleanery.crawler.links.policy import LinkPolicy
from gleanery.crawler.urls import path_of, resolve
from gleanery.documents import Document
from gleanery.forums.pages import (
    PageKind,
    is_first_page,
    kind_of,
    place_of,
    sheet_links,
    stamps,
    thread_key,
)

_SKIPPED = (PageKind.PROFILE, PageKind.POST, PageKind.ACTION)


class ForumPolicy(LinkPolicy):
    def wants(self, url: str) -> bool:
        return super().wants(url) and kind_of(url) not in _SKIPPED

    def links(self, document: Document) -> Iterable[Link]:
        if document.kind != "html":
            return ()
        if kind_of(document.url or "") in (PageKind.THREAD, PageKind.POST):
            return self._from_thread(document)
        return self._from_board(document)

    def companions(self, document: Document) -> Iterable[str]:
        """The page's style sheets, which name the engine and can hide decoy posts."""
        links = sheet_links(document) if document.kind == "html" else []
        return filter(None, (resolve(document.base_url or "", link) for link in links))

    def _from_thread(self, document: Document) -> Iterator[Link]:
        """The links to the thread's own pages. Links within posts are not followed."""
        own = document.url or ""
        keys = {thread_key(url) for url in (own, page_links(document).canonical) if url}
        is_whole = kind_of(own) is PageKind.THREAD and is_first_page(own)
        # Where pages are counted in an unknown way, the thread's number tells them from others'.
        number = max(re.findall(r"\d+", path_of(own)), key=len, default=own)
        for url, _, is_next in page_links(document).anchors:
            if is_next and (not is_first_page(url) or number in url):
                yield Link(url, step=0)
            elif thread_key(url) in keys and not (is_whole and is_first_page(url)):
                yield Link(place_of(url).first if is_first_page(url) else url, step=0)

    def _from_board(self, document: Document) -> Iterator[Link]:
        """A board's links. Only other boards add to the depth, not threads or further pages."""
        states = stamps(document)
        # With a new stamp a thread is read from its first page on, which places the later ones.
        unknown = token_hex(8)
        for link in super().links(document):
            if (kind := kind_of(link.url)) is PageKind.THREAD:
                yield Link(place_of(link.url).first, 0, states.get(thread_key(link.url), unknown))
            else:
                yield link._replace(stamp=unknown) if kind is PageKind.UNKNOWN else link
