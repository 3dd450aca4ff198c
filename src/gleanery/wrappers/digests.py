"""Telling that a person has edited a wrapper since gleanery's notes about it were made.

The digests are stored in WDML files, so the way that they are made is part of the format.
"""

import json
from hashlib import blake2s

from gleanery.wrappers.model import Field, Wrapper, rules_in


def digest_of_finds(field: Field) -> str:
    """A digest of the field's finds, which its profile keeps."""
    return _digest([find.given() for find in field.finds])


def digest_of(wrapper: Wrapper) -> str:
    """A digest of all that decides where the wrapper looks, which its cut keeps."""
    places = [
        (rule.select, rule.span, rule.data, rule.path, list(map(digest_of_finds, rule.fields)))
        for rule in rules_in(wrapper.records)
    ]
    return _digest([places, wrapper.marks])


def is_edited(field: Field) -> bool:
    """Whether a person has changed its finds, so that what was learned of it no longer holds."""
    profile = field.profile
    return bool(field.finds and profile and profile.digest not in (None, digest_of_finds(field)))


def _digest(content: object) -> str:
    return blake2s(json.dumps(content).encode(), digest_size=4).hexdigest()
