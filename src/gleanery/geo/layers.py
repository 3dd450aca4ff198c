"""The layer of a service that an address asks for, whichever of its pages or forms that is."""

import re
from urllib.parse import unquote

OGC_ITEMS = re.compile(r"([^?]*/collections/([^/?]+)/items)(/[^/?]+)?/?(?=$|\?)")
ARCGIS_QUERY = re.compile(r"(?i)[^?]*/([^/?]+)/(?:Feature|Map)Server/(\d+)/query/?(?=$|\?)")
AFTER_ID = re.compile(r"(?<=[?&]where=)([\w.]+)%3E-?\d+(?=$|&)")
"""How a layer that has no `resultOffset` is paged."""

_OF_A_WFS = re.compile(r"(?i)(?<=[?&])(?:startindex|count|maxfeatures)=\d*&?")
_OF_ARCGIS = re.compile(r"(?i)(?<=[?&])result(?:offset|recordcount)=\d*&?")


def layer_address(url: str) -> str:
    """What the pages of one layer have in common.

    In an OGC API a feature's id holds for its whole collection, however that is filtered.
    """
    if items := OGC_ITEMS.match(url):
        return items[1]
    if ARCGIS_QUERY.match(url):
        return _OF_ARCGIS.sub("", AFTER_ID.sub(r"\1", url)).rstrip("?&")
    return _OF_A_WFS.sub("", url).rstrip("?&")


def layer_name(url: str) -> str | None:
    """`wells` for an OGC API's collection, and `Fire/0` for a layer of an ArcGIS service."""
    if items := OGC_ITEMS.match(url):
        return unquote(items[2])
    query = ARCGIS_QUERY.match(url)
    return f"{unquote(query[1])}/{query[2]}" if query else None
