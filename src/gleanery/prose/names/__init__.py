"""Finding people, organisations and places, and joining the mentions of each."""

from gleanery.prose.names.tagging import find_names

__all__ = ["find_names"]
