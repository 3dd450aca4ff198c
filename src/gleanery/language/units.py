"""Units of measure: their spellings in every language, and conversion between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from gleanery.language.folding import fold_in_place
from gleanery.language.tables import table

# Enough for any figure that a page prints, and few enough to hide binary rounding.
_SIGNIFICANT_DIGITS = 10


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    symbol: str
    dimension: str
    size: float
    """In the dimension's base unit; for `time`, the second."""
    zero: float = 0.0
    """What it reads where the base unit reads 0: 32 for Fahrenheit."""

    def convert(self, amount: float, target: "Unit") -> float:
        """An amount of this unit in another of the same dimension."""
        if target is self:
            return amount
        converted = (amount - self.zero) * self.size / target.size + target.zero
        return float(f"{converted:.{_SIGNIFICANT_DIGITS}g}")


@lru_cache(maxsize=1024)
def find_unit(spelling: str, dimension: str | None = None) -> Unit | None:
    """The unit that is spelt so. With no dimension, an exact symbol wins: `W` is no week."""
    folded = fold_in_place(spelling).strip().removesuffix(".")
    found = [
        spelt[folded]
        for name, spelt in spellings().items()
        if folded in spelt and dimension in (None, name)
    ]
    return min(found, key=lambda unit: unit.symbol != spelling, default=None)


def unit_problem(spelling: str, dimension: str | None = None) -> str | None:
    """Why an ontology cannot use this unit, with the way out; None if it can."""
    if find_unit(spelling, dimension):
        return None
    from difflib import get_close_matches

    symbols = {
        name: unit.symbol
        for measured, spelt in spellings().items()
        for name, unit in spelt.items()
        if dimension in (None, measured)
    }
    advice = "use a symbol such as kg, cm, m2, l, W or GB, or the type 'number' for a count"
    if closest := get_close_matches(fold_in_place(spelling), symbols, n=1, cutoff=0.75):
        advice = f"did you mean {symbols[closest[0]]!r}?"
    elif dimension:
        advice = f"use one of: {', '.join(dict.fromkeys(symbols.values()))}"
    return f"unknown unit {spelling!r}{f' of {dimension}' if dimension else ''}; {advice}"


@cache
def spellings() -> Mapping[str, Mapping[str, Unit]]:
    """For each dimension, its units by their folded spellings."""
    dimensions: dict[str, dict[str, Unit]] = {}
    for key, names in table("units").items():
        dimension, *scale = key.split()
        unit = Unit(names[0], dimension, *map(float, scale))
        dimensions.setdefault(dimension, {}).update(dict.fromkeys(map(fold_in_place, names), unit))
    return dimensions
