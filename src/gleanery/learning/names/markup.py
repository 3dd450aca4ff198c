"""Reading the names that a site gives its elements."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from gleanery.language.folding import fold

_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")
_PLAIN_NAME = re.compile(r"-?[A-Za-z_][A-Za-z0-9_-]*")
_PIECE = re.compile(r"[A-Za-z0-9]+")
# Letters and digits shuffled together, a long number, capitals at random, or no vowel.
_RANDOM_PIECE = re.compile(
    r"\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]\w|^\d+[A-Za-z]{3}|\d{3}|[a-z][A-Z]{2,}[a-z]"
    r"|[A-Z][a-z]?[A-Z][a-z]?[A-Z][a-z]|^(?i:[b-df-hj-np-tv-xz\d]){6,}$"
)
_STYLING_PREFIX = re.compile(r"(css|sc|jsx|jss|svelte|emotion|astro|ng|tw)-")
_FOR_TESTS = re.compile(r"data-(?:test|qa|cy|e2e|auto(?:mation|test|id|-|$)|marker)[\w-]*$")
_MODULE_SUFFIX = re.compile(r"(.+?_\w+?__|.+?___)([\w-]{5,6})")


@dataclass(frozen=True)
class Knowledge:
    """The word lists of `markup.yaml`."""

    chrome: frozenset[str]
    aside: frozenset[str]
    others: frozenset[str]
    aside_headings: re.Pattern[str]
    adverts: frozenset[str]
    qualifiers: frozenset[str]
    states: frozenset[str]
    totals: frozenset[str]
    ornaments: frozenset[str]
    tips: frozenset[str]
    types: dict[str, list[str]]
    forms: dict[str, re.Pattern[str]]
    bridges: frozenset[str]
    wrapping: frozenset[str]
    parts: frozenset[str]
    site_types: frozenset[str]


@cache
def knowledge() -> Knowledge:
    text = files(__package__).joinpath("markup.yaml").read_text(encoding="utf-8")
    lists = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    headings = re.compile("|".join(rf"\b{fold(h)}\b" for h in lists.pop("aside_headings")))
    types = lists.pop("types")
    forms = {label: re.compile(form) for label, form in lists.pop("forms").items()}
    sets = {name: frozenset(members) for name, members in lists.items()}
    return Knowledge(aside_headings=headings, types=types, forms=forms, **sets)


@lru_cache(maxsize=50_000)
def name_words(name: str) -> tuple[str, ...]:
    """`ourPrice_value` gives our, price, value."""
    return tuple(map(fold, _NAME_WORD.findall(name.replace("№", "No "))))


@lru_cache(maxsize=5_000)
def is_for_tests(attribute: str) -> bool:
    """A site's own tests find elements by such attributes, so their values say much and last."""
    return _FOR_TESTS.match(attribute) is not None


@lru_cache(maxsize=50_000)
def lasting_part(name: str) -> str | None:
    """What is likely to outlast a release of the site: the whole name, its start, or nothing.

    Build tools end a name with a hash (`Price_root__x7Gk2`) or replace it with one (`css-1q2w3e`).
    """
    if not _PLAIN_NAME.fullmatch(name) or _STYLING_PREFIX.match(name):
        return None
    if (module := _MODULE_SUFFIX.fullmatch(name)) and not _is_word(module[2]):
        return module[1]
    for piece in _PIECE.finditer(name):
        if _RANDOM_PIECE.search(piece[0]) or (piece.start() and _is_short_hash(piece[0])):
            start = name[: piece.start()]
            return start if sum(map(str.isalpha, start)) >= 4 else None
    return name


def _is_word(piece: str) -> bool:
    return piece.isalpha() and piece.islower() and re.search("[aeiouy]", piece) is not None


def _is_short_hash(piece: str) -> bool:
    return (
        len(piece) >= 4 and re.search(r"\d[A-Za-z]|[a-z][A-Z]\d|^[A-Za-z]\d\d", piece) is not None
    )


@lru_cache(maxsize=50_000)
def is_state(name: str) -> bool:
    """Whether a class only says how the element is just now: `active`, `is-open`, `row-odd`."""
    parts, states = name_words(name), knowledge().states
    return not parts or parts[0] in states or parts[-1] in states
