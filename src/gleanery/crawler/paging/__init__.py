"""The further pages of a list or an API."""

from gleanery.crawler.paging.addresses import expanded, has_cursor, unpaged
from gleanery.crawler.paging.outline import Outline, outline_of
from gleanery.crawler.paging.pager import Pager

__all__ = ["Outline", "Pager", "expanded", "has_cursor", "outline_of", "unpaged"]
