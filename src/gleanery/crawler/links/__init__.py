"""Finding links: in pages, feeds and sitemaps, and by the rules of forums and geodata services."""

from gleanery.crawler.links import sitemaps
from gleanery.crawler.links.anchors import Link, markup_of
from gleanery.crawler.links.choice import guide_for
from gleanery.crawler.links.guide import Guide
from gleanery.crawler.links.sitemaps import is_named_so, is_sitemap, sitemap_links

__all__ = [
    "Guide",
    "Link",
    "guide_for",
    "is_named_so",
    "is_sitemap",
    "markup_of",
    "sitemap_links",
    "sitemaps",
]
