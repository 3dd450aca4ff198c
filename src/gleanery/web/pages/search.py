"""The search page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.records import Value
from gleanery.values.places import find_place, read_coordinates
from gleanery.web.display import maps
from gleanery.web.display.tables import tables_of
from gleanery.web.parameters import Search, Text
from gleanery.web.responses import go_to, render
from gleanery.web.searchers import as_results
from gleanery.web.services import search as finding
from gleanery.web.services.reports import stored_classes
from gleanery.web.services.service import Service, Shared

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
        "has_places": maps.has_places(ontology) or bool(asked.near or asked.utm),
    }
    try:
        results = _results(service, asked)
    except UsageError as error:
        return render(request, "records/search", 400, error=str(error), drawing=None, **form)
    shown = [name for table in results["tables"] for name in table.columns]  # attributes too
    form["properties"] = list(dict.fromkeys([*form["properties"], *shown]))
    return render(request, "records/search", error=None, **form, **results)


def _results(service: Service, asked: Search) -> dict[str, Value]:
    query = finding.query_of(asked)
    found = service.search(query, as_results)
    ontology = stored_classes(service.database)  # anew, as a crawl may just have added a class
    records = found.records if asked.by == "record" else []
    is_named = asked.near and not read_coordinates(asked.near)
    has_posts = any(ontology.classes[record["@type"]].origin == "forum" for record in records)
    drawing = {
        "circle": query.near and {"centre": query.near, "radius": query.radius},
        "shapes": maps.shapes_of(records, ontology),
        "extents": maps.extents_of(service.database, found.records),
    }
    return {
        "found": found,
        "query": query,
        "place": find_place(asked.near) if asked.near and is_named else None,
        "tables": tables_of(records, ontology),
        "next_offset": finding.next_offset(query, found.has_more),
        "formats": [f for f in finding.formats_for(asked) if f != "mbox" or has_posts],
        "drawing": drawing if any(drawing.values()) else None,
    }
