"""A JSON reply as HTML."""

import json
import re
from contextlib import suppress
from decimal import Decimal

from gleanery.documents.html import without_entities
from gleanery.documents.replies import markup
from gleanery.documents.replies.keyed import ids_among, with_named_rows
from gleanery.documents.replies.markup import END, ITEM, MAX_NESTING, MAX_VALUES, member
from gleanery.errors import InputError
from gleanery.records import Value

JSON_GUARD = r"""\s*+(?:\)\]\}',?|while\s?\(1\);|for\s?\(;;\);|(?:/\*\*/\s*)?[\w$.]{1,100}\()"""
"""What servers put before JSON: a guard against its being run as a script, or a JSONP call."""

_GUARD = re.compile(JSON_GUARD)
_GAP = re.compile(r"[\s\x1e]*+")
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_SHORT_EXPONENT = re.compile(r"[eE][+-]?\d{1,2}$")


class Number(str):
    """A number as it was written, so that no digit of a long id or a price is lost."""

    __slots__ = ()


def _fraction(text: str) -> Number:
    return Number(f"{Decimal(text):f}" if _SHORT_EXPONENT.search(text) else text)


_decode = json.JSONDecoder(
    parse_int=Number, parse_float=_fraction, parse_constant=lambda _: None, strict=False
).raw_decode


def json_value(content: bytes) -> Value:
    """The value of JSON in UTF-8, with numbers as text. JSON Lines give a list.

    `InputError` if it is malformed or past a limit.
    """
    # Counted first, since 32 MB of `[],` would take a gigabyte to hold.
    if _openings(content) > MAX_VALUES and _openings(_STRING.sub(b"", content)) > MAX_VALUES:
        raise markup.too_many()
    text = content.decode()
    position = 0
    if guard := _GUARD.match(text):
        position = guard.end()
        text = text.rstrip("; \t\r\n").removesuffix(")")
    values: list[Value] = []
    try:
        while (gap := _GAP.match(text, position)) and (gap.end() < len(text) or not values):
            value, position = _decode(text, gap.end())
            values.append(value)
            if len(values) > MAX_VALUES:
                raise markup.too_many()
    except RecursionError:
        raise markup.too_deep() from None
    except json.JSONDecodeError as fault:
        is_cut = fault.pos >= len(text.rstrip()) or fault.msg.startswith("Unterminated")
        cause = "it is cut short" if is_cut else fault.msg.removesuffix(" at").lower()
        place = f"line {fault.lineno}, column {fault.colno}"
        raise InputError(f"{place}: malformed JSON: {cause}; get a sound copy") from None
    return values[0] if len(values) == 1 else values


def json_markup(content: bytes) -> bytes:
    pieces: list[str] = []
    _write(json_value(content), pieces, 0, False)
    return markup.page("json", pieces)


def _openings(content: bytes) -> int:
    return content.count(b",") + content.count(b"[") + content.count(b"{")


def _write(value: Value, pieces: list[str], depth: int, in_list: bool) -> None:
    if depth > MAX_NESTING:
        raise markup.too_deep()
    if type(value) is str and value.startswith(('{"', '[{"')):  # JSON that was encoded twice
        with suppress(InputError):
            value = json_value(value.encode(errors="replace"))
    if isinstance(value, dict):
        _write_object(value, pieces, depth + 1, in_list)
    elif isinstance(value, list):
        for item in value:
            pieces.append(ITEM)
            _write(item, pieces, depth + 1, True)
            pieces.append(END)
    elif isinstance(value, str):
        is_html = markup.holds_markup(value)
        if is_html and not in_list and (entries := markup.entries_in(value)):
            pieces.append(entries)
            return
        text = markup.plain_text(value) if is_html else without_entities(value)
        pieces.append(markup.lines(text))
    elif value is not None:
        pieces.append("true" if value else "false")


def _write_object(members: dict[str, Value], pieces: list[str], depth: int, in_list: bool) -> None:
    if len(members) > 1 and not in_list:
        members = with_named_rows(members)
    ids = ids_among(members, in_list=in_list)
    for key, value in members.items():
        if key in ids:
            pieces += (ITEM, member("@key"), markup.lines(key), END)
            if isinstance(value, dict):
                _write(value, pieces, depth, True)
            else:
                pieces.append(member("@value"))
                _write(value, pieces, depth, True)
                pieces.append(END)
        else:
            pieces.append(member(key))
            _write(value, pieces, depth, in_list)
        pieces.append(END)
