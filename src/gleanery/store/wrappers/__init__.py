"""Wrappers kept in the database, alone or mirrored in a folder."""

from gleanery.store.wrappers.mirror import Mirror
from gleanery.store.wrappers.repository import DatabaseShelf

__all__ = ["DatabaseShelf", "Mirror"]
