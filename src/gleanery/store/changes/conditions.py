"""Conditions on changes, such as `price down 10%`, for `changes --where` and for alerts."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from sqlalchemy import Connection, select

from gleanery.errors import UsageError
from gleanery.language.folding import fold_digits
from gleanery.ontology import Class
from gleanery.records import Value
from gleanery.store.changes.history import Change
from gleanery.store.db import CHUNK, load
from gleanery.store.search import (
    NUMERIC,
    Condition,
    amount_of,
    read_condition,
    read_path,
    values_at,
    with_currencies,
)
from gleanery.store.tables import among, pages, records

_KINDS = ("added", "removed", "changed")
_MOVE = re.compile(r"(?is)([^<>=!~]+?)\s+(changed|up|down|became)(?:\s+(.*))?")
_SHARE = re.compile(r"(\d+(?:[.,]\d+)?)\s*[%٪]")

_Step = tuple[Value, Value]
"""What a value was, and what it is."""


@dataclass(frozen=True)
class ChangeFilter:
    """Conditions on a change, which must all hold.

    Use it as `ChangeFilter.read(texts, classes).bound(connection).holds(change)`.
    """

    types: tuple[str, ...]
    of_change: tuple[Callable[[Change], bool], ...]
    of_record: tuple[Condition, ...]

    @classmethod
    def read(cls, texts: Sequence[str], classes: Sequence[Class]) -> "ChangeFilter":
        """The filter for these conditions. A malformed one is a `UsageError`."""
        of_change: list[Callable[[Change], bool]] = []
        of_record = []
        for text in map(str.strip, texts):
            if text.lower() in _KINDS:
                of_change.append(partial(_is_of_kind, text.lower()))
            elif move := _MOVE.fullmatch(text):
                of_change.append(_read_move(text, move[1], move[2].lower(), move[3], list(classes)))
            elif re.search("[<>=~]", text):
                of_record.append(read_condition(text, list(classes)))
            else:
                raise UsageError(
                    f"{text!r} is not a condition; write one such as added, removed, "
                    '"price down 10%", "availability became InStock" or "price<500"'
                )
        return cls(tuple(each.name for each in classes), tuple(of_change), tuple(of_record))

    def bound(self, connection: Connection) -> "ChangeFilter":
        """The filter with the stored currency for each bare amount; a `UsageError` if several."""
        conditions = with_currencies(self.of_record, _stored(connection, self.types))
        return replace(self, of_record=tuple(conditions))

    def holds(self, change: Change) -> bool:
        return all(test(change) for test in self.of_change) and all(
            condition.holds(change["record"]) for condition in self.of_record
        )


def _stored(connection: Connection, types: Sequence[str]) -> Iterator[dict[str, Value]]:
    """The fields of every record of these types. Removed ones count, as they have changes."""
    query = select(records.c.id, records.c.data, pages.c.site, pages.c.source).join_from(
        records, pages
    )
    query, last = query.where(among(records.c.type, types)).order_by(records.c.id).limit(CHUNK), 0
    while rows := connection.execute(query.where(records.c.id > last)).all():
        yield from (
            load(data) | {"@site": site, "@source": source} for _, data, site, source in rows
        )
        last = rows[-1].id


def _is_of_kind(kind: str, change: Change) -> bool:
    return bool(change["change"] == kind)


def _read_move(
    text: str, name: str, verb: str, rest: str | None, classes: list[Class]
) -> Callable[[Change], bool]:
    path, types = read_path(name, classes)
    test: Callable[[Value, Value], bool]
    if verb == "changed":
        if rest:
            raise UsageError(f"{text!r}: nothing follows 'changed'; write '{name} became VALUE'")
        test = lambda old, new: bool(old != new)  # noqa: E731
    elif verb == "became":
        if not rest:
            raise UsageError(f"{text!r}: name the value, as in 'availability became InStock'")
        # A vocabulary's `InStock` is as well written `in stock`.
        spellings = (
            read_condition(f"{name}={value}", classes) for value in (rest, rest.replace(" ", ""))
        )
        test = partial(_became, [replace(condition, path=()) for condition in spellings])
    elif types and types.isdisjoint(NUMERIC):
        raise UsageError(f"{text!r}: {name} is not a number; write '{name} changed'")
    else:
        test = _read_distance(text, 1 if verb == "up" else -1, rest)
    return lambda change: any(test(*step) for step in _steps(change["fields"], path))


def _read_distance(text: str, direction: int, rest: str | None) -> Callable[[Value, Value], bool]:
    written = fold_digits(rest or "0").removeprefix("by ").strip()
    share = _SHARE.fullmatch(written)
    least, currency = (float(share[1].replace(",", ".")), None) if share else amount_of(written)
    if least is None or least < 0:
        raise UsageError(f"{text!r}: say how far as a share or an amount, such as 10%, 5 or 5 EUR")

    def has_moved(old: Value, new: Value) -> bool:
        (before, was_in), (after, is_in) = _measure(old), _measure(new)
        if before is None or after is None or was_in != is_in or currency not in (None, is_in):
            return False
        distance, bar = direction * (after - before), Decimal(str(least))
        return distance > 0 and distance >= (abs(before) * bar / 100 if share else bar)

    return has_moved


def _measure(value: Value) -> tuple[Decimal | None, str | None]:
    """A value's number and currency. It is a decimal, or 19.90 to 17.91 would be less than 10%."""
    number, currency = (
        (value.get("amount"), value.get("currency")) if isinstance(value, dict) else (value, None)
    )
    return Decimal(str(number)) if type(number) in (int, float) else None, currency


def _became(spellings: Sequence[Condition], old: Value, new: Value) -> bool:
    return any(condition.holds(new) and not condition.holds(old) for condition in spellings)


def _steps(fields: dict[str, Value], path: tuple[str, ...]) -> Iterator[_Step]:
    """The property's old and new values, in the record or in the members of its nested lists."""
    name, rest = path[0], path[1:]
    if step := fields.get(name):
        if not rest or (rest == ("amount",) and "items" not in step):
            yield step["from"], step["to"]
        elif "items" not in step:
            yield next(values_at(step["from"], rest), None), next(values_at(step["to"], rest), None)
    for outer, step in fields.items():
        inner = tuple(rest[0].split(".", 1)) if outer == name and rest else path
        for item in step.get("items", ()):
            yield from _steps(item["fields"], inner)
