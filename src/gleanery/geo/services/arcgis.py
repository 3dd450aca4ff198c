"""ArcGIS REST services: from a catalogue down to the queries for each layer's pages."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from gleanery.errors import InputError
from gleanery.geo.formats import Page, id_field
from gleanery.geo.urls import AFTER_ID, parameters_of, with_parameters
from gleanery.records import Value

RESOURCE = re.compile(
    r"(?i)(?:(?P<root>[^?]*/rest/services)(?:/[^/?]+)?"
    r"|[^?]*/(?:Feature|Map)Server(?P<layer>/\d+)?)/?(?=$|\?)"
)
"""A catalogue or a folder of it, a service, or a layer."""


def description_url(url: str) -> str:
    path, mark, query = url.partition("?")
    return with_parameters(path.rstrip("/") + mark + query, f="json")


def parts_of(url: str, description: dict[str, Value]) -> Iterator[str]:
    """The requests for what a resource's description lists. A token in its address is kept."""
    check(description)
    path, _, query = url.partition("?")
    resource = RESOURCE.match(url)
    if resource and resource["root"]:
        services = [s for s in _objects(description, "services") if s.get("name")]
        with_features = {s["name"] for s in services if s.get("type") == "FeatureServer"}
        folders = description["folders"] if isinstance(description.get("folders"), list) else []
        for name in map(str, folders):
            yield f"{resource['root']}/{quote(name)}?{query}"
        for service in services:  # most layers are served in both ways
            kind = "FeatureServer" if service["name"] in with_features else "MapServer"
            if service.get("type") == kind:
                yield f"{resource['root']}/{quote(str(service['name']))}/{kind}?{query}"
    elif resource and not resource["layer"]:
        for layer in _objects(description, "layers"):
            if isinstance(layer.get("id"), int) and not layer.get("subLayerIds"):
                yield f"{path.rstrip('/')}/{layer['id']}?{query}"
    elif description.get("type") not in ("Group Layer", "Raster Layer"):
        yield _first_query(f"{path.rstrip('/')}/query?{query}", description)


def next_query(url: str, page: Page) -> str | None:
    """The query for the layer's next page; None after the last."""
    check(page.members)
    if not page.is_cut:
        return None
    if not page.features:
        raise InputError("the layer is partial: the service says it has more, and gives none")
    if AFTER_ID.search(url) and page.largest_id is not None:
        return AFTER_ID.sub(rf"\1%3E{page.largest_id}", url)
    start = parameters_of(url).get("resultoffset", "")
    start = start if start.isdecimal() and len(start) < 12 else "0"
    return with_parameters(url, resultOffset=int(start) + len(page.features))


def check(reply: dict[str, Value]) -> None:
    """Raise `InputError` if the reply is an error, which ArcGIS sends with the status 200."""
    if isinstance(error := reply.get("error"), dict):
        said = error.get("message") or error.get("details") or error.get("code")
        raise InputError(f"the service refused: {str(said)[:300]}")


def _first_query(url: str, layer: dict[str, Value]) -> str:
    """The query for a layer's first page, in the order of the ids so that no pages overlap."""
    abilities, id = layer.get("advancedQueryCapabilities"), id_field(layer)
    can = abilities if isinstance(abilities, dict) else {}
    is_by_id = id and not can.get("supportsPagination", layer.get("currentVersion") is None)
    where = f"{id}>-1" if is_by_id else "1=1"
    url = with_parameters(url, where=where, outFields="*", outSR=4326, f="json").replace("%2A", "*")
    return (
        with_parameters(url, orderByFields=id) if id and can.get("supportsOrderBy", True) else url
    )


def _objects(description: dict[str, Value], key: str) -> list[dict[str, Value]]:
    listed = description[key] if isinstance(description.get(key), list) else []
    return [item for item in listed if isinstance(item, dict)]
