"""Paths into embedded JSON: keys joined by dots, each applied to every member of a list."""

import html
import re
from collections.abc import Iterator

from gleanery.records import Value
from gleanery.wrappers.page.own_data import is_price_of_kind
from gleanery.wrappers.page.text import tidy

ANY_KEY = "*"
NAMING_KEYS = ("name", "@value", "value", "url", "text")
_CURRENCY_KEYS = ("priceCurrency", "currency", "currencyCode", "currency_code")
_ADDRESS_KEYS = ("streetAddress", "addressLocality", "addressRegion", "postalCode")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINE_TAG = re.compile(r"<(?:br|/p|/li|/div)\b[^<>]*>", re.IGNORECASE)
_SCHEMA_TERM = re.compile(r"^https?://schema\.org/")


def texts_at(data: Value, path: str, *, money: bool = False, former: bool = False) -> list[str]:
    """The values at a path, as text.

    With `money`, they are the prices to pay, or the `former` ones, each followed by its currency.
    """
    return [
        f"{text} {_currency(member) or _currency(holder)}".rstrip() if money else text
        for holder, member in values_at(data, path)
        if (text := as_text(member)) and (not money or is_price_of_kind(holder, is_former=former))
    ]


def values_at(data: Value, path: str) -> list[tuple[Value, Value]]:
    """Each value at a path, after the object that holds it."""
    found: list[tuple[Value, Value]] = [(None, member) for member in members(data)]
    for key in path.split(".") if path else ():
        found = [
            (holder, member)
            for _, holder in found
            if isinstance(holder, dict)
            for value in (holder.values() if key == ANY_KEY else [holder.get(key)])
            for member in members(value)
        ]
    return found


def members(value: Value) -> Iterator[Value]:
    if isinstance(value, list):
        for member in value:
            if isinstance(member, dict) and member.get("@type") == "HowToSection":
                member = member.get("itemListElement", member)  # it stands for its steps
            yield from member if isinstance(member, list) else [member]
    elif value is not None:
        yield value


def as_text(value: Value) -> str:
    """A scalar as a page would show it. An object stands for its name, or its address."""
    if isinstance(value, dict):
        if value.get("@type") == "GeoCoordinates" and "latitude" in value:
            return f"{value['latitude']}; {value.get('longitude')}"
        if value.get("@type") == "HowToStep" and value.get("text"):
            return as_text(value["text"])  # its name is only the first words
        if address := [value[key] for key in _ADDRESS_KEYS if isinstance(value.get(key), str)]:
            return "\n".join(filter(None, map(as_text, address)))
        value = next((value[key] for key in NAMING_KEYS if value.get(key)), None)
    if isinstance(value, str):
        if value.startswith("/") and " " not in value and value.isprintable():
            return value
        # Unescaping a link would turn its `&copy=1` into a sign.
        is_link = "/" in value and " " not in value
        if not is_link and ("&" in value or "<" in value):
            # Sites escape twice about as often as once.
            value = _TAG.sub(" ", _LINE_TAG.sub("\n", html.unescape(html.unescape(value))))
        if "\n" in value:
            return "\n".join(filter(None, map(tidy, value.split("\n"))))
        return _SCHEMA_TERM.sub("", tidy(value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | float) else ""


def _currency(holder: Value) -> str:
    codes = (holder.get(key) for key in _CURRENCY_KEYS) if isinstance(holder, dict) else ()
    return next((code for code in codes if isinstance(code, str) and len(code) == 3), "")
