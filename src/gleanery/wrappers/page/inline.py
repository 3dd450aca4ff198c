"""Labels and values that share one text node: `Height: 6-5 | Weight: 205 lbs`."""

import re
from collections.abc import Sequence

from gleanery.language.folding import fold

SEPARATORS = " \xa0:：–—·•|*#="
COLONS = (":", "：")
MAX_LABEL_WORDS = 6

_CONTENT = re.compile(r"[^\W_]|[$€£¥₽₹✓✔✗✘]")
_COLON = re.compile(r"(?<!\d)[:：](?!//)|[:：](?![\d/])")  # not that of a time or a link
_NEXT_LABEL = re.compile(r"(.*\S)\s*(?:[|;•·]|[,.،/]\s|\s[-–—]\s)\s*([^\W\d][^|;•·,،]{0,30})")
_BARE_NEXT_LABEL = re.compile(
    r"(.*\d\S*(?: [a-zа-я.]{1,4})?) ([^\W\da-zа-я][^\W\d]+(?: [^\W\d]+)?)"
)
BARS = re.compile(r"\s*[|·•]\s*")
_DASH = re.compile(r"\s—\s|(?<!\d)\s[–-]\s|\s[–-]\s(?!\W?\d)")  # not that of a range
_DASHES = ("- ", "– ", "— ", "= ")
_LONGEST = 600  # a longer text is prose, whatever colons it has


def has_content(text: str) -> bool:
    return text[-1:].isalnum() or _CONTENT.search(text) is not None


def parts_of(line: str) -> list[str]:
    """The three parts of `2011 | PG-13 | Comedy`. Dashes divide only a line without bars."""
    return [part for part in (BARS if BARS.search(line) else _DASH).split(line) if part]


def paired(label: str, value: str) -> list[tuple[str, str]]:
    """Each label with its value, where `Height / Weight` has `6-7 / 220`; else nothing."""
    labels, values = label.split("/"), value.split(" / " if " / " in value else "/")
    if len(labels) < 2 or len(labels) != len(values):
        return []
    return [(name.strip(), part.strip()) for name, part in zip(labels, values, strict=True)]


def after_dash(text: str) -> str:
    """The value in what follows a label with no colon: `Colour – grey`."""
    return text[2:].lstrip() if text.startswith(_DASHES) else text


def is_note(text: str) -> bool:
    """Whether it is all in brackets, like `(kg)`, `(2021):` or a footnote's `[2]`."""
    text = text.strip(SEPARATORS + "\n\t")
    return len(text) > 2 and text[0] in "([" and text[-1] in ")]"


def is_short(text: str) -> bool:
    return len(text) <= 50 and text.count(" ") < MAX_LABEL_WORDS and has_content(text)


def label_key(text: str) -> str:
    """Equal for `Author:`, `AUTHORS` and `Author(s)`."""
    return fold(" ".join(text.split())).strip(SEPARATORS).removesuffix("(s)").removesuffix("s")


def inline_pairs(text: str) -> list[tuple[str, str]]:
    """Each label with its value. A colon inside a value, as in a book's title, starts nothing."""
    label, *parts = _COLON.split(text, maxsplit=12 if len(text) < _LONGEST else 1)
    if (
        not parts
        or len(label) > 50
        or label.count(" ") >= MAX_LABEL_WORDS
        or not has_content(label)
    ):
        return []
    pairs, value = [], parts[0]
    for part in parts[1:]:
        if split := _NEXT_LABEL.fullmatch(value) or _BARE_NEXT_LABEL.fullmatch(value):
            pairs.append((label, split[1]))
            label, value = split[2], part
        else:
            value = f"{value}:{part}"
    pairs.append((label, value))
    return [(name.strip(SEPARATORS), value.strip()) for name, value in pairs if has_content(value)]


def shared_start(texts: Sequence[str]) -> str:
    first, last = min(texts), max(texts)
    pairs = enumerate(zip(first, last, strict=False))
    return first[: next((at for at, (a, b) in pairs if a != b), len(first))]
