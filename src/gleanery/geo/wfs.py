"""Web Feature Services: the requests for their layers, and whether a reply is all there is."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urlencode, urljoin

from lxml import etree

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo.elements import Element, local, text_of, walk
from gleanery.geo.features import Feature
from gleanery.geo.gml import read_gml
from gleanery.geo.gml_geometry import HREF
from gleanery.geo.gml_members import members
from gleanery.geo.sources import Source

PAGE_SIZE = 1000
"""The cap that most public services set themselves."""

_OF_CAPABILITIES = ("service", "request", "version", "acceptversions", "sections", "acceptformats")


@dataclass(frozen=True)
class Tally:
    """What one reply to GetFeature holds."""

    returned: int
    matched: int | None
    """The size of the whole layer, if the reply says."""
    first: bytes | None
    """A digest of its first feature, by which a server that ignores `startIndex` is noticed."""


def parameters_of(url: str) -> dict[str, str]:
    """By their names in lower case."""
    return {name.lower(): value for name, value in parse_qsl(url.partition("?")[2])}


def with_parameters(url: str, without: tuple[str, ...] = (), /, **added: str | int) -> str:
    base, _, query = url.partition("?")
    dropped = {*without, *map(str.lower, added)}
    kept = [pair for pair in query.split("&") if pair.partition("=")[0].lower() not in dropped]
    return f"{base}?" + "&".join(filter(None, [*kept, urlencode(added, safe=":", quote_via=quote)]))


def start_of(url: str) -> int:
    return _count(parameters_of(url).get("startindex")) or 0


def capabilities_url(url: str) -> str:
    return with_parameters(url, service="WFS", request="GetCapabilities")


def page_url(url: str, start: int) -> str:
    """`startIndex` is standard from version 2.0, and most servers honour it in the others too."""
    size = "maxFeatures" if parameters_of(url).get("version", "").startswith("1.") else "count"
    return with_parameters(url, ("count", "maxfeatures"), **{size: PAGE_SIZE, "startIndex": start})


def layer_urls(capabilities: Document) -> Iterator[str]:
    """The first request for each layer. Version 1.1 tells a layer's size only when asked apart."""
    root = [element for _, element in walk(_source(capabilities))][-1]
    version = root.get("version", "2.0.0")
    service = _endpoint(root, capabilities.url or "")
    paging = text_of(root.find(".//{*}Constraint[@name='ImplementsResultPaging']/{*}DefaultValue"))
    for name in filter(None, map(text_of, root.iterfind(".//{*}FeatureType/{*}Name"))):
        url = with_parameters(
            service, _OF_CAPABILITIES, service="WFS", version=version, request="GetFeature"
        )
        if version.startswith("1."):
            url = with_parameters(url, typeName=name)
            if version.startswith("1.1"):
                yield with_parameters(url, resultType="hits")
            yield url
        elif (paging or "").lower() == "false":
            yield with_parameters(url, typeNames=name)
        else:
            yield with_parameters(url, typeNames=name, count=PAGE_SIZE)


def tally_of(reply: Document) -> Tally:
    source = _source(reply)
    root = _root(source)
    stated, returned, first = _count(root.get("numberReturned")), 0, None
    if parameters_of(reply.url or "").get("resulttype") == "hits":
        return Tally(0, _count(root.get("numberMatched") or root.get("numberOfFeatures")), None)
    with suppress(InputError):  # a reply that is cut short is reported when it is read
        for element, _ in members(source):
            returned += 1
            first = first or _digest(element)
            if stated:
                break
    return Tally(stated or returned, _count(root.get("numberMatched")), first)


def read_reply(source: Source) -> Iterator[Feature]:
    """A feature collection. One that lacks features, and is no page of several, is partial."""
    root, url, count = _root(source), source.document.address or "", 0
    for feature in read_gml(source):
        count += 1
        yield feature
    asked = parameters_of(url)
    matched = _count(root.get("numberMatched")) or 0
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
    """An exception report, which says nothing about which features exist."""
    root = [element for _, element in walk(source)][-1]
    raise InputError(f"the service refused: {' '.join((text_of(root) or '').split())[:300]}")


def _source(document: Document) -> Source:
    return Source(document, document.open)


def _root(source: Source) -> Element:
    return next(walk(source, events=("start",)))[1]


def _endpoint(capabilities: Element, url: str) -> str:
    """The address that answered; servers behind proxies often advertise one that is internal."""
    if "request" in parameters_of(url):
        return url
    for get in capabilities.iterfind(".//{*}Get"):
        if any("GetFeature" in (e.get("name"), local(e.tag)) for e in get.iterancestors()):
            with suppress(ValueError):
                return urljoin(url, get.get(HREF) or get.get("onlineResource", ""))
    return url


def _digest(feature: Element) -> bytes:
    """Of its text alone, since some servers make up ids for each reply."""
    return hashlib.sha256(etree.tostring(feature, method="text", encoding="utf-8")).digest()


def _count(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 19 else None
