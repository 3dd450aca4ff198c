"""What an address says about a forum's page: its kind, its thread, and its place in the thread."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from gleanery.documents.tracking import is_tracking
from gleanery.forums.knowledge import pattern, says

_ORIGIN = re.compile(r"(?i)[a-z][a-z0-9+.-]*://[^/?#]*")
_FIRST_OF_SMF = re.compile(r"[?&]topic=\d+$|/topic,\d+(?=\.html)")  # it is written `topic=7.0`
_LONGEST = 2000
_LARGEST_NUMBER = 9  # digits


class PageKind(Enum):
    THREAD = auto()
    BOARD = auto()
    POST = auto()
    PROFILE = auto()
    ACTION = auto()
    UNKNOWN = auto()


class PageAddress(NamedTuple):
    first: str
    """The address of the first page of the same thread or board."""
    page: int | None = None
    offset: int | None = None
    """How many posts the earlier pages hold."""


@lru_cache(maxsize=8192)
def kind_of(url: str) -> PageKind:
    path = _split(url.partition("#")[0][:_LONGEST])[1]
    for kind in (PageKind.POST, PageKind.ACTION, PageKind.BOARD, PageKind.THREAD, PageKind.PROFILE):
        if says(kind.name.lower(), path):
            return kind
    return PageKind.UNKNOWN


@lru_cache(maxsize=8192)
def place_of(url: str) -> PageAddress:
    origin, path = _split(url.partition("#")[0])
    path, page = _without("page", path)
    if numbered := pattern("page_always").search(path):
        first = re.sub(r"\d+", "1", numbered[0])
        path = path[: numbered.start()] + first + path[numbered.end() :]
        page = int(numbered[1][:_LARGEST_NUMBER])
    path, offset = _without("offset", path)
    path, _, query = path.partition("?")
    parameters = [p for p in re.split("[&;]", query) if p and not _is_passing(p)]
    if naming := [found[0] for p in parameters if (found := pattern("identity").match(p))]:
        parameters = [*filter(pattern("routing").fullmatch, parameters), naming[0]]
    first = origin + path + ("?" + "&".join(parameters) if parameters else "")
    return PageAddress(_FIRST_OF_SMF.sub(r"\g<0>.0", first), page, offset)


def thread_key(url: str) -> str:
    """A key that is equal for all the spellings of one thread's address."""
    return re.sub(r"^https?://(?:www\.)?|/+$", "", place_of(url).first)


def is_first_page(url: str) -> bool:
    place = place_of(url)
    return (place.page or 1) == 1 and not place.offset


def _is_passing(parameter: str) -> bool:
    return is_tracking(parameter) or pattern("display").fullmatch(parameter) is not None


def _split(url: str) -> tuple[str, str]:
    origin = _ORIGIN.match(url)
    return (origin[0], url[origin.end() :]) if origin else ("", url)


def _without(counter: str, path: str) -> tuple[str, int | None]:
    found = pattern(counter).search(path)
    if not found or len(found[1]) > _LARGEST_NUMBER:
        return path, None
    before, after = path[: found.start()], path[found.end() :]
    if found[0][0] == "?":
        after = f"?{after[1:]}"
    elif found[0].startswith("/page-") and not after:  # XenForo's threads end with a slash
        after = "/"
    return before + after, int(found[1])
