"""Names in Russian."""

from gleanery.prose.names.russian import natasha
from gleanery.prose.names.russian.forms import phrase_form
from gleanery.prose.names.russian.tagger import tag_russian

__all__ = ["natasha", "phrase_form", "tag_russian"]
