"""What a document is, judged by its first bytes, since names and media types are often wrong."""

import re
from typing import Literal, TypeAlias

from gleanery.decoding import ascii_compatible
from gleanery.documents.html import CDATA
from gleanery.documents.replies import JSON_GUARD

Kind: TypeAlias = Literal["html", "text", "xml", "json", "binary", "empty"]

HEAD_BYTES = 16384
"""How much of a document `kind_of` looks at."""

# Compressed or random bytes are one-tenth control characters; text has a stray one at most.
_CONTROLS_IN_TEXT = 0.02
_CONTROLS = bytes({*range(32)} - {*b"\t\n\f\r\x1b"})
_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_COMMON = rb"html|head|body|meta|div|span|p|br|h[1-6]|[uod]l|li|d[td]|table|t[rdh]|img|script|form"
# These are also the names of elements in feeds, map data and other XML.
_SHARED = (
    rb"base|link|title|style|a|b|i|u|em|strong|small|font|center|pre|hr|blockquote|figure|"
    rb"article|section|main|header|footer|aside|nav"
)

_PAGE_START = re.compile(rb"(?i)\s*<(?:!doctype\s+html|html[\s>]|base\s+href)")
_ROOT = re.compile(
    rb"(?s)(?:\s++|<!--.*?-->|<\?[^>]*+>|<![^>]*+>|\]>)*+<([A-Za-z_\x80-\xff][^\s/>]*)"
)
_COMMON_TAG = re.compile(rb"(?i)<(?:!doctype\s+html|a\s+href|(?:%s)[\s/>])" % _COMMON)
_JSON_START = re.compile(
    rb'[\s\x1e]*(?:\[\s*)*(?:\{\s*["}]|\[\s*(?:["\]]|-?[\d.]+\s*(?:,|\]\s*$)))|\s*\[{20}'
)
_GUARDED_JSON = re.compile(JSON_GUARD.encode() + rb'\s*(?:\[\s*)*\{\s*"')


def kind_of(head: bytes, name: str = "") -> Kind:
    """The kind of the document that starts with `head`. HTML includes fragments and XHTML.

    Its `name` or media type decides only for malformed JSON, and for markup with an unknown root.
    """
    is_whole = len(head) < HEAD_BYTES
    head = ascii_compatible(head)
    if _PAGE_START.match(head):
        return "html"
    if not head.strip():
        return "empty" if is_whole else "html"  # server-side templates leave pages of blank lines
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if head.startswith(_SIGNATURES) or controls > max(1, _CONTROLS_IN_TEXT * len(head)):
        return "binary"
    if _JSON_START.match(head) or _GUARDED_JSON.match(head):
        return "json"
    if name.lower().endswith("json") and head.lstrip().startswith((b"{", b"[")):
        return "json"
    if root := _ROOT.match(head):
        is_named_xml = name.lower().endswith(("/xml", ".xml", "rss+xml", ".rss"))
        return "html" if _is_html(root[1], head, is_named_xml) else "xml"
    if head.lstrip().startswith(b"<?xml"):
        return "xml"
    is_html = head.lstrip().startswith(b"<!--") or _COMMON_TAG.search(head)
    return "html" if is_html else "binary" if b"\0" in head else "text"


def is_drawing(head: bytes) -> bool:
    """Whether the XML that starts with `head` is SVG."""
    root = _ROOT.match(ascii_compatible(head))
    return root is not None and root[1] == b"svg"


def _is_html(root: bytes, head: bytes, is_named_xml: bool) -> bool:
    if root.lower() == b"html" or re.search(rb"(?i)<!doctype\s+html", head[: head.find(root)]):
        return True
    if head.lstrip().startswith(b"<?xml"):
        return root.lower() in (b"head", b"body", b"div")
    if re.fullmatch(rb"(?i)%s|%s" % (_COMMON, _SHARED), root):
        return True
    if b"xmlns" in head[: head.find(b">", head.find(root))] or root in (b"rss", b"kml", b"gpx"):
        return False
    return not is_named_xml and _COMMON_TAG.search(CDATA.sub(b"", head)) is not None
