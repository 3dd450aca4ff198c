"""Which currency a sign, a code or a word beside an amount names."""

from dataclasses import dataclass
from functools import cache

from gleanery.language.folding import fold_in_place
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import table

# Three countries of like size write `kr`, and two write `¥`, so there is no safe guess.
_NO_DEFAULT = ("SEK", "NOK", "JPY")


@dataclass(frozen=True, slots=True)
class Sign:
    codes: tuple[str, ...]
    """The currencies that it can mean, the likeliest first."""
    exactly: str | None = None
    """The only way to write it, for a sign that is also a word or a unit."""

    def currency(self, of_site: str | None) -> str | None:
        if of_site in self.codes:
            return of_site
        return None if len(self.codes) > 1 and self.codes[0] in _NO_DEFAULT else self.codes[0]


Found = tuple[Sign, int, int]


def sign_before(text: str, folded: str, position: int) -> Found | None:
    """The currency sign that ends at a position, with its span."""
    found = _signs().before(folded, position)
    return found if found and found[0].exactly in (None, text[found[1] : found[2]]) else None


def sign_after(text: str, folded: str, position: int) -> Found | None:
    """The currency sign that starts at a position, with its span."""
    found = _signs().after(folded, position)
    return found if found and found[0].exactly in (None, text[found[1] : found[2]]) else None


def sign_named(word: str) -> Sign | None:
    """The currency sign that a whole word is."""
    sign = _signs().meanings.get(fold_in_place(word))
    return sign if sign and sign.exactly in (None, word) else None


@cache
def _signs() -> PhraseIndex[Sign]:
    signs: dict[str, Sign] = {}
    for code, spellings in table("currencies").items():
        for spelling in spellings if code.lower() in spellings else (*spellings, code):
            folded = fold_in_place(spelling)
            earlier = signs[folded].codes if folded in signs else ()
            exactly = spelling if spelling != spelling.lower() and code not in earlier else None
            signs[folded] = Sign(tuple(dict.fromkeys((*earlier, code))), exactly)
    return PhraseIndex(signs)
