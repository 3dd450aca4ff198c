"""What the lists say: well-known names, and the cue words of each language."""

from functools import cache, lru_cache
from typing import NamedTuple

from gleanery.language.folding import phrase
from gleanery.language.lexicons import Place, find_places
from gleanery.language.tables import row, table
from gleanery.prose.text import Kind

LARGE_TOWN = 150_000  # people; a smaller one's name is as often a person's or a firm's


class KnownName(NamedTuple):
    kind: Kind
    name: str
    """The one of its spellings that is output."""


@lru_cache(maxsize=50_000)
def known_name(name: str) -> KnownName | None:
    return well_known().get(phrase(name))


@lru_cache(maxsize=50_000)
def likeliest_place(name: str) -> Place | None:
    return next(iter(find_places(name)), None)


def is_notable(place: Place) -> bool:
    return place.kind != "city" or place.population >= LARGE_TOWN


@cache
def well_known() -> dict[str, KnownName]:
    """The well-known names, by their folded spellings.

    A company keeps the script that it is written in.
    """
    names = {}
    for key, others in table("companies").items():
        for spelling in (key, *others):
            names[phrase(spelling)] = KnownName(
                "organization", key if spelling.isascii() else spelling
            )
    kinds: tuple[Kind, ...] = ("organization", "place")
    for kind in kinds:
        for entry in table("known_names")[kind]:
            spellings = entry.split("/")
            names.update(dict.fromkeys(map(phrase, spellings), KnownName(kind, spellings[0])))
    return names


@cache
def cues(language: str, *keys: str) -> frozenset[str]:
    """The words of some rows of `cues_LANGUAGE.txt`; `positions` and name_words' rows count too."""
    own = table(f"cues_{language}")
    rows = (
        row(f"cues_{language}", key)
        if key in own
        else row("positions", language)
        if key == "positions"
        else row("name_words", key)
        for key in keys
    )
    return frozenset().union(*rows)


def heads() -> frozenset[str]:
    """The English words that a name of any sort can be built on: `Bank`, `River`, `War`."""
    bodies = ("organization heads", "organization words")
    return cues("en", *bodies, "place heads", "place words", "other heads")


def is_place(name: str) -> bool:
    """Whether it is the name of a well-known place."""
    if known := known_name(name):
        return known.kind == "place"
    place = likeliest_place(name)
    return place is not None and is_notable(place)


def without_legal_form(name: str) -> str:
    """The name without `& Co., Ltd.` and the like, so that a firm has one name on every page."""
    rest, _, last = name.rpartition(" ")
    if rest and last.lower().replace(".", "") in cues("en", "legal forms"):
        return without_legal_form(rest.rstrip(",& "))
    return name
