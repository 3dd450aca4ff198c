"""The search page."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.export import ROW_FORMATS
from gleanery.records import Value
from gleanery.values.places import find_place, read_coordinates
from gleanery.web.display import base_map, extents_of, has_places, shapes_of, table_of
from gleanery.web.parameters import Search, Text
from gleanery.web.responses import go_to, render
from gleanery.web.searchers import as_results
from gleanery.web.services import (
    Service,
    Shared,
    formats_for,
    next_offset,
    query_of,
    stored_classes,
)

router = APIRouter()


class SearchForm(Search):
    """With the three fields in which a further condition is put together."""

    model_config = ConfigDict(extra="ignore")  # a link that is passed on picks up other parameters

    property: Text | None = None
    sign: Text = "="
    value: Text | None = None


@router.get("/")
def search_page(
    request: Request, service: Shared, asked: Annotated[SearchForm, Query()]
) -> Response:
    if asked.by == "document":
        asked.sort = None  # the form still has the order of the records that it last showed
    given = asked.model_dump(exclude_defaults=True, exclude={"property", "sign", "value"})
    if asked.property and asked.value:
        where = [*asked.where, f"{asked.property}{asked.sign}{asked.value}"]
        return go_to("/", **given | {"where": where})
    ontology = stored_classes(service.database)
    classes = [cls for cls in ontology.concrete if asked.type in (None, cls.name)]
    form: dict[str, Value] = {
        "asked": asked,
        "given": given,
        "ontology": ontology,
        "properties": list(dict.fromkeys(name for cls in classes for name in cls.properties)),
        "has_places": has_places(ontology) or bool(asked.near or asked.utm),
    }
    try:
        results = _results(service, asked)
    except UsageError as error:
        return render(request, "records/search", 400, error=str(error), drawing=None, **form)
    shown = [name for row in results["table"].rows for name in row.cells]  # attributes too
    form["properties"] = list(dict.fromkeys([*form["properties"], *shown]))
    return render(request, "records/search", error=None, **form, **results)


@router.get("/base-map.json")
def base_map_file() -> Response:
    return Response(base_map(), 200, {"cache-control": "max-age=86400"}, "application/json")


def _results(service: Service, asked: Search) -> dict[str, Value]:
    query = replace(query_of(asked), total=True)
    found = service.search(query, as_results)
    ontology = stored_classes(service.database)  # anew, as a crawl may just have added a class
    records = found.records if asked.by == "record" else []
    is_named = asked.near and not read_coordinates(asked.near)
    drawing = {
        "circle": query.near and {"centre": query.near, "radius": query.radius},
        "shapes": shapes_of(records, ontology),
        "extents": extents_of(service.database, found.records),
    }
    return {
        "found": found,
        "query": query,
        "place": find_place(asked.near) if asked.near and is_named else None,
        "table": table_of(records, ontology, asked.sort),
        "next_offset": next_offset(query, found.has_more),
        "formats": formats_for(records, ontology) if records else ROW_FORMATS,
        "drawing": drawing if any(drawing.values()) else None,
    }
