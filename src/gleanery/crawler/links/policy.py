"""Which links and replies matter in a crawl of ordinary pages and APIs."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gleanery.crawler.http import Limit
from gleanery.crawler.links import feeds
from gleanery.crawler.links.anchors import Link, page_links
from gleanery.crawler.links.sitemaps import is_sitemap
from gleanery.crawler.paging import ApiPage, Pager, read_api_page, unpaged
from gleanery.crawler.urls import crawling_words, is_logout, path_of, resolve
from gleanery.documents import Document, site_of
from gleanery.errors import InputError

_READABLE = re.compile(
    r"|text/(?:html|plain)|(?:text|application)/(?:[\w.-]+\+|x-)?(?:xml|json|ndjson|jsonl)"
)
_SCRIPT = re.compile(r"(?:text|application)/(?:x-)?javascript")  # old APIs send JSON as this
_API = re.compile(r"(?i)://api[.-]|/api/|\.json(?:$|\?)|[?&](?:f|format|output)=p?(?:geo)?json")


class LinkPolicy:
    """Decides which links are followed and which replies are read, for one source.

    Forums and geodata override what differs for them. The methods must be quick, and may not fetch.
    """

    def __init__(self, pager: Pager | None = None) -> None:
        self.pager = pager or Pager()

    def wants(self, url: str) -> bool:
        """Whether a link is worth a request, judging by its address."""
        _, dot, extension = path_of(url).partition("?")[0].rpartition(".")
        return not dot or extension.lower() not in crawling_words()["assets"]

    def is_api(self, url: str) -> bool:
        """Whether to ask for data rather than a page, from a server that can send either."""
        return _API.search(url) is not None

    def limit(self, url: str, media_type: str) -> Limit | None:
        """How much of a reply to read, judging by its headers; None drops it unread."""
        is_json = _SCRIPT.fullmatch(media_type) and ("?" in url or self.is_api(url))
        return Limit() if is_json or _READABLE.fullmatch(media_type) else None

    def repeats_pages(self, document: Document) -> bool:
        """Whether a document that a page links to only repeats the site's pages, as a feed does."""
        return document.is_data and (feeds.is_any_feed(document) or is_sitemap(document))

    def links(self, document: Document) -> Iterable[Link]:
        """Where a document leads. Scope, depth, the user's filters and `wants` apply afterwards.

        A list that cannot be paged to its end is an `InputError`, after the links.
        """
        own = unpaged(document.url or "")
        for url, _, is_next in page_links(document).anchors:
            link, whole = _plain(url)
            yield Link(url, step=0) if is_next or whole == own else link
        if document.is_data:
            yield from self._from_reply(document)

    def follows_offsite(self, url: str, target: str) -> bool:
        """Whether a redirect may leave the site, as a download does for a storage service."""
        return False

    def companions(self, document: Document) -> Iterable[str]:
        """Addresses, such as a style sheet's, that `Document.neighbour` should be able to give.

        Each is fetched once for a site.
        """
        return ()

    def _from_reply(self, reply: Document) -> Iterator[Link]:
        try:
            api_page = read_api_page(reply)
        except InputError:  # whoever reads the reply reports what is wrong with it
            api_page = ApiPage()
        if feeds.is_any_feed(reply):
            yield from _from_feed(reply) if reply.kind == "xml" or api_page.items else ()
        else:
            urls = filter(None, (resolve(reply.url or "", stub) for stub in api_page.stubs))
            yield from (Link(url) for url in urls if not is_logout(url))
        if following := self.pager.follow(reply, api_page):
            yield Link(following, step=0)


def _from_feed(feed: Document) -> Iterator[Link]:
    """The links to a feed's entries. They may be on the site that the feed names as its own."""
    listed = list(feeds.pages_of(feed))
    homes = {site_of(url) for url, is_entry in listed if not is_entry}
    for url, is_entry in listed:
        if is_entry and not is_logout(url):
            yield Link(url, offsite=site_of(url) in homes)


@lru_cache(maxsize=4096)
def _plain(url: str) -> tuple[Link, str]:
    return Link(url), unpaged(url)
