"""`--where`: conditions on a record's values, such as `price<500`."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gleanery.errors import UsageError, suggestion
from gleanery.language.folding import fold, squeeze
from gleanery.ontology import Class, Property
from gleanery.records import Value
from gleanery.store.search.literals import date_in, number_in, read_literal

_CONDITION = re.compile(r"\s*([^<>=!~]+?)\s*(<=|>=|!=|==|=|<|>|~)\s*(.*?)\s*", re.DOTALL)
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "~": operator.contains,
}
OWN_KEYS = ("@site", "@source", "@status", "@date")


@dataclass(frozen=True)
class Condition:
    path: tuple[str, ...]
    sign: str
    negated: bool
    text: str | None
    """The value, folded. None asks for records without a value."""
    number: float | None
    is_date: bool
    currency: str | None = None
    """The currency that money must have to meet it."""
    is_bare: bool = False
    """Whether it compares money with an amount that was given no currency."""
    written: str = ""

    def holds(self, fields: Value) -> bool:
        """Whether any of the property's values meets it; for `!=`, whether none is equal."""
        values = list(values_at(fields, self.path))
        return self.negated != (not values if self.text is None else any(map(self._meets, values)))

    def _meets(self, value: Value) -> bool:
        compare, key = _COMPARISONS[self.sign], comparable(value)
        if self.currency and currency_of(value) != self.currency:
            if currency_of(value) or not self.is_bare:
                return False
        text = key if isinstance(key, str) else f"{key:.15g}"
        if self.is_date and (self.number is None or isinstance(key, str)):
            # A date is as precise as the condition: `date<=2024` takes in all of that year.
            date = date_in(text)
            return date is not None and compare(date[: len(self.text or "")], self.text)
        if self.number is not None:
            number = key if isinstance(key, float) else number_in(key)
            return number is not None and compare(number, self.number)
        return compare(text, self.text)


def read_condition(text: str, classes: list[Class]) -> Condition:
    """The condition in the text; a `UsageError` if its property or its value is impossible."""
    parts = _CONDITION.fullmatch(text)
    if not parts or not parts[3] or parts[3][0] in "<>=":
        raise UsageError(
            f"{text!r} is not a condition; write a property, one of = != < <= > >= ~ and a value, "
            'such as "price<500"'
        )
    path, properties = _properties_at(parts[1], classes)
    if path[1:] == ("amount",) and "money" in read_path(path[0], classes)[1]:
        path, properties = _properties_at(path[0], classes)
    sign, value = "=" if parts[2] in ("==", "!=") else parts[2], parts[3]
    head = path, sign, parts[2] == "!="
    if value.lower() == "null" and sign == "=":
        return Condition(*head, None, None, False, written=text.strip())
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    if sign == "~":
        return Condition(*head, squeeze(fold(value)), None, False, written=text.strip())
    try:
        folded, number, currency, is_date = read_literal(value, properties, is_ordered=sign != "=")
    except UsageError as error:
        raise UsageError(f"{text!r}: {error}") from None
    is_bare = number is not None and not currency and any(p.type == "money" for p in properties)
    return Condition(*head, folded, number, is_date, currency, is_bare, text.strip())


def with_currencies(
    conditions: Sequence[Condition], records: Iterable[Mapping[str, Value]]
) -> list[Condition]:
    """Give each bare amount the currency of the records that meet the other conditions.

    If they have several, it is a `UsageError` that names them. `records` is read only if needed.
    """
    found: dict[Condition, set[str]] = {c: set() for c in conditions if c.is_bare}
    others = [condition for condition in conditions if not condition.is_bare]
    for fields in records if found else ():
        if all(condition.holds(fields) for condition in others):
            for condition, currencies in found.items():
                currencies.update(filter(None, map(currency_of, values_at(fields, condition.path))))
    for condition, currencies in found.items():
        if len(currencies) > 1:
            raise UsageError(
                f"{condition.written!r}: the amounts are in {', '.join(sorted(currencies))}, "
                f'which do not compare; name one, as in "{condition.written} {min(currencies)}"'
            )
    return [replace(c, currency=min(found[c])) if found.get(c) else c for c in conditions]


def currency_of(value: Value) -> str | None:
    return value.get("currency") if isinstance(value, dict) and "amount" in value else None


def read_path(name: str, classes: list[Class]) -> tuple[tuple[str, ...], set[str]]:
    """A property, or a part of one such as `price.currency`, and the types that it can have."""
    path, properties = _properties_at(name, classes)
    return path, {prop.type for prop in properties}


def _properties_at(name: str, classes: list[Class]) -> tuple[tuple[str, ...], list[Property]]:
    known = {name: None for cls in classes for name in cls.properties} | dict.fromkeys(OWN_KEYS)
    path = (name,) if name in known else tuple(name.split(".", 1))
    if path[0] not in known:
        aside = f" (a feature's own field would be attributes.{name})" * ("attributes" in known)
        raise UsageError(
            f"no stored class has the property {name!r}{aside}; {suggestion(name, known)}"
        )
    if name == "@date":
        return path, [Property(name, "date")]
    found = [cls.properties[name] for cls in classes if name in cls.properties]
    if len(path) > 1:  # a property of a nested class
        outer = {cls.properties[path[0]].type for cls in classes if path[0] in cls.properties}
        parts = (cls.properties.get(path[1]) for cls in classes if cls.name in outer)
        found = list(filter(None, parts))
    return path, found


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
    """The value to compare and sort by: money's amount, or a text's folded form."""
    if isinstance(value, dict) and "amount" in value:
        value = value["amount"]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return squeeze(fold(str(value)))
