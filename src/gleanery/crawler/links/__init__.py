"""Finding links: in pages, feeds and sitemaps, and by the rules of forums and geodata services."""

from gleanery.crawler.links import sitemaps
from gleanery.crawler.links.anchors import Link, page_links
from gleanery.crawler.links.choice import policy_for
from gleanery.crawler.links.policy import LinkPolicy
from gleanery.crawler.links.sitemaps import is_sitemap, is_sitemap_url, sitemap_links

__all__ = [
    "Link",
    "LinkPolicy",
    "is_sitemap",
    "is_sitemap_url",
    "page_links",
    "policy_for",
    "sitemap_links",
    "sitemaps",
]
