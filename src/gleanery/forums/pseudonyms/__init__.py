"""Keyed aliases in place of authors' names."""

from gleanery.forums.pseudonyms.aliases import Pseudonyms
from gleanery.forums.pseudonyms.key import (
    KEEPS_NAMES,
    KEY_VARIABLE,
    fingerprint_of,
    has_key,
    key_file,
    load_key,
    require_only_posts,
)
from gleanery.forums.pseudonyms.store import AliasStore

__all__ = [
    "KEEPS_NAMES",
    "KEY_VARIABLE",
    "AliasStore",
    "Pseudonyms",
    "fingerprint_of",
    "has_key",
    "key_file",
    "load_key",
    "require_only_posts",
]
