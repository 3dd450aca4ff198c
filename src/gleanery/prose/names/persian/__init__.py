"""Names in Persian."""

from gleanery.prose.names.persian.tagger import tag_persian

__all__ = ["tag_persian"]
