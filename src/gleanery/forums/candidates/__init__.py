"""The parts of a page that may be a post's text, author, date or numbers."""

from gleanery.forums.candidates.bodies import (
    USUALLY,
    BodyStudy,
    boxes_of,
    is_quote,
    is_trimming,
    parts_of,
    read_in_full,
)
from gleanery.forums.candidates.heads import DIGIT, HEAD_FIELDS, HeadStudy, is_around_a_name
from gleanery.forums.candidates.signals import (
    PostSignals,
    is_named,
    is_personal,
    leads_to_profile,
    names_of,
)

__all__ = [
    "DIGIT",
    "HEAD_FIELDS",
    "USUALLY",
    "BodyStudy",
    "HeadStudy",
    "PostSignals",
    "boxes_of",
    "is_around_a_name",
    "is_named",
    "is_personal",
    "is_quote",
    "is_trimming",
    "leads_to_profile",
    "names_of",
    "parts_of",
    "read_in_full",
]
