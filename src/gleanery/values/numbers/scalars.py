"""The types `number`, `integer` and `boolean`."""

import re
from dataclasses import replace
from functools import cache

from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import keys_by_entry, row
from gleanery.ontology.model import Property
from gleanery.values.numbers.amounts import (
    LETTER,
    Amount,
    find_amounts,
    is_bracketed,
    is_range,
    negative_from,
    plain,
)
from gleanery.values.numbers.money import read_money
from gleanery.values.numbers.stars import with_stars
from gleanery.values.reading import Context, Reading

# A number is a piece of something else: a code, a date, a time, a version or a price.
_PIECE_BEFORE = re.compile(rf"(?:{LETTER}-?|\d[:./]|[$€£])$")
_PIECE_AFTER = re.compile(r"[:.]\d|[/-]\d+[/-]\d| ?[$€£₽]")
_YEARS = frozenset(map(str, range(1000, 2100)))
_YEAR_AND_MONTH = re.compile(r"(?:19|20)\d\d\.[01]?\d(?!\d)")
_MODERN = 1800
# A number with its label and its noun takes about this many characters: `Makes about 12 muffins`.
_SHORT = 28


def read_numbers(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Numbers, or for `integer` only whole ones. Of `4-6` or `4 of 5`, the first scores more."""
    whole = prop.type == "integer"
    if prop.is_price and (prices := read_money(prop, text, folded, context)):
        amounts = [replace(price, value=price.value["amount"]) for price in prices]
        return [amount for amount in amounts if not whole or isinstance(amount.value, int)]
    conventions = context.conventions
    if whole and conventions.decimal:
        conventions = replace(conventions, decimal=None)  # `1,299` posts, whatever prices look like
    readings: list[Reading] = []
    previous = None
    letters = "M" in text or "B" in text or "bn" in folded  # `5M` is millions, `5m` metres
    for amount in find_amounts(text, folded, conventions, whole=whole, letters=letters):
        value, start = plain(amount.value), amount.start
        score = _score(amount, folded)
        if readings and readings[-1].score > 0.1 and folded.startswith("%)", amount.end):
            score = 0.05  # `432 kcal (22%)`
        if prop.is_year:
            if _YEAR_AND_MONTH.match(folded, start):
                amount.end = start + 4
                value = int(folded[start : amount.end])
            is_year = folded[start : amount.end] in _YEARS
            score = max(score, 0.7 if value >= _MODERN else 0.6) if is_year else score / 4
        if previous and (
            is_range(folded, previous.end, start) or _is_out_of(folded[previous.end : start])
        ):
            score *= 0.6
        elif readings and folded[readings[-1].end : start].strip() in row("ranges", "scale first"):
            score = max(score, readings[-1].score)
            readings[-1].score = 0.6 * score
        if (minus := negative_from(amount, text, folded)) is not None:
            value, start = -value, minus
        elif conventions.negative and is_bracketed(folded):
            value, start, amount.end, score = -value, 0, len(folded), 0.9
        if not whole:
            readings.append(Reading(value, start, amount.end, score, amount.warning))
        elif isinstance(value, int):
            readings.append(Reading(value, start, amount.end, score))
        previous = amount
    return with_stars(prop, readings, folded) if not folded.isascii() else readings


def _is_out_of(between: str) -> bool:
    """Whether the words between two numbers make a score of them: `4/5`, `4 stars out of 5`."""
    words, joins = between.split(), row("ranges", "out of")
    return words == ["/"] or " ".join(words) in joins or " ".join(words[1:]) in joins


def _score(amount: Amount, folded: str) -> float:
    rest = len(folded) - (amount.end - amount.start)
    if folded[amount.start].isalpha():
        return 0.3 if len(folded) <= _SHORT else 0.05
    if rest == 0:
        return 0.9
    if _PIECE_AFTER.match(folded, amount.end) or _PIECE_BEFORE.search(
        folded, max(0, amount.start - 2), amount.start
    ):
        return 0.1
    return 0.9 if rest <= 2 else 0.6 if len(folded) <= _SHORT else 0.2


def read_booleans(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """A yes or a no that is the whole text, or opens it: `Yes, 5 GHz`."""
    found = _answers().after(folded, 0)
    if not found:
        return []
    answer, start, end = found
    is_whole = not folded[end:].strip(" .!\ufe0f")
    if end - start == 1 and folded[start].isascii():
        return [Reading(answer, start, end, 0.3)] if is_whole else []
    if is_whole or folded[end] in ",;(":
        return [Reading(answer, start, end, 1.0 if is_whole else 0.8)]
    return [Reading(answer, start, end, 0.3)] if folded[start:end] not in ("on", "off") else []


@cache
def _answers() -> PhraseIndex[bool]:
    return PhraseIndex({word: key == "yes" for word, key in keys_by_entry("booleans").items()})
