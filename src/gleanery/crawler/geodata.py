"""The guide for a crawl that is after geodata."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from gleanery.crawler.bodies import Limit
from gleanery.crawler.guides import Guide
from gleanery.crawler.links import Link
from gleanery.crawler.pages import DATA
from gleanery.crawler.paging import Pager
from gleanery.crawler.urls import path_of, resolve
from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo import wfs
from gleanery.geo.formats import root_name
from gleanery.geo.pointers import addresses_in

_PACKED = ("zip", "gz", "tgz", "tar", "bz2", "xz")
_DATA_FILE = re.compile(
    r"(?i)\.(?:gml|km[lz]|(?:geo|topo)?json|geojson[ls]|gpx|gpkg|xml|zip|gz)(?:$|[?&\"%])"
)
_NEVER_DATA = re.compile(r"(?:image|audio|video|font)/.*|text/css|application/pdf")


class GeoGuide(Guide):
    """Any reply may be geodata. A Web Feature Service's layers are paged to their end."""

    def __init__(self, pager: Pager) -> None:
        super().__init__(pager)
        self._firsts: dict[str, dict[bytes, int]] = {}
        """For each layer, where each of its pages starts, by the page's first feature."""
        self._sizes: dict[str, int] = {}

    def wants(self, url: str) -> bool:
        ending = path_of(url).partition("?")[0].rpartition(".")[2].lower()
        return ending in _PACKED or super().wants(url)

    def limit(self, url: str, media_type: str) -> Limit | None:
        """Servers send data as `text/html`, too."""
        return None if _NEVER_DATA.fullmatch(media_type) and not _DATA_FILE.search(url) else DATA

    def repeats_pages(self, document: Document) -> bool:
        """A feed may hold places, or lead to them."""
        return False

    def follows_offsite(self, url: str, target: str) -> bool:
        return bool(_DATA_FILE.search(path_of(target)) or _DATA_FILE.search(path_of(url)))

    def links(self, document: Document) -> Iterable[Link]:
        """A service that cannot be paged to its end is an `InputError`."""
        url, root = document.url or "", root_name(document) or ""
        asked = wfs.parameters_of(url)
        if root == "WFS_Capabilities":
            further: Iterable[str] = wfs.layer_urls(document)
        elif root == "FeatureCollection" and asked.get("request", "").lower() == "getfeature":
            further = self._next_page(document, url)
        elif root.endswith("ExceptionReport") and "request" not in asked:
            further = [wfs.capabilities_url(url)]
        else:
            yield from self._mentioned(document)
            return
        yield from (Link(found, step=0) for link in further if (found := resolve(url, link)))

    def _mentioned(self, document: Document) -> Iterator[Link]:
        links: list[Link] = []
        with suppress(InputError):  # whoever reads the document reports what is wrong with it
            links += () if document.is_data else super().links(document)
            base = document.base_url or document.source
            for address, is_next in addresses_in(document):
                if url := resolve(base, address):
                    links.append(Link(url, step=0 if is_next else 1))
        for link in links:
            asked = wfs.parameters_of(link.url)
            is_service = asked.get("service", "").lower() == "wfs" or re.search(
                r"(?i)/wfs(?:server)?\??$", link.url
            )
            if is_service and "request" not in asked:
                link = link._replace(url=wfs.capabilities_url(link.url))
            yield link

    def _next_page(self, reply: Document, url: str) -> list[str]:
        tally, start = wfs.tally_of(reply), wfs.start_of(url)
        layer = wfs.with_parameters(url, ("startindex", "count", "maxfeatures", "resulttype"))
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
