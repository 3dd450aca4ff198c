"""One hypothesis about what the records of a page are."""

from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.learning.page import Element, Scope

_OPENING = 3  # entries at the top of a list, which show whether it is numbered


@dataclass(eq=False)
class Reading:
    kind: str
    """`page`, `repeat`, `rows`, `columns`, `cells`, `lines`, `items` or `embedded`."""
    scopes: list[Scope]
    """The pages of a template; or the entries of a list on one of them."""
    span: int = 1
    by: str | None = None
    anchors: Sequence[Element] = ()
    """The elements that a selector has to find, where they are not the entries' first ones."""
    tail: str = ""
    """CSS that leads on from the anchors."""
    data: str | None = None
    path: str | None = None
    prominence: float = 0.0

    @property
    def is_page(self) -> bool:
        return self.kind == "page"

    def __str__(self) -> str:
        if self.is_page:
            return "the page as one record"
        if self.data:
            return f"{len(self.scopes)} objects in {self.data} {self.path or ''}".rstrip()
        first = self.scopes[0].roots[0]
        place = " > ".join(box.role for box in (first.parent, first) if box)
        names = {"repeat": "entries", "cells": "runs of cells"}
        return f"{len(self.scopes)} {names.get(self.kind, self.kind)} at {place}"


def sample_of(entries: Sequence[Scope], size: int) -> list[Scope]:
    """The first few entries, and others from all over the list."""
    if len(entries) <= size:
        return list(entries)
    opening = min(_OPENING, size // 2)
    rest, count = entries[opening:], size - opening
    return [
        *entries[:opening],
        *(rest[(2 * n + 1) * len(rest) // (2 * count)] for n in range(count)),
    ]
