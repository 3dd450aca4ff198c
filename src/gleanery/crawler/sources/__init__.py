"""What to crawl: the plan, from options or from a sources file."""

from gleanery.crawler.sources.model import DELAY, DEPTH, Alert, Plan, Source
from gleanery.crawler.sources.options import CrawlOptions

__all__ = ["DELAY", "DEPTH", "Alert", "CrawlOptions", "Plan", "Source"]
