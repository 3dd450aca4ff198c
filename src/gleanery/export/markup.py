"""Values as JSON, and text and numbers for XML that is written as strings."""

import json
from html import escape

import orjson

from gleanery.records import Value
from gleanery.safexml import xml_text


def content(text: str) -> str:
    """The text, escaped as an XML element's content, with carriage returns preserved."""
    return escape(xml_text(text), quote=False).replace("\r", "&#13;")


def spelt(coordinate: float) -> str:
    """The coordinate without an exponent, which some readers of KML stop at."""
    text = repr(coordinate)
    return f"{coordinate:.15f}".rstrip("0").rstrip(".") if "e" in text else text


def to_json(value: Value) -> bytes:
    try:
        return orjson.dumps(value, default=str)
    except orjson.JSONEncodeError:  # an integer beyond 64 bits, or a lone surrogate
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
        return text.encode(errors="replace")
