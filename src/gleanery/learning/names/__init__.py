"""What labels, classes, ids and keys say about the values that they mark."""

from gleanery.learning.names.lexicon import Lexicon, is_known
from gleanery.learning.names.markup import (
    is_for_tests,
    is_state,
    knowledge,
    lasting_part,
    name_words,
)

__all__ = [
    "Lexicon",
    "is_for_tests",
    "is_known",
    "is_state",
    "knowledge",
    "lasting_part",
    "name_words",
]
