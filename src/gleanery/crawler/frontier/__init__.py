"""Which links are queued, and in what order: scope, traps, filters and duplicates."""

from gleanery.crawler.frontier.combinations import mark_combinations
from gleanery.crawler.frontier.duplicates import Duplicates, SeenEntries
from gleanery.crawler.frontier.patterns import DOUBTED_AFTER, DROPPED_AFTER, Patterns
from gleanery.crawler.frontier.scope import LinkFilter, row_for
from gleanery.crawler.frontier.session_ids import SessionIds
from gleanery.crawler.frontier.visit import Visit, directives_of, is_sitemap_visit

__all__ = [
    "DOUBTED_AFTER",
    "DROPPED_AFTER",
    "Duplicates",
    "LinkFilter",
    "Patterns",
    "SeenEntries",
    "SessionIds",
    "Visit",
    "directives_of",
    "is_sitemap_visit",
    "mark_combinations",
    "row_for",
]
