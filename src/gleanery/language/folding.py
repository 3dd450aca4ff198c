"""Making the spellings of one word equal, for matching and search. Output is never folded."""

import re
import unicodedata

_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)
_INVISIBLE = "\u00ad\u200b\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff\u0640"
_FOLDS = {
    **_DIGITS,
    **str.maketrans("ёيىكۀة\u200c", "еییکهه "),
    **dict.fromkeys(map(ord, _INVISIBLE)),
}
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower case, one form of each letter and digit, and no invisible marks."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_FOLDS)


def fold_digits(text: str) -> str:
    """Persian and Arabic digits as ASCII ones. Every character keeps its position."""
    return text if text.isascii() else text.translate(_DIGITS)


def words(text: str) -> list[str]:
    """The folded runs of letters and digits."""
    return _WORD.findall(fold(text))


def squeeze(text: str) -> str:
    """White space as a browser shows it: single spaces, none at the ends."""
    return " ".join(text.split())
