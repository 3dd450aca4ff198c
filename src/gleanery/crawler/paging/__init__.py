"""The further pages of a list or an API."""

from gleanery.crawler.paging.addresses import expanded, has_cursor, unpaged
from gleanery.crawler.paging.api_page import ApiPage, read_api_page
from gleanery.crawler.paging.pager import Pager

__all__ = ["ApiPage", "Pager", "expanded", "has_cursor", "read_api_page", "unpaged"]
