"""Text and numbers for XML that is written as strings."""

from xml.sax.saxutils import escape

from gleanery.safexml import xml_text


def content(text: str) -> str:
    """Any text as an element's content. A parser would turn a bare carriage return into a feed."""
    return escape(xml_text(text), {"\r": "&#13;"})


def spelt(coordinate: float) -> str:
    """Without an exponent, which some readers of KML stop at."""
    text = repr(coordinate)
    return f"{coordinate:.15f}".rstrip("0").rstrip(".") if "e" in text else text
