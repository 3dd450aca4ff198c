"""The type `quantity`: an amount and its unit, converted to the property's unit."""

import re
from dataclasses import dataclass, replace
from functools import cache

from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import row
from gleanery.language.units import Unit, find_unit, spellings
from gleanery.ontology.model import Property
from gleanery.values.numbers.amounts import (
    LETTER,
    Amount,
    find_amounts,
    is_bracketed,
    is_range,
    negative_from,
    part_after,
    plain,
)
from gleanery.values.numbers.currencies import sign_after, sign_before
from gleanery.values.reading import Context, Reading

_TIMES = re.compile(r" ?[x×х*] ?")
_WORD_NEXT = re.compile(r" [^\W\d_]{2}")
_MODEL_NUMBER = re.compile(r"\d\d? (128|256|512)(?![\d.,])")  # `Phone 12 128 GB` has no 12,128
_LOOKALIKE = re.compile(r"\d*1st|\d{3}0s|20[0-3]\dг")  # an ordinal, a decade, a year
_PIECE_BEFORE = re.compile(rf"(?:(?![xх]){LETTER}|[a-ln-z]x|\d[:./])$")
_FIGURE_BEFORE = re.compile(r"\d[:./·e]")
_PIECE_AFTER = re.compile(r" ?[^\W\d_]|[:./]\d|-\d+-\d")
_COMPOUND = ("mass", "length", "time")
_IMPERIAL = ("oz", "lb", "st", "in", "ft", "yd", "mi")
# The unit that a bare number takes after a larger one: `6'7`, `1m85`, `1h30`.
_NEXT_SMALLER = {"ft": ("in", 12), "m": ("cm", 100), "h": ("min", 60), "st": ("lb", 14)}
# A bare number is a quantity only with little else around it: `Net weight: 9.4`.
_LONGEST_WITH_BARE = 30


@dataclass(slots=True)
class _Measure:
    amount: Amount
    unit: Unit | None = None
    score: float = 1.0


