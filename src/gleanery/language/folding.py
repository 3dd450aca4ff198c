"""Making the spellings of one word equal, for matching and search. Output is never folded."""

import re
import unicodedata

INVISIBLE = (
    "\u00ad\u061c\u0640\u200b\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
"""Soft hyphens, direction marks and the like, which change nothing that a reader sees."""
# Arabic short vowels and the Russian stress mark are optional in writing; the dot above is what
# lower-casing the Turkish İ leaves behind.
_OPTIONAL_MARKS = "\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0654\u0301\u0307"
_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)
_LETTERS = str.maketrans("ёيىكۀةأإı\u200c", "еییکههااi ")
_FOLDS = {**_DIGITS, **_LETTERS, **dict.fromkeys(map(ord, INVISIBLE + _OPTIONAL_MARKS))}
# The zeros of the Indic scripts, Thai, Lao, Tibetan, Burmese and Khmer.
_OTHER_ZEROS = (
    "\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66\u0ce6\u0d66\u0e50\u0ed0\u0f20\u1040\u17e0"
)
_FOLDS_IN_PLACE = {
    **_DIGITS,
    **{ord(zero) + digit: ord("0") + digit for zero in _OTHER_ZEROS for digit in range(10)},
    **_LETTERS,
    **str.maketrans("\u00a0\u2007\u2009\u200a\u202f", " " * 5),
    **str.maketrans("０１２３４５６７８９＄￥，．：", "0123456789$¥,.:"),
    **str.maketrans("’‘′”“″−‐‑٬،٫⁄", "'''\"\"\"---,,./"),
}
_FOLDABLE = re.compile(f"[{''.join(map(chr, _FOLDS))}]")
_FOLDABLE_IN_PLACE = re.compile(f"[{''.join(map(chr, _FOLDS_IN_PLACE))}]")
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """The text in lower case, with one form of each letter and digit, and no invisible marks."""
    if text.isascii():
        return text.lower()
    lowered = unicodedata.normalize("NFKC", text).casefold()
    return lowered.translate(_FOLDS) if _FOLDABLE.search(lowered) else lowered


def fold_in_place(text: str) -> str:
    """The text in lower case, with one form of each letter, digit, space, quote and minus sign.

    Every character keeps its position, so a span found in the result holds in the text.
    """
    if text.isascii():
        return text.lower()
    lowered = text.replace("İ", "i").lower()
    return lowered.translate(_FOLDS_IN_PLACE) if _FOLDABLE_IN_PLACE.search(lowered) else lowered


def fold_digits(text: str) -> str:
    """The text with Persian and Arabic digits as ASCII ones, each in its position."""
    return text if text.isascii() else text.translate(_DIGITS)


def words(text: str) -> list[str]:
    """The folded runs of letters and digits."""
    return _WORD.findall(fold(text))


def phrase(text: str) -> str:
    """The folded words with single spaces between: the form in which names are looked up."""
    return " ".join(words(text))


def squeeze(text: str) -> str:
    """The text with white space as a browser shows it: single spaces, and none at the ends."""
    return " ".join(text.split())
