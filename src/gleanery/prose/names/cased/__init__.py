"""Names in English, and in any other language that sets them in capitals."""

from gleanery.prose.names.cased.capitals import is_headline
from gleanery.prose.names.cased.tagger import tag_cased

__all__ = ["is_headline", "tag_cased"]
