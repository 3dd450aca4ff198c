"""What a crawl needs to know about the kind of thing that it is after."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gleanery.crawler.bodies import Limit
from gleanery.crawler.links import Link, markup_of
from gleanery.crawler.urls import path_of
from gleanery.crawler.words import crawling_words
from gleanery.documents import Document
from gleanery.ontology import Ontology

_PAGE_TYPES = (
    "",
    "text/html",
    "application/xhtml+xml",
    "text/plain",
    "text/xml",
    "application/xml",
)
_PAGE_NUMBER = re.compile(
    r"(?i)[?&;](?:page|paged|pg|pagenum|page_?n(?:o|umber)|pagen_\d+|start|offset)=\d+(?=$|[&;])"
    r"|[/_-]page[/_-]?\d+(?:\.html?)?(?=/?$|/?\?)"
)


class Guide:
    """The guide for ordinary pages. Forums and geodata override what differs for them.

    There is one for each source. Its methods must be quick and may not fetch.
    """

    def wants(self, url: str) -> bool:
        """Whether a link is worth a request, judging by its address."""
        _, dot, extension = path_of(url).partition("?")[0].rpartition(".")
        return not dot or extension.lower() not in crawling_words()["assets"]

    def limit(self, url: str, media_type: str) -> Limit | None:
        """How much of a reply to read, judging by its headers; None drops it unread."""
        return Limit() if media_type in _PAGE_TYPES else None

    def links(self, document: Document) -> Iterable[Link]:
        """Where a document leads. Scope, depth, the user's filters and `wants` apply afterwards."""
        own = unpaged(document.url or "")
        for url, _, is_next in markup_of(document).anchors:
            link, whole = _plain(url)
            yield Link(url, step=0) if is_next or whole == own else link

    def follows_offsite(self, url: str, target: str) -> bool:
        """Whether a redirect may leave the site, as a download does for a storage service."""
        return False

    def companions(self, document: Document) -> Iterable[str]:
        """Addresses, such as a style sheet's, that `Document.neighbour` should be able to give.

        Each is fetched once for a site.
        """
        return ()


def guide_for(ontology: Ontology) -> Guide:
    if any(cls.origin == "geodata" for cls in ontology.concrete):
        from gleanery.crawler.geodata import GeoGuide

        return GeoGuide()
    if any(cls.origin == "forum" for cls in ontology.concrete):
        from gleanery.crawler.forums import ForumGuide

        return ForumGuide()
    return Guide()


@lru_cache(maxsize=4096)
def _plain(url: str) -> tuple[Link, str]:
    return Link(url), unpaged(url)


def unpaged(url: str) -> str:
    """What the pages of one list have in common: their address without the page number."""
    path, *parameters = re.split("[?&]", _PAGE_NUMBER.sub("", url))
    return "&".join([re.sub(r"/(?:index\.\w+)?$|\.html?$", "", path), *parameters])
