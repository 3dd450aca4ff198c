"""Searching a page's bytes, with the arguments of the methods of `bytes`.

Those methods take a tenth of the time of a whole parse for each pass over a page, and reading a
page takes a dozen passes. StringZilla's are some twenty times quicker.
"""

from collections.abc import Iterator
from typing import Protocol, cast

import stringzilla


class _Search(Protocol):
    def __call__(self, markup: bytes, needle: bytes, start: int = 0, end: int = ..., /) -> int: ...


find: _Search = stringzilla.find
rfind: _Search = stringzilla.rfind
count: _Search = stringzilla.count
_LOWER_CASE = bytes(range(256)).lower()


def holds(markup: bytes, needle: bytes) -> bool:
    return find(markup, needle) >= 0


def lowered(markup: bytes) -> bytes:
    """The markup with its ASCII letters in lower case."""
    return cast(bytes, stringzilla.translate(markup, _LOWER_CASE))


def places(markup: bytes, needle: bytes) -> Iterator[int]:
    """Where each occurrence of the needle starts."""
    at = -1
    while (at := find(markup, needle, at + 1)) >= 0:
        yield at


def has_tag(markup: bytes, name: bytes) -> bool:
    """Whether a tag starts with this name, in small letters, in capitals or with one capital."""
    return any(holds(markup, b"<" + spelt) for spelt in (name, name.upper(), name.capitalize()))
