"""Guessing a property's type from the texts of its column."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gleanery.language.units import find_unit
from gleanery.ontology import Property
from gleanery.values import Context
from gleanery.values.recognisers import recognise

# In order of preference, each with its least mean score and the share of a text that it must read.
_TYPES = (
    ("email", 0.8, 0.7),
    ("money", 0.7, 0.5),
    ("date", 0.6, 0.6),
    ("phone", 0.7, 0.7),
    ("image", 0.95, 0.8),
    ("url", 0.7, 0.8),
    ("integer", 0.1, 0.95),
    ("number", 0.1, 0.95),
    ("boolean", 0.5, 0.95),
    ("address", 0.7, 0.7),
    ("place", 0.75, 0.9),
    ("person", 0.75, 0.9),
)
_LONGEST_NUMBER = 7  # more digits make a code, whose leading zeros and exact form matter
_LONG_TEXT = 200


def guess_keys(texts: Sequence[str], context: Context) -> dict[str, Any]:
    """The keys of a property that would read these texts."""
    texts = [" ".join(text.split()) for text in texts]
    if unit := _unit(texts):
        if _fit(Property("", "quantity", unit=unit), texts, context, 0.5) >= 0.5:
            return {"type": "quantity", "unit": unit}
    minutes = Property("", "duration", unit="min")
    if not all(map(str.isdigit, texts)) and _fit(minutes, texts, context, 0.6) >= 0.7:
        return {"type": "duration", "unit": "min"}
    is_code = any(
        t.isdigit() and (len(t) > _LONGEST_NUMBER or (t[0] == "0" and len(t) > 1)) for t in texts
    )
    for name, least, share in () if is_code else _TYPES:
        if _fit(Property("", name), texts, context, share) >= least:
            return {"type": name}
    return {"type": "longtext"} if sum(map(len, texts)) > _LONG_TEXT * len(texts) else {}


def _fit(prop: Property, texts: Sequence[str], context: Context, share: float) -> float:
    """The mean score of the readings that take up enough of their text; 0 unless most do."""
    scores = []
    for text in texts:
        readings = recognise(prop, text, context)
        whole = [r.score for r in readings if r.end - r.start >= share * len(text.strip(" ."))]
        scores.append(max(whole, default=0.0))
    return sum(scores) / len(scores) if sum(map(bool, scores)) >= 0.8 * len(scores) else 0.0


def _unit(texts: Sequence[str]) -> str | None:
    """The unit that most of the texts end in, if each is one number and its unit."""
    ends = (text.lstrip("0123456789۰۱۲۳۴۵۶۷۸۹.,٫٬ ") for text in texts if text[:1].isdigit())
    units = Counter(
        unit.symbol for end in ends if end and (unit := find_unit(end)) and unit.dimension != "time"
    )
    return units.most_common(1)[0][0] if 2 * units.total() > len(texts) else None
