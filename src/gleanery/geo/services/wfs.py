"""Web Feature Services: the requests for their layers and pages."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from gleanery.documents import Document
from gleanery.geo.formats import HREF, Element, local, text_of, walk
from gleanery.geo.sources import Source
from gleanery.geo.urls import parameters_of, with_parameters

PAGE_SIZE = 1000
"""The cap that most public services set themselves."""

_OF_CAPABILITIES = ("service", "request", "version", "acceptversions", "sections", "acceptformats")


def capabilities_url(url: str) -> str:
    return with_parameters(url, service="WFS", request="GetCapabilities")


def page_url(url: str, start: int) -> str:
    """The request for the page that starts at this feature.

    `startIndex` is standard from version 2.0, and most servers honour it in the others too.
    """
    size = "maxFeatures" if parameters_of(url).get("version", "").startswith("1.") else "count"
    return with_parameters(url, ("count", "maxfeatures"), **{size: PAGE_SIZE, "startIndex": start})


def layer_urls(capabilities: Document) -> Iterator[str]:
    """The first request for each layer. Version 1.1 tells a layer's size only when asked apart."""
    root = [element for _, element in walk(Source(capabilities, capabilities.open))][-1]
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


def _endpoint(capabilities: Element, url: str) -> str:
    """The address that answered; servers behind proxies often advertise one that is internal."""
    if "request" in parameters_of(url):
        return url
    for get in capabilities.iterfind(".//{*}Get"):
        if any("GetFeature" in (e.get("name"), local(e.tag)) for e in get.iterancestors()):
            with suppress(ValueError):
                return urljoin(url, get.get(HREF) or get.get("onlineResource", ""))
    return url
