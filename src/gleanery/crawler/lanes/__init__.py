"""The work on one host: visiting its queue, extracting, and committing each batch."""

from gleanery.crawler.lanes.lane import Lane

__all__ = ["Lane"]
