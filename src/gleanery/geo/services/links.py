"""Addresses of further geodata that a document gives outside its ordinary links."""

import re
from collections.abc import Iterator

from gleanery.documents import Document

_SEARCHED = 2 << 20  # bytes; a catalogue's listing is smaller, and a data file's links lead

_ENDINGS = rb"gml|km[lz]|geojson[ls]?|topojson|(?:geo|topo)\.json|gpx|gpkg"
_QUOTED = re.compile(
    rb"""(?i)["'>]([^"'<>\s]{1,500}?(?:\.(?:%s)(?:\?[^"'<>\s]{0,500})?|/(?:Feature|Map)Server/\d+|service=wfs[^"'<>\s]{0,500}))["'<]"""
    % _ENDINGS
)
_LOADED = re.compile(rb"""(?i)(?:fetch|json|ajax|url)\s*[(:]\s*["']([^"'<>\s]{1,500}\.json)["']""")
_FEED = re.compile(rb"(?i)<link\s[^<>]{0,500}?(?:rss|atom|kml|gpx|geo)\+(?:xml|json)[^<>]{0,500}>")
_ATOM_LINK = re.compile(rb"<(?:\w+:)?link\s[^<>]{0,2000}>")
_HREF = re.compile(rb"""(?i)\bhref\s*=\s*["']([^"']+)""")
_NETWORK_LINK = re.compile(rb"(?s)<(?:Link|Url)\b[^<>]*>\s*<href>\s*(?:<!\[CDATA\[)?([^<\]\s]+)")


def addresses_in(document: Document) -> Iterator[str]:
    """Each address, as it is written.

    A map's script names its files and layers, a page its feeds, an Atom download service its data,
    and a KML its network links.
    """
    head = document.peek(_SEARCHED)
    found = _QUOTED.findall(head) + _NETWORK_LINK.findall(head)
    if document.kind == "html":
        found += _LOADED.findall(head) + _HREF.findall(b" ".join(_FEED.findall(head)))
    elif document.kind == "xml" and b"www.w3.org/2005/Atom" in head and b"<feed" in head:
        links = (link for link in _ATOM_LINK.findall(head) if b"html" not in link)
        found += _HREF.findall(b" ".join(link for link in links if b"type=" in link))
    return map(_address, dict.fromkeys(found))


def _address(written: bytes) -> str:
    text = written.decode(errors="replace")
    return text.replace("\\/", "/").replace("\\u0026", "&").replace("&amp;", "&")
