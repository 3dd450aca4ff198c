"""The addresses of geodata services: their parameters, and the layer that each asks for."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode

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
    """The name of the layer that the address asks for.

    `wells` for an OGC API's collection, and `Fire/0` for a layer of an ArcGIS service.
    """
    if items := OGC_ITEMS.match(url):
        return unquote(items[2])
    query = ARCGIS_QUERY.match(url)
    return f"{unquote(query[1])}/{query[2]}" if query else None


def parameters_of(url: str) -> dict[str, str]:
    """The query's parameters, by their names in lower case."""
    return {name.lower(): value for name, value in parse_qsl(url.partition("?")[2])}


def with_parameters(url: str, without: tuple[str, ...] = (), /, **added: str | int) -> str:
    base, _, query = url.partition("?")
    dropped = {*without, *map(str.lower, added)}
    kept = [pair for pair in query.split("&") if pair.partition("=")[0].lower() not in dropped]
    return f"{base}?" + "&".join(filter(None, [*kept, urlencode(added, safe=":", quote_via=quote)]))


def start_of(url: str) -> int:
    return count_in(parameters_of(url).get("startindex")) or 0


def count_in(text: str | None) -> int | None:
    """The whole number that a parameter or an attribute holds, if it holds one."""
    return int(text) if text and text.isdecimal() and len(text) < 19 else None
