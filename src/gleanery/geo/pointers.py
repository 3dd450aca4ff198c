"""Addresses of further geodata that a document gives outside its ordinary links."""

import re
from collections.abc import Iterator

from gleanery.documents import Document
from gleanery.geo.sources import Source

_SEARCHED = 2 << 20  # bytes; a catalogue's listing is smaller, and a data file's links lead

_ENDINGS = rb"gml|km[lz]|geojson[ls]?|topojson|(?:geo|topo)\.json|gpx|gpkg"
_QUOTED = re.compile(
    rb"""(?i)["'>]([^"'<>\s]{1,500}?(?:\.(?:%s)(?:\?[^"'<>\s]{0,500})?|service=wfs[^"'<>\s]{0,500}))["'<]"""
    % _ENDINGS
)
_LOADED = re.compile(rb"""(?i)(?:fetch|json|ajax|url)\s*[(:]\s*["']([^"'<>\s]{1,500}\.json)["']""")
_FEED = re.compile(rb"(?i)<link\s[^<>]{0,500}?(?:rss|atom|kml|gpx|geo)\+(?:xml|json)[^<>]{0,500}>")
_ATOM_LINK = re.compile(rb"<(?:\w+:)?link\s[^<>]{0,2000}>")
_HREF = re.compile(rb"""(?i)\bhref\s*=\s*["']([^"']+)""")
_NETWORK_LINK = re.compile(rb"(?s)<(?:Link|Url)\b[^<>]*>\s*<href>\s*(?:<!\[CDATA\[)?([^<\]\s]+)")
_JSON_LINK = re.compile(rb'\{[^{}]{0,1000}?"rel"\s*:\s*"next"[^{}]{0,1000}\}')


def addresses_in(document: Document) -> Iterator[tuple[str, bool]]:
    """Each address, and whether it is the next page of this same data.

    A map's script names its files, a page its feeds, an Atom download service its data, a KML its
    network links, and a page of OGC API features the next one.
    """
    head = document.peek(_SEARCHED)
    found = _QUOTED.findall(head) + _NETWORK_LINK.findall(head)
    if document.kind == "html":
        found += _LOADED.findall(head) + _HREF.findall(b" ".join(_FEED.findall(head)))
    elif document.kind == "xml" and b"www.w3.org/2005/Atom" in head and b"<feed" in head:
        links = (link for link in _ATOM_LINK.findall(head) if b"html" not in link)
        found += _HREF.findall(b" ".join(link for link in links if b"type=" in link))
    elif document.kind == "json":
        for link in _JSON_LINK.findall(head + Source(document, document.open).tail()):
            if href := re.search(rb'"href"\s*:\s*"([^"]+)', link):
                yield _address(href[1]), True
    yield from ((_address(address), False) for address in dict.fromkeys(found))


def _address(written: bytes) -> str:
    text = written.decode(errors="replace")
    return text.replace("\\/", "/").replace("\\u0026", "&").replace("&amp;", "&")
