"""The state of a running crawl, and its log."""

from gleanery.crawler.state.log import Journal, Progress
from gleanery.crawler.state.shared import Assignment, Budget, Shift

__all__ = ["Assignment", "Budget", "Journal", "Progress", "Shift"]