def read_quantities(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Amounts in any unit of the property's dimension; with no `unit`, in any unit, as written."""
    readings = measure(text, folded, find_unit(prop.unit) if prop.unit else None, context)
    if context.conventions.negative and is_bracketed(folded):
        return [replace(found, value=-found.value, start=0, end=len(folded)) for found in readings]
    return readings


def measure(text: str, folded: str, target: Unit | None, context: Context) -> list[Reading]:
    """The amounts that can be converted to `target`; failing those, bare numbers."""
    amounts = find_amounts(text, folded, context.conventions, letters=False)
    if not amounts:
        return []
    measures: list[_Measure] = []
    for amount in amounts:
        is_taken = measures and amount.start < measures[-1].amount.end
        if not is_taken and (found := _with_unit(amount, text, folded, target)):
            measures.append(found)
    if len(measures) > 1:
        measures = _join_parts(measures, folded)
        _share_units(measures, folded)
    readings = [_converted(m, m.unit, target, text, folded) for m in measures if m.unit]
    if readings or len(text) > _LONGEST_WITH_BARE:
        return _prefer_unconverted(readings, measures, target)
    bare = [m for m in measures[:1] if _stands_alone(m.amount, text, folded)]
    return [_assumed(m, target, context.conventions.unit, text, folded) for m in bare]


def _with_unit(amount: Amount, text: str, folded: str, target: Unit | None) -> _Measure | None:
    """The amount with the unit after it, if any; None if that measures something else."""
    hyphen = folded[amount.end : amount.end + 1] in ("-", "+")  # `3.5-liter`, `30+ min`
    found = units().after(folded, amount.end + hyphen)
    if not found:
        return _Measure(amount)
    meanings, start, end = found
    unit = meanings.get(target.dimension) if target else next(iter(meanings.values()))
    if unit is None:
        return None
    if unit.dimension == "data" and (model := _MODEL_NUMBER.match(folded, amount.start)):
        amount.value, amount.start = int(model[1]), model.start(1)
    score = _unit_score(amount, unit, text[start:end], folded, end)
    if amount.start > 1 and _FIGURE_BEFORE.fullmatch(folded, amount.start - 2, amount.start):
        amount.warning = f"{text[amount.start : end]!r} is only the end of a longer figure"
    if (again := units().after(folded, end)) and again[0].get(unit.dimension) is unit:
        end = again[2]  # written out for screen readers, then short: `1 hour hr`
    part, stop = part_after(folded, end)  # `6 hours and a half`, but not `and a half mile`
    if part and not units().after(folded, stop):
        amount.value, end = amount.value + part, stop
    amount.end = end
    return _Measure(amount, unit, score)


def _unit_score(amount: Amount, unit: Unit, written: str, folded: str, end: int) -> float:
    """How surely a spelling after an amount is that unit. A short one is often something else."""
    if amount.start and _PIECE_BEFORE.search(folded, max(0, amount.start - 2), amount.start):
        return 0.2  # `A52s`
    if len(written) > 2:
        return 1.0
    if _LOOKALIKE.fullmatch(folded, amount.start, end):
        return 0.2
    if len(written) == 1 or written == "in":
        if written.isupper() and unit.symbol.islower() and unit.symbol != "l":
            return 0.4  # `5G`
        if unit.symbol != "g" and folded[amount.end] == " " and _WORD_NEXT.match(folded, end):
            return 0.5  # `5 in stock`
    return 1.0


def _join_parts(measures: list[_Measure], folded: str) -> list[_Measure]:
    """The measures with their parts added up: `6 ft 7 in`, `1 hour and 30 minutes`."""
    joined = measures[:1]
    for part in measures[1:]:
        whole = joined[-1]
        unit = _as_lesser_part(whole, part, folded)
        if unit and whole.unit:
            whole.amount.value = whole.unit.convert(whole.amount.value, unit) + part.amount.value
            whole.amount.end = part.amount.end
            whole.unit = unit
            whole.score = 1.0 if part.unit else whole.score
        else:
            joined.append(part)
    return joined


def _as_lesser_part(whole: _Measure, part: _Measure, folded: str) -> Unit | None:
    larger = whole.unit
    between = folded[whole.amount.end : part.amount.start].strip(" ,.&")
    if not larger or (between and between not in row("date_words", "and")):
        return None
    if part.unit is None:
        symbol, limit = _NEXT_SMALLER.get(larger.symbol, ("", 0))
        fits = part.amount.value < limit and not _PIECE_AFTER.match(folded, part.amount.end)
        return find_unit(symbol, larger.dimension) if fits and between in ("", "و") else None
    if part.unit.dimension != larger.dimension or larger.dimension not in _COMPOUND:
        return None
    # `1 kg 2.2 lb` says one thing twice.
    same_system = (part.unit.symbol in _IMPERIAL) == (larger.symbol in _IMPERIAL)
    is_less = part.unit.size < larger.size and part.amount.value * part.unit.size < larger.size
    return part.unit if same_system and is_less else None


def _share_units(measures: list[_Measure], folded: str) -> None:
    """Hand the last unit of `2-3 kg` and `120 x 60 x 9 mm` to the numbers before it."""
    for index in range(len(measures) - 1, 0, -1):
        first, second = measures[index - 1], measures[index]
        end, start = first.amount.end, second.amount.start
        in_range = is_range(folded, end, start) and not _is_year_before(first, second)
        if folded[end:start] == "/" and second.unit and second.unit.dimension == "area":
            first.unit = (
                first.unit or second.unit
            )  # a flat's whole, rooms and kitchen: `54/32/9 м²`
        elif in_range or _TIMES.fullmatch(folded, end, start):
            is_count = not in_range and second.unit and second.unit.dimension != "length"
            if first.unit is None and not is_count:  # `2 x 500 g`
                first.unit, first.score = second.unit, second.score
            second.score *= 0.7


def _is_year_before(first: _Measure, second: _Measure) -> bool:
    """Whether the first number is a year and opens no range, as in `June 1, 2024 — 6 min`."""
    return first.unit is None and 1900 <= first.amount.value <= 2100 and second.amount.value < 1000


def _converted(
    found: _Measure, unit: Unit | None, target: Unit | None, text: str, folded: str
) -> Reading:
    amount = found.amount
    value, start = amount.value, amount.start
    minus = negative_from(amount, text, folded)
    if minus is not None and (unit is None or unit.dimension not in _COMPOUND):
        value, start = -value, minus
    if unit and target:
        value = unit.convert(value, target)
    return Reading(plain(value), start, amount.end, found.score, amount.warning)


def _prefer_unconverted(
    readings: list[Reading], measures: list[_Measure], target: Unit | None
) -> list[Reading]:
    """The readings, with a higher score for the one of two equal measures that needs no conversion.

    Of `5.29 oz (150 g)`, the figure in the wanted unit is the exact one.
    """
    if len(readings) > 1:
        written_in = [m.unit for m in measures if m.unit]
        for index in range(1, len(readings)):
            first, second = readings[index - 1], readings[index]
            if (
                written_in[index] is target is not written_in[index - 1]
                and 0 < abs(first.value - second.value) < second.value / 20
            ):
                first.score *= 0.95
    return readings


def _stands_alone(amount: Amount, text: str, folded: str) -> bool:
    return not (
        folded[amount.start].isalpha()
        or _PIECE_AFTER.match(folded, amount.end)
        or _PIECE_BEFORE.search(folded, max(0, amount.start - 2), amount.start)
        or sign_before(text, folded, amount.start)
        or sign_after(text, folded, amount.end)
    )


def _assumed(
    found: _Measure, target: Unit | None, labelled: str | None, text: str, folded: str
) -> Reading:
    """The reading of a bare number, in its label's unit, else in the property's own."""
    unit = find_unit(labelled, target.dimension) if labelled and target else None
    reading = _converted(found, unit, target, text, folded)
    reading.score *= 0.8 if unit else 0.25
    if target and not unit:
        reading.warning = reading.warning or f"no unit is given; read as {target.symbol}"
    return reading


@cache
def units() -> PhraseIndex[dict[str, Unit]]:
    """Each spelling with the unit that it means in each dimension."""
    meanings: dict[str, dict[str, Unit]] = {}
    for dimension, spelt in spellings().items():
        for spelling, unit in spelt.items():
            meanings.setdefault(spelling, {})[dimension] = unit
    return PhraseIndex(meanings)
