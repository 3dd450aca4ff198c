"""Finding stored records by word, by place and by their values."""

from gleanery.store.search.conditions import (
    Condition,
    read_condition,
    read_path,
    values_at,
    with_currencies,
)
from gleanery.store.search.index import IndexEntry, entry_of, update_index
from gleanery.store.search.literals import NUMERIC, amount_of, number_in
from gleanery.store.search.query import Query, position_of
from gleanery.store.search.results import SearchResults, Total, search
from gleanery.store.search.text import Keyword, marked

__all__ = [
    "NUMERIC",
    "Condition",
    "IndexEntry",
    "Keyword",
    "Query",
    "SearchResults",
    "Total",
    "amount_of",
    "entry_of",
    "marked",
    "number_in",
    "position_of",
    "read_condition",
    "read_path",
    "search",
    "update_index",
    "values_at",
    "with_currencies",
]
