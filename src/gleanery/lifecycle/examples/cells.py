"""From the cells of a flat row back to a record's values, whatever a spreadsheet made of them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from gleanery.ontology import Property
from gleanery.records import Value

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_DOTTED_DATE = re.compile(r"(\d\d)\.(\d\d)\.(\d{4})(?: (\d\d?):(\d\d)(?::\d\d)?)?")
_SERIAL_DAYS = re.compile(r"[2-6]\d{4}")  # from 1954 to 2091
_EXCEL_EPOCH = date(1899, 12, 30)
_ESCAPED_FORMULA = re.compile(r"^'(?=\s*[=+@-])")


def from_cell(cell: Value, prop: Property) -> Value:
    """The value in a cell of a CSV or XLSX file. `null` and `[]` say that there is none."""
    if not isinstance(cell, str | int):
        return cell
    text = _ESCAPED_FORMULA.sub("", str(cell).strip())
    if text.lower() in ("null", "[]"):
        return None
    if text[0] in "[{" and (prop.many or prop.type in ("money", "geometry")):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    if prop.type == "date" and _SERIAL_DAYS.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(int(text))
    if prop.type == "date" and (found := _DOTTED_DATE.fullmatch(text)):
        day, month, year, hour, minute = (int(part or 0) for part in found.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute)
    return text if isinstance(cell, str) else cell


def money(parts: Mapping[str, Value]) -> Value:
    """The value of the columns `price.amount` and `price.currency`."""
    amount = parts["amount"]
    if isinstance(amount, str):
        amount = _ESCAPED_FORMULA.sub("", amount.strip())
        if amount.lower() in ("null", "[]"):
            return None
        if not _NUMBER.fullmatch(amount) or _THOUSANDS.fullmatch(amount):
            return amount  # the page tells how it is meant
        amount = float(amount.replace(",", "."))
    currency = str(parts.get("currency") or "").strip().upper() or None
    return None if amount is None else {"amount": plain(amount), "currency": currency}


def plain(value: Value) -> Value:
    """The value in JSON's types: a date as ISO 8601 text, any library's number as Python's."""
    if isinstance(value, Mapping):
        return {name: plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix(":00" if len(value.isoformat()) == 8 else "")
    if isinstance(value, float | Decimal):
        return int(value) if float(value).is_integer() else float(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return value if value is None or isinstance(value, str | int) else str(value)
