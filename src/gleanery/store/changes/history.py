"""Reading the changes back, each with its record as it then was."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select, true

from gleanery.errors import UsageError
from gleanery.records import Value
from gleanery.store.changes.nested import part_changes
from gleanery.store.changes.periods import period
from gleanery.store.db import load, timestamp
from gleanery.store.records import Catalogue, IdentityRules, catalogue_of, fields_of, select_records
from gleanery.store.tables import changes, records

Change = dict[str, Value]

_YEAR_OR_MONTH = re.compile(r"(\d{4})(-\d\d)?")
_WHOLES = frozenset(("amount", "coordinates", "geometries"))  # money and geometries


def moves(fields: Mapping[str, Value]) -> Iterator[tuple[str, Value, Value]]:
    """A change's fields for people: each name, what it was and what it is.

    Of a feature's attributes or a nested object, only the parts that differ are given. A
    member of a nested list is named in brackets: `variants[XL].price`.
    """
    for name, step in fields.items():
        old, new = step["from"], step["to"]
        if "items" in step:
            for item in step["items"]:
                member, whole = f"{name}[{item['name']}]", item["record"]
                if item["change"] == "changed":
                    yield from ((f"{member}.{part}", a, b) for part, a, b in moves(item["fields"]))
                else:
                    yield (
                        (member, None, whole)
                        if item["change"] == "added"
                        else (member, whole, None)
                    )
        elif all(isinstance(value, dict) and _WHOLES.isdisjoint(value) for value in (old, new)):
            parts = (part for part in old | new if old.get(part) != new.get(part))
            yield from ((f"{name}.{part}", old.get(part), new.get(part)) for part in parts)
        else:
            yield name, old, new


def lines_of(
    change: Change, identity_rules: Mapping[str, IdentityRules]
) -> Iterator[dict[str, Value]]:
    """For people: a line for each changed value, and the record by its name alone."""
    record = change["record"]
    values = [value for name, value in record.items() if name[0] != "@" and value]
    head = {
        "at": change["at"][:16].replace("T", " "),
        "change": change["change"] + " (correction)" * ("correction" in change),
        "site": record["@site"],
        "record": record.get(identity_rules[record["@type"]].title) or values[:3],
    }
    warnings = record.get("@warnings", {})
    for name, old, new in list(moves(change["fields"])) or [("", None, None)]:
        line = head | {"property": name or None, "from": old, "to": new}
        warning = (
            warnings.get(re.split(r"[.\[]", name)[0])
            if name
            else next(iter(warnings.values()), None)
        )
        yield line | {"warning": warning} if warning else line


def changes_after(
    connection: Connection,
    change_id: int,
    limit: int,
    *conditions: ColumnElement[bool],
    corrections: bool = False,
) -> list[tuple[int, Change]]:
    """The next changes, oldest first, each with its id."""
    query = (
        _select_changes(corrections)
        .where(changes.c.id > change_id, *conditions)
        .order_by(changes.c.id)
    )
    return _read(connection, query.limit(limit))


def changes_before(
    connection: Connection,
    change_id: int,
    limit: int,
    *conditions: ColumnElement[bool],
    corrections: bool = False,
) -> list[tuple[int, Change]]:
    """The previous changes, newest first, each with its id."""
    query = _select_changes(corrections).where(changes.c.id < change_id, *conditions)
    return _read(connection, query.order_by(changes.c.id.desc()).limit(limit))


def last_change_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(changes.c.id))) or 0


def moment_of(since: str | datetime) -> float:
    """The seconds since 1970 for an ISO 8601 time, in UTC by default, or an age such as `6h`."""
    if isinstance(since, datetime):
        return since.timestamp()
    with suppress(UsageError):
        return time.time() - period(since.strip().removesuffix("ago"))
    start = _YEAR_OR_MONTH.fullmatch(text := since.strip())
    try:
        moment = datetime.fromisoformat(f"{start[1]}{start[2] or '-01'}-01" if start else text)
    except ValueError:
        raise UsageError(
            f"{since!r} is not a time; write 2026-03-01, 2026-03-01T12:00Z, or an age: 6h, 7d"
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _select_changes(corrections: bool) -> Any:
    later = changes.alias()
    then = (
        select(later.c.before)
        .where(later.c.record == changes.c.record, later.c.id > changes.c.id)
        .where(later.c.before.is_not(None))
        .order_by(later.c.id)
        .limit(1)
        .scalar_subquery()
    )
    told = (
        changes.c.id.label("change"),
        changes.c.kind,
        changes.c.at,
        changes.c.fields,
        changes.c.correction,
    )
    return (
        select_records()
        .add_columns(*told, then.label("data_then"))
        .join(changes, changes.c.record == records.c.id)
        .where(true() if corrections else ~changes.c.correction)
    )


def _read(connection: Connection, query: Any) -> list[tuple[int, Change]]:
    rows = connection.execute(query).all()
    catalogue = catalogue_of(connection)
    return [(row.change, _change(row, catalogue)) for row in rows]


def _change(row: Any, catalogue: Catalogue) -> Change:
    fields, properties = load(row.fields or "{}"), catalogue.ontology.classes[row.type].properties
    for name, step in fields.items():
        prop = properties.get(name)
        if prop and prop.many and (rules := catalogue.identity_rules.get(prop.type)):
            step["items"] = part_changes(rules, step["from"], step["to"])
    change = {
        "change": row.kind,
        "at": timestamp(row.at),
        "record": fields_of(row, catalogue, row.data_then),
        "fields": fields,
    }
    return change | {"correction": True} if row.correction else change
