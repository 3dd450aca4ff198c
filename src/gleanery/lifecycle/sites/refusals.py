"""Remembering the kinds of page that hold no records, so that they are not studied again."""

import re
from dataclasses import dataclass, field

from gleanery.documents import Document

_KINDS = 40
_FREE_PAGES = 60  # pages that may be studied in vain on a site, and then one in `_ONE_IN`
_ONE_IN = 25
_CONVINCING = 3  # pages of a kind that must be refused before the rest go unstudied
_MAX_TRAITS = 20_000
# What a template is made of: its tags, their names, the types of its data, and its labels.
# Patterns that open with a fixed text are several times faster apart than joined into one.
_TRAITS = [
    re.compile(pattern)
    for pattern in (
        rb"<(?:(?:h[1-6]|table|dl|[ou]l|form|img|time)\b|(?:th|dt)>[^<]{2,30})",
        *(rb"""%s=["']?[^"'>]{1,80}""" % name for name in (b"class", b"itemprop", b"property")),
        rb'"@type":\s?"\w{1,40}',
        rb">\s?[^<>:]{2,30}+:",
    )
]
_DIGITS = b"0123456789"


@dataclass
class _Kind:
    traits: set[bytes]
    reason: str
    studied: int


@dataclass
class Refusals:
    kinds: list[_Kind] = field(default_factory=list)
    met: int = 0
    """How many pages no wrapper has read."""
    in_vain: int = 0

    @property
    def may_study(self) -> bool:
        return self.in_vain < _FREE_PAGES + self.met // _ONE_IN

    def add(self, documents: list[Document], reason: str) -> None:
        traits = set().union(*map(_traits, documents))
        self.in_vain += len(documents)
        kind = next((kind for kind in self.kinds if kind.reason == reason), None)
        if kind is None or len(kind.traits) > _MAX_TRAITS:
            self.kinds = [_Kind(traits, reason, len(documents)), *self.kinds[: _KINDS - 1]]
        else:
            kind.traits |= traits
            kind.studied += len(documents)

    def reason_for(self, document: Document) -> str | None:
        """Why pages like this one were refused; None if it has any markup that they lacked."""
        traits = _traits(document) if self.kinds else set()
        kinds = (kind for kind in self.kinds if kind.studied >= _CONVINCING)
        return next((kind.reason for kind in kinds if traits <= kind.traits), None)


def _traits(document: Document) -> set[bytes]:
    found = set().union(*(pattern.findall(document.markup) for pattern in _TRAITS))
    return {trait.translate(None, _DIGITS) for trait in found}
