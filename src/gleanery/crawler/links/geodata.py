"""Which links and replies matter in a crawl for geodata."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from gleanery.crawler.http import DATA, Limit
from gleanery.crawler.links.anchors import Link
from gleanery.crawler.links.policy import LinkPolicy
from gleanery.crawler.paging import ApiPage, Pager, read_api_page
from gleanery.crawler.urls import path_of, resolve
from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo.detect import reader_for, root_name
from gleanery.geo.formats import page_of, tally_of
from gleanery.geo.services import addresses_in, arcgis, ogcapi, wfs
from gleanery.geo.sources import Source
from gleanery.geo.urls import (
    ARCGIS_QUERY,
    OGC_ITEMS,
    layer_address,
    parameters_of,
    start_of,
    with_parameters,
)

_PACKED = ("zip", "gz", "tgz", "tar", "bz2", "xz")
_DATA_FILE = re.compile(
    r"(?i)\.(?:gml|km[lz]|(?:geo|topo)?json|geojson[ls]|gpx|gpkg|[ct]sv|xml|zip|gz)(?:$|[?&\"%])"
)
_NEVER_DATA = re.compile(r"(?:image|audio|video|font)/.*|text/css|application/pdf")


class GeoPolicy(LinkPolicy):
    """Reads any reply that may be geodata, and pages each layer of a service to its end."""

    def __init__(self, pager: Pager) -> None:
        super().__init__(pager)
        self._firsts: dict[str, dict[bytes, int]] = {}
        """For each layer, where each of its pages starts, by the page's first feature."""
        self._sizes: dict[str, int] = {}
        self._collections: dict[str, str] = {}
        """The one address by which each collection of an OGC API is asked for."""

    def wants(self, url: str) -> bool:
        ending = path_of(url).partition("?")[0].rpartition(".")[2].lower()
        return ending in _PACKED or super().wants(url)

    def is_api(self, url: str) -> bool:
        return ogcapi.RESOURCE.match(url) is not None or super().is_api(url)

    def limit(self, url: str, media_type: str) -> Limit | None:
        """The limit for data, even for `text/html`, which some servers send it as."""
        return None if _NEVER_DATA.fullmatch(media_type) and not _DATA_FILE.search(url) else DATA

    def repeats_pages(self, document: Document) -> bool:
        """Never, since a feed may hold places or lead to them."""
        return False

    def follows_offsite(self, url: str, target: str) -> bool:
        return bool(_DATA_FILE.search(path_of(target)) or _DATA_FILE.search(path_of(url)))

    def links(self, document: Document) -> Iterable[Link]:
        """The links to data. A service that cannot be paged to its end is an `InputError`."""
        url, root = document.url or "", root_name(document) or ""
        asked = parameters_of(url)
        if root == "WFS_Capabilities":
            further: Iterable[str] = wfs.layer_urls(document)
        elif root == "FeatureCollection" and asked.get("request", "").lower() == "getfeature":
            further = self._next_page(document, url)
        elif root.endswith("ExceptionReport") and "request" not in asked:
            further = [wfs.capabilities_url(url)]
        elif arcgis.RESOURCE.match(url) and document.kind != "json":
            further = [arcgis.description_url(url)]
        elif document.kind == "json" and (parts := self._in_a_service(document, url)) is not None:
            further = parts
        else:
            yield from self._mentioned(document)
            yield from self._further_features(document, url)
            return
        yield from (Link(found, step=0) for link in further if (found := resolve(url, link)))

    def _mentioned(self, document: Document) -> Iterator[Link]:
        links: list[Link] = []
        with suppress(InputError):  # whoever reads the document reports what is wrong with it
            links += () if document.is_data else super().links(document)
            base = document.base_url or document.source
            links += (
                Link(url) for found in addresses_in(document) if (url := resolve(base, found))
            )
        for link in links:
            if ogcapi.is_other_form(link.url):
                continue
            asked = parameters_of(link.url)
            is_service = asked.get("service", "").lower() == "wfs" or re.search(
                r"(?i)/wfs(?:server)?\??$", link.url
            )
            if is_service and "request" not in asked:
                link = link._replace(url=wfs.capabilities_url(link.url))
            elif arcgis.RESOURCE.match(link.url):
                link = link._replace(url=arcgis.description_url(link.url))
            yield link._replace(url=self._as_collection(link.url))

    def _as_collection(self, url: str) -> str:
        """One address for a collection, of the several by which a service links to it."""
        larger = ogcapi.in_large_pages(url)
        return url if larger == url else self._collections.setdefault(layer_address(url), larger)

    def _in_a_service(self, reply: Document, url: str) -> list[str] | None:
        """Where a part of an ArcGIS service or an OGC API leads; None if the reply is not one."""
        is_query = ARCGIS_QUERY.match(url)
        if not is_query and reader_for(reply):
            return None
        try:
            page = page_of(reply)
        except InputError:
            if is_query or arcgis.RESOURCE.match(url):
                raise
            return None
        if is_query:
            following = arcgis.next_query(url, page)
            onward = (
                self.pager.follow(reply, ApiPage(items=page.features), following)
                if following
                else None
            )
            return [onward] if onward else []
        if arcgis.RESOURCE.match(url):
            return list(arcgis.parts_of(url, page.members))
        urls = filter(None, (resolve(url, part) for part in ogcapi.parts_of(page.members)))
        parts = list(map(self._as_collection, urls))
        return parts + [link.url for link in self._further_features(reply, url)] if parts else None

    def _further_features(self, reply: Document, url: str) -> Iterator[Link]:
        """The next page of JSON. Its features are streamed, as they may be too many for a tree."""
        if reply.kind != "json":
            return
        ends = reply.head + Source(reply, reply.open).tail()
        if not ("?" in url or OGC_ITEMS.match(url) or reply.headers or b"next" in ends):
            return
        try:
            page = page_of(reply)
            api_page = read_api_page(Document(url, json.dumps(page.members).encode()))
        except InputError:  # whoever reads the reply reports what is wrong with it
            return
        api_page.items = page.features if reader_for(reply) else api_page.items
        if following := self.pager.follow(reply, api_page):
            yield Link(following, step=0)

    def _next_page(self, reply: Document, url: str) -> list[str]:
        tally, start = tally_of(reply), start_of(url)
        layer = with_parameters(url, ("startindex", "count", "maxfeatures", "resulttype"))
        if tally.matched is not None:
            self._sizes[layer] = tally.matched
        if not tally.first:
            return []
        earlier = self._firsts.setdefault(layer, {}).setdefault(tally.first, start)
        if earlier != start and start > 0:
            if self._sizes.get(layer, start + 1) <= start:
                return []
            size = (
                f"of {self._sizes[layer]} features" if layer in self._sizes else "features or more"
            )
            raise InputError(
                f"the layer is partial: the service ignores startIndex, and gave {start} {size}"
            )
        if tally.matched is not None and start + tally.returned >= tally.matched:
            return []
        return [wfs.page_url(url, start + tally.returned)]
