"""Which links are queued, and in what order: scope, traps, filters and duplicates."""

from gleanery.crawler.frontier.combinations import mark_combinations
from gleanery.crawler.frontier.duplicates import Duplicates, Listed
from gleanery.crawler.frontier.patterns import DOUBTED_AFTER, DROPPED_AFTER, Patterns
from gleanery.crawler.frontier.scope import Scope, row_for
from gleanery.crawler.frontier.session_ids import Sessions
from gleanery.crawler.frontier.visit import Visit, directives_of, is_listing

__all__ = [
    "DOUBTED_AFTER",
    "DROPPED_AFTER",
    "Duplicates",
    "Listed",
    "Patterns",
    "Scope",
    "Sessions",
    "Visit",
    "directives_of",
    "is_listing",
    "mark_combinations",
    "row_for",
]
