"""What came of asking for one entry of the frontier."""

from dataclasses import dataclass, field

from gleanery.crawler.http import Failed, Reply, Skipped, directives_in
from gleanery.crawler.links import is_sitemap, page_links
from gleanery.documents import Document
from gleanery.store.crawls import Entry


@dataclass(slots=True)
class Visit:
    entry: Entry
    reply: Reply | None = None
    """A reply that has content, redirects, or says that the page is gone."""
    problem: Failed | Skipped | None = None
    """Why there is no reply."""
    document: Document | None = None
    from_archive: bool = False
    sitemaps: list[str] = field(default_factory=list)
    """For a start URL, those that robots.txt lists."""


def directives_of(visit: Visit) -> set[str]:
    """What the page's robots tags and headers ask."""
    assert visit.reply and visit.document
    return directives_in(
        visit.reply.headers.get("x-robots-tag", "") + page_links(visit.document).robots
    )


def is_sitemap_visit(visit: Visit) -> bool:
    """Whether the visit is to a sitemap, which is read for its links only."""
    is_start = not visit.entry.depth and visit.document
    return visit.entry.kind == "sitemap" or bool(is_start and is_sitemap(is_start))
