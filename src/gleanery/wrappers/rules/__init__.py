"""Records and fields, compiled against an ontology: from located texts to typed values."""

from gleanery.wrappers.rules.compiled import CompiledField, CompiledRule, class_named, member_pages
from gleanery.wrappers.rules.doubts import LIKELY, SIGN, is_a_doubt, is_doubtful, is_withheld
from gleanery.wrappers.rules.drafts import Draft, Replay, Sighting
from gleanery.wrappers.rules.fields import (
    Read,
    TextsReader,
    conventions_at,
    read_texts,
    texts_reader,
)

__all__ = [
    "LIKELY",
    "SIGN",
    "CompiledField",
    "CompiledRule",
    "Draft",
    "Read",
    "Replay",
    "Sighting",
    "TextsReader",
    "class_named",
    "conventions_at",
    "is_a_doubt",
    "is_doubtful",
    "is_withheld",
    "member_pages",
    "read_texts",
    "texts_reader",
]
