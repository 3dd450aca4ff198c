"""Finding stored records by word, by place and by their values."""

from gleanery.store.search.query import Query, position_of
from gleanery.store.search.searching import Found, search

__all__ = ["Found", "Query", "position_of", "search"]
