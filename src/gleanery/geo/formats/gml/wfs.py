"""The replies of a Web Feature Service, and whether one holds all that there is."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from lxml import etree

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo.features import Feature
from gleanery.geo.formats.gml.members import members
from gleanery.geo.formats.gml.reader import read_gml
from gleanery.geo.formats.xml import Element, text_of, walk
from gleanery.geo.sources import Source
from gleanery.geo.urls import count_in, parameters_of, start_of


@dataclass(frozen=True)
class Tally:
    """What one reply to GetFeature holds."""

    returned: int
    matched: int | None
    """The size of the whole layer, if the reply says."""
    first: bytes | None
    """A digest of its first feature, by which a server that ignores `startIndex` is noticed."""


def tally_of(reply: Document) -> Tally:
    source = Source(reply, reply.open)
    root = _root(source)
    stated, returned, first = count_in(root.get("numberReturned")), 0, None
    if parameters_of(reply.url or "").get("resulttype") == "hits":
        return Tally(0, count_in(root.get("numberMatched") or root.get("numberOfFeatures")), None)
    with suppress(InputError):  # a reply that is cut short is reported when it is read
        for element, _ in members(source):
            returned += 1
            first = first or _digest(element)
            if stated:
                break
    return Tally(stated or returned, count_in(root.get("numberMatched")), first)


def read_reply(source: Source) -> Iterator[Feature]:
    """The features of a reply. One that lacks some, and is no page of several, has a fault."""
    root, url, count = _root(source), source.document.address or "", 0
    for feature in read_gml(source):
        count += 1
        yield feature
    asked = parameters_of(url)
    matched = count_in(root.get("numberMatched")) or 0
    is_page = count and not {"count", "maxfeatures", "startindex"}.isdisjoint(asked)
    if asked.get("resulttype") == "hits":
        return
    if not is_page and start_of(url) + count < matched:
        source.faults.append(
            f"is partial: it holds {count} of the service's {matched} features; "
            "crawl the service's capabilities to page through them"
        )
    elif b"truncatedResponse>" in source.tail():
        source.faults.append("is partial: the service cut its reply short")


def read_refusal(source: Source) -> Iterator[Feature]:
    """Raise `InputError` with the text of an exception report."""
    root = [element for _, element in walk(source)][-1]
    raise InputError(f"the service refused: {' '.join((text_of(root) or '').split())[:300]}")


def _root(source: Source) -> Element:
    return next(walk(source, events=("start",)))[1]


def _digest(feature: Element) -> bytes:
    """A digest of the feature's text alone, since some servers make up ids for each reply."""
    return hashlib.sha256(etree.tostring(feature, method="text", encoding="utf-8")).digest()
