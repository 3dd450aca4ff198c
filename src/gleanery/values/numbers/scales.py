"""The scale that a label gives its figures: `Revenue (US$ millions)`, `Население, тыс.`."""

import re
from functools import cache, lru_cache

from gleanery.language.folding import fold
from gleanery.language.tables import table

_TOKEN = re.compile(r"[$€£¥₽]|['’]000|000s|[^\W\d_]+")
_PER = frozenset(("per", "pro", "par", "por", "je", "на", "در", "هر"))
_SIGNS = frozenset("$€£¥₽")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FRACTIONS = {"micros": 1e-6} | dict.fromkeys(
    ("cent", "cents", "centavos", "centimes", "pence", "pennies", "kopecks", "paise"), 0.01
)


@lru_cache(maxsize=5_000)
def scale_in(label: str) -> int | None:
    """The factor that a label gives its figures, which is 1000 or more; else None.

    A rate per thousand has no scale, and `m` is one only after `$`.
    """
    tokens = _TOKEN.findall(fold(label))
    for before, token in zip(["", *tokens], tokens, strict=False):
        scale = 1000 if "000" in token else _scales().get(token)
        if scale and before not in _PER and (len(token) > 1 or before in _SIGNS):
            return scale if before or tokens[1:] else None
    return None


def fraction_in(name: str) -> float | None:
    """The part of a currency that a name in data counts in: 0.01 for `price_cents`; else None."""
    tokens = _TOKEN.findall(fold(_HUMP.sub(" ", name)))
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token in _FRACTIONS and before not in _PER:
            return _FRACTIONS[token]
    return None


@cache
def _scales() -> dict[str, int]:
    rows = ((key, words) for key, words in table("numbers").items() if key.startswith("x1000"))
    scales = {fold(word).rstrip("."): int(key[1:]) for key, words in rows for word in words}
    plurals = {f"{word}s": scale for word, scale in scales.items() if len(word) > 4}
    # As words of a label, these are a credit, a lake and a mill.
    return {w: scale for w, scale in (scales | plurals).items() if w not in ("cr", "lac", "mill")}
