"""Wrappers kept in the database, alone or mirrored in a folder."""

from gleanery.store.wrappers.mirror import MirroredRepository
from gleanery.store.wrappers.repository import DatabaseRepository

__all__ = ["DatabaseRepository", "MirroredRepository"]
