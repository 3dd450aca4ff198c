"""Cutting a name out of the words and punctuation that pages put around it."""

import re
from functools import cache

from gleanery.language.folding import INVISIBLE, fold_in_place, squeeze
from gleanery.language.labels import label_words
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import row
from gleanery.values.reading import Reading

LONGEST_NAME = 200
"""A longer text is prose, and is not searched for the looks of a name."""

_STRAY = f" \t\r\n\u00a0,،;:|·•*-–—/\\>›<~{INVISIBLE}"
_LABEL = re.compile(r"((?:[^\W\d]+ ){0,2}[^\W\d]+)(?:\(s\))? ?: ?(?=\S)")
# The full stop of `Inc.`, `Jr.` and `S.A.` is part of the name.
_SENTENCE_STOP = re.compile(r"(?<=[^\W\d]{5})\.$|(?<=[\d)])\.$")


def without_lead_in(text: str) -> tuple[int, int]:
    """The span of a text past `by`, a label with its colon, and stray punctuation."""
    start, end = without_punctuation(text, 0, len(text))
    opening = fold_in_place(text[start : start + 40])
    if " " not in opening and ":" not in opening:
        return start, end
    label = _LABEL.match(opening) if ":" in opening else None
    if label and not label_words().isdisjoint(label[1].split()):
        return without_punctuation(text, start + label.end(), end)
    lead = _lead_ins().after(opening, 0)
    if lead and opening[lead[2] : lead[2] + 1] in (" ", ":") and start + lead[2] + 1 < end:
        is_sure = lead[0] or text[start].islower()
        return without_punctuation(text, start + lead[2] * is_sure, end)
    return start, end


def without_punctuation(text: str, start: int, end: int) -> tuple[int, int]:
    if start < end and text[start].isalnum() and text[end - 1].isalnum():
        return start, end
    stray = _STRAY if "«" in text else f"{_STRAY}»"
    written = text[start:end].lstrip(stray)
    start = end - len(written)
    written = written.rstrip(stray)
    if written.endswith(".") and _SENTENCE_STOP.search(written, max(0, len(written) - 1)):
        written = written[:-1]
    if written[:1] == "(" and written.find(")") in (-1, len(written) - 1):
        return start + 1, start + max(1, len(written.removesuffix(")")))
    if written[-1:] == "(" or (written[-1:] == ")" and "(" not in written):
        written = written[:-1].rstrip(_STRAY)
    return start, start + len(written)


def name_at(text: str, start: int, end: int, score: float) -> list[Reading]:
    """The reading of a span; none if it has no letter."""
    value = squeeze(text[start:end])
    return [Reading(value, start, end, score)] if any(map(str.isalpha, value)) else []


@cache
def _lead_ins() -> PhraseIndex[bool]:
    sure = dict.fromkeys(row("name_words", "lead-ins"), True)
    return PhraseIndex(dict.fromkeys(row("name_words", "weak lead-ins"), False) | sure)
