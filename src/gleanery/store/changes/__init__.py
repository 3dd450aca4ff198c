"""The change feed: reading it, filtering it, and how far each receiver has got."""

from gleanery.store.changes import deliveries, history
from gleanery.store.changes.conditions import ChangeFilter
from gleanery.store.changes.history import (
    Change,
    changes_after,
    changes_before,
    last_change_id,
    lines_of,
    moment_of,
    moves,
)
from gleanery.store.changes.periods import period

__all__ = [
    "Change",
    "ChangeFilter",
    "changes_after",
    "changes_before",
    "deliveries",
    "history",
    "last_change_id",
    "lines_of",
    "moment_of",
    "moves",
    "period",
]
