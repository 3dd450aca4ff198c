"""`--where`: conditions on a record's values, such as `price<500`."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gleanery.errors import UsageError, suggestion
from gleanery.language.folding import fold, fold_digits, squeeze
from gleanery.ontology import Class
from gleanery.records import Value

_CONDITION = re.compile(r"\s*([^<>=!~]+?)\s*(<=|>=|!=|==|=|<|>|~)\s*(.*?)\s*", re.DOTALL)
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "~": operator.contains,
}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_NUMERIC = ("integer", "number", "money", "quantity", "duration")
OWN_KEYS = ("@site", "@source", "@status", "@date")


@dataclass(frozen=True)
class Condition:
    path: tuple[str, ...]
    sign: str
    negated: bool
    text: str | None
    """Folded. None asks for no value."""
    number: float | None
    is_date: bool

    def holds(self, fields: Mapping[str, Value]) -> bool:
        """Whether any of the property's values meets it; for `!=`, whether none is equal."""
        values = list(values_at(fields, self.path))
        return self.negated != (not values if self.text is None else any(map(self._meets, values)))

    def _meets(self, value: Value) -> bool:
        compare, key = _COMPARISONS[self.sign], comparable(value)
        if self.number is not None and self.sign != "~" and not self.is_date:
            number = key if isinstance(key, float) else _number(key)
            return number is not None and compare(number, self.number)
        text = key if isinstance(key, str) else f"{key:.15g}"
        # A date is as precise as the condition: `date<=2024` takes in all of that year.
        is_cut = self.is_date and self.sign != "~"
        return compare(text[: len(self.text or "")] if is_cut else text, self.text)


def read_condition(text: str, classes: list[Class]) -> Condition:
    parts = _CONDITION.fullmatch(text)
    if not parts or not parts[3] or parts[3][0] in "<>=":
        raise UsageError(
            f"{text!r} is not a condition; write a property, one of = != < <= > >= ~ and a value, "
            'such as "price<500"'
        )
    path, types = read_path(parts[1], classes)
    sign, value = "=" if parts[2] in ("==", "!=") else parts[2], parts[3]
    is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    folded = squeeze(fold(value[1:-1] if is_quoted else value))
    is_null = folded == "null" and sign == "=" and not is_quoted
    number = _number(folded)
    if number is None and not is_null and sign != "~" and types and types <= set(_NUMERIC):
        raise UsageError(f"{text!r}: {parts[1]} is a number; write one such as 500 or 9.5")
    return Condition(
        path, sign, parts[2] == "!=", None if is_null else folded, number, types == {"date"}
    )


def read_path(name: str, classes: list[Class]) -> tuple[tuple[str, ...], set[str]]:
    """A property, or a part of one such as `price.currency`, and the types that it can have."""
    known = {name: None for cls in classes for name in cls.properties} | dict.fromkeys(OWN_KEYS)
    path = (name,) if name in known else tuple(name.split(".", 1))
    if path[0] not in known:
        aside = f" (a feature's own field would be attributes.{name})" * ("attributes" in known)
        raise UsageError(
            f"no stored class has the property {name!r}{aside}; {suggestion(name, known)}"
        )
    if name == "@date":
        return path, {"date"}
    return path, {cls.properties[name].type for cls in classes if name in cls.properties}


def values_at(value: Value, path: tuple[str, ...]) -> Iterator[Value]:
    if isinstance(value, list):
        for member in value:
            yield from values_at(member, path)
    elif not path:
        if value is not None:
            yield value
    elif isinstance(value, Mapping):
        # A geodata attribute can have dots in its own name.
        name, *rest = path if path[0] in value else (*path[0].split(".", 1), *path[1:])
        yield from values_at(value.get(name), tuple(rest))


def comparable(value: Value) -> float | str:
    """Money counts by its amount, and text by its folded form."""
    if isinstance(value, dict) and "amount" in value:
        value = value["amount"]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return squeeze(fold(str(value)))


def _number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(fold_digits(text)) else None
