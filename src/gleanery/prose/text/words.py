"""Words as a reader counts them: `Coca-Cola`, `U.S.` and `دیجی‌کالا` are one each."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from gleanery.language.morphology import is_common
from gleanery.language.tables import row
from gleanery.language.tokens import Token

OPENING_QUOTES = frozenset("«\"“„‘'")
CLOSING_QUOTES = frozenset("»\"”“’'")
_JOINERS = frozenset("-‐‑&'’.")
_PERSIAN_SUFFIXES = frozenset(("ها", "های", "هایی", "تر", "ترین"))
_LONGEST_QUOTED = 10


class Word(NamedTuple):
    text: str
    key: str
    """Folded, with a space for a half-space."""
    start: int
    end: int

    @property
    def is_capitalised(self) -> bool:
        """Whether it has a capital anywhere: `Norda`, but also `eBay` and `3M`."""
        return self.text != self.text.lower()

    @property
    def is_initial(self) -> bool:
        return self.text[-1] == "." and self.text.isupper() and self.text[1] == "."

    @property
    def is_acronym(self) -> bool:
        return 1 < len(self.text) <= 8 and self.text.isupper() and not self.is_initial


def words_of(text: str, tokens: Sequence[Token]) -> list[Word]:
    """The words and the symbols between them."""
    words = []
    at, count = 0, len(tokens)
    while at < count:
        first, last = tokens[at], at
        if first.kind != "symbol":
            while last + 1 < count and (step := _continuation(text, tokens, last)):
                last += step
        if last == at:
            words.append(Word(first.text, first.folded, first.start, first.end))
        else:
            joint = " " if "\u0620" <= first.text[0] <= "\u06d3" else ""
            key = joint.join(token.folded for token in tokens[at : last + 1]).replace("’", "'")
            words.append(
                Word(text[first.start : tokens[last].end], key, first.start, tokens[last].end)
            )
        at = last + 1
    return [word for word in words if word.key.strip()]  # a lone tatweel folds to nothing


def _continuation(text: str, tokens: Sequence[Token], at: int) -> int:
    """How many further tokens belong to the word that this one is in."""
    token, following = tokens[at], tokens[at + 1]
    if token.end != following.start:
        return text[token.end] == "\u200c" or following.folded in _PERSIAN_SUFFIXES
    if following.kind != "symbol":  # but initials are often set close: `А.С.Пушкин`
        return token.text != "." or len(following.text) == 1
    if following.text not in _JOINERS or token.kind == "symbol":
        return 0
    after = tokens[at + 2] if at + 2 < len(tokens) else None
    is_bound = after is not None and after.start == following.end and after.kind != "symbol"
    if following.text == ".":
        if len(token.text) == 1 and token.text.isupper():
            return 1
        if after and is_bound:
            return 2 * (after.text.islower() and after.text.isascii())  # Booking.com
        return token.text.istitle() and after is not None and _is_abbreviation(token.folded)
    if not after or not is_bound or after.folded in ("s", "ll"):
        return 0
    return 0 if _is_qualified_name(token, after) else 2


def _is_abbreviation(folded: str) -> bool:
    return folded in row("abbreviations", "before a name") or folded in row(
        "abbreviations", "anywhere"
    )


def _is_qualified_name(before: Token, after: Token) -> bool:
    """Whether a hyphen joins a name to an ordinary word.

    `London-based`, `anti-Soviet` and `Ex-Norda` are two words, `Ki-moon` and `al-Assad` one.
    """
    if before.folded == "ex" and after.text[0].isupper():
        return True
    if not (before.text + after.text).isascii() or before.text.islower() == after.text.islower():
        return False
    plain = before if before.text.islower() else after
    return len(plain.text) > 2 and plain.folded != "moon" and is_common(plain.folded)


def key_at(words: Sequence[Word], at: int) -> str:
    return words[at].key if 0 <= at < len(words) else ""


def phrase_end(keys: Sequence[str], at: int, phrases: Container[str], most: int = 4) -> int:
    """The end of the longest of the phrases that starts here; `at` itself if none does."""
    for end in range(min(len(keys), at + most), at, -1):
        if " ".join(keys[at:end]) in phrases:
            return end
    return at


def quote_end(words: Sequence[Word], at: int) -> int:
    """The word after a quotation that opens here and is short enough to be a name; else 0."""
    if key_at(words, at) not in OPENING_QUOTES or key_at(words, at + 1) == "":
        return 0
    if words[at].text != "«" and words[at].end != words[at + 1].start:
        return 0
    ends = range(at + 2, min(len(words), at + _LONGEST_QUOTED + 2))
    return next((end + 1 for end in ends if words[end].text in CLOSING_QUOTES), 0)
