"""Splitting an inline list into its items."""

import re
from collections.abc import Iterator, Sequence

from gleanery.language.folding import phrase
from gleanery.language.lexicons import word_class

Span = tuple[int, int]

_ANDS = ("and", "и", "و", "und")
_SIGN = re.compile(
    rf"""(?P<open>[(\[«]) | (?P<close>[)\]»])
      | (?P<address>\b(?:https?://|www\.)[^\s,;|]+)
      | (?P<strong>[;؛|•·\n])
      | (?P<comma>(?<!\d)[,،、]|[,،、](?!\d))
      | (?P<slash>(?<=\s)/(?=\s)|(?<=[^\W\d]{{2}})\s?/\s?(?=[^\W\d]{{2}})
          |(?<=[SML])/(?=[SMLX]))  # one letter is a size in S/M/L, but no item in N/A
      | (?P<word>(?<=[\s,])(?:{"|".join(_ANDS)})(?=\s))
      | (?P<ampersand>(?<=\s)&(?=\s))""",
    re.VERBOSE,
)
# What follows a comma within one name: "Smith, Jr.", "Acme, Inc.", "Tolkien, J. R. R."
_SUFFIX = re.compile(
    r"""\s*(?:(?i:jr|sr|inc|ltd|llc|llp|plc|corp|co|gmbh|esq|ph\.?\s?d|мл|ст)\.?
            |II|III|IV|MD|ООО|ОАО|ЗАО|ПАО|АО|(?:[A-ZА-Я]\.\s?){1,3})
        \s*(?:$|[,;|/(&]|(?:and|и)\s)""",
    re.VERBOSE,
)
_TRAILER = re.compile(r"(?i)(?:etc|et al|others|more|see more|др|т\.\s?д|другие|غیره)?[\s.…»]*")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{5})\.$")  # a shorter word may be an abbreviation
_TIGHT_NUMBERS = {
    "integer": re.compile(r"(?!\d{1,3}(?:,\d{3})+$)\d+(?:[,/]\d+)+"),
    "number": re.compile(r"(?!\d{1,3}(?:,\d{3})+(?:\.\d+)?$)[\d.]+(?:[,/][\d.]+){2,}"),
}
_SURNAME_FIRST = re.compile(r"[\w'’-]+, [\w'’-]+(?: \w\.)*\s*")

_SEPARATORS = {
    "longtext": (),
    "address": ("strong",),
    "organization": ("strong", "comma", "slash", "word"),
    "person": ("strong", "comma", "slash", "word", "ampersand"),
}
_USUAL = ("strong", "comma", "slash", "word")


def has_separator(text: str) -> bool:
    if text.replace(" ", "").isalnum():
        return any(f" {word} " in text for word in _ANDS)
    return _SIGN.search(text) is not None


def split_list(text: str, type_: str, known: Sequence[Span] = ()) -> list[Span]:
    """Where the items are. Nothing is split inside brackets, or inside a `known` name."""
    kinds = _SEPARATORS.get(type_, _USUAL)
    inside = {at for start, end in known for at in range(start, end)}
    signs = [
        sign
        for sign in _outside_brackets(text)
        if sign.start() not in inside
        and (sign.lastgroup in kinds or _joins_known(sign, inside))
        and not (sign.lastgroup == "comma" and _SUFFIX.match(text, sign.end()))
    ]
    if type_ == "person" and _SURNAME_FIRST.fullmatch(text):
        return [(0, len(text))]
    if type_ in ("person", "place") and any(sign.lastgroup == "strong" for sign in signs):
        signs = [sign for sign in signs if sign.lastgroup != "comma"]  # "Roe, Jane; Doe, John"
    if type_ == "place":
        signs = _without_regions(text, signs)
    starts = [0, *(sign.end() for sign in signs)]
    ends = [*(sign.start() for sign in signs), len(text)]
    items = [trimmed(text, start, end) for start, end in zip(starts, ends, strict=True)]
    if len(items) > 1 and _TRAILER.fullmatch(text, *items[-1]):
        items.pop()
    elif len(items) > 1 and _FULL_STOP.search(text, *items[-1]):
        items[-1] = items[-1][0], items[-1][1] - 1
    return [(start, end) for start, end in items if start < end]


def split_numbers(text: str, type_: str) -> list[Span]:
    """The items of `38,40,42`, which cannot be one number of this type; else the whole text."""
    if type_ in _TIGHT_NUMBERS and _TIGHT_NUMBERS[type_].fullmatch(text):
        return [item.span() for item in re.finditer("[^,/]+", text)]
    return [(0, len(text))]


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without white space at its ends."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def _without_regions(text: str, signs: list[re.Match[str]]) -> list[re.Match[str]]:
    """The separators of a list, without the commas in `Paris, France` and `Austin, TX`."""
    countries = word_class("country") or {}
    starts = [0, *(sign.end() for sign in signs)]
    ends = [*(sign.start() for sign in signs), len(text)]
    items = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    wide = [(len(item) <= 3 and item.isupper()) or phrase(item) in countries for item in items]
    return [
        sign
        for at, sign in enumerate(signs)
        if sign.lastgroup != "comma" or wide[at] or not wide[at + 1]
    ]


def _joins_known(sign: re.Match[str], inside: set[int]) -> bool:
    """Whether an `&` stands between two known names.

    `Action & Adventure` is two genres if both are known; `Bar & Grill` is one cuisine.
    """
    return sign.lastgroup == "ampersand" and {sign.start() - 2, sign.end() + 1} <= inside


def _outside_brackets(text: str) -> Iterator[re.Match[str]]:
    depth = 0
    for sign in _SIGN.finditer(text):
        if sign.lastgroup in ("open", "close"):
            depth = max(0, depth + (1 if sign.lastgroup == "open" else -1))
        elif not depth:
            yield sign
