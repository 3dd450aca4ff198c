"""Finding people, organisations and places, and joining the mentions of each."""

from gleanery.prose.names.cased import is_headline
from gleanery.prose.names.known import cues
from gleanery.prose.names.russian import phrase_form
from gleanery.prose.names.tagger import find_names

__all__ = ["cues", "find_names", "is_headline", "phrase_form"]
