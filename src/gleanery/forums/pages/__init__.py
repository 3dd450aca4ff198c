"""What a forum's page is, apart from its posts: its kind, thread, title and number."""

from gleanery.forums.pages.boards import stamps
from gleanery.forums.pages.comments import is_an_article, under_an_article
from gleanery.forums.pages.noscript import fallback_of
from gleanery.forums.pages.pagination import Paging, absolute, paging_of
from gleanery.forums.pages.styles import hidden_among, linked_sheets, sheet_links
from gleanery.forums.pages.urls import PageKind, is_first_page, kind_of, place_of, thread_key

__all__ = [
    "PageKind",
    "Paging",
    "absolute",
    "fallback_of",
    "hidden_among",
    "is_an_article",
    "is_first_page",
    "kind_of",
    "linked_sheets",
    "paging_of",
    "place_of",
    "sheet_links",
    "stamps",
    "thread_key",
    "under_an_article",
]
