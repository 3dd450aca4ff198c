"""The state of a running crawl, its budget of pages, and its log."""

from gleanery.crawler.state.budget import Budget
from gleanery.crawler.state.crawl_state import MAX_LANES, CrawlState, SourceTask
from gleanery.crawler.state.log import CrawlLog, Progress

__all__ = ["MAX_LANES", "Budget", "CrawlLog", "CrawlState", "Progress", "SourceTask"]
