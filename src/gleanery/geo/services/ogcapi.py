"""OGC API Features: from a landing page to its collections, and from those to their features."""

import re
from collections.abc import Iterator

from gleanery.geo.services.wfs import PAGE_SIZE
from gleanery.geo.urls import OGC_ITEMS, parameters_of, with_parameters
from gleanery.records import Value

RESOURCE = re.compile(r"[^?]*/collections(?:/[^/?]+(?:/items(?:/[^/?]+)?)?)?/?(?=$|\?)")

_IS_JSON = re.compile(r"(?:application/)?(?:geo\+?)?json(?:;.*)?|")


def parts_of(description: dict[str, Value]) -> Iterator[str]:
    """The addresses, as written, by which a landing page or a collection leads to features."""
    listed = description["collections"] if isinstance(description.get("collections"), list) else []
    if link := _link(description, "items") or _link(description, "data"):
        yield link
    for collection in listed:
        if isinstance(collection, dict) and collection.get("itemType", "feature") == "feature":
            if link := _link(collection, "items") or _link(collection, "self"):
                yield link


def is_other_form(url: str) -> bool:
    """Whether the address asks for features as HTML, CSV or the like, which would repeat them."""
    form = parameters_of(url).get("f", "") if OGC_ITEMS.match(url) else ""
    return not _IS_JSON.fullmatch(form.replace(" ", "+"))


def in_large_pages(url: str) -> str:
    """The address with a large page size.

    A server gives ten features at a time unless asked, and its own most if asked for more.
    """
    items = OGC_ITEMS.match(url)
    is_first = items and not items[3] and parameters_of(url).keys() <= {"f", "lang"}
    return with_parameters(url, limit=PAGE_SIZE) if is_first else url


def _link(holder: dict[str, Value], relation: str) -> str | None:
    for link in holder["links"] if isinstance(holder.get("links"), list) else ():
        if isinstance(link, dict) and str(link.get("rel")).rpartition("/")[2] == relation:
            if _IS_JSON.fullmatch(str(link.get("type", ""))) and isinstance(link.get("href"), str):
                return str(link["href"])
    return None
