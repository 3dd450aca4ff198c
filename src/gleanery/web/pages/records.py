"""A record's page, the evidence for its values, and the thread of a post."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from gleanery.advice import inert_html
from gleanery.crawler import archived
from gleanery.store.reports import Dossier, Source, posts_of
from gleanery.web.display import maps
from gleanery.web.display.charts import charts_of
from gleanery.web.display.text import title_of
from gleanery.web.errors import NotFound
from gleanery.web.parameters import Offset, Text
from gleanery.web.responses import render
from gleanery.web.services import reports
from gleanery.web.services.archive import copy_of, sandboxed
from gleanery.web.services.service import Shared

_POSTS = 200

router = APIRouter()


@router.get("/records/{id}")
def record_page(request: Request, service: Shared, id: Text) -> Response:
    dossiers = reports.thing(service.database, id)
    ontology = reports.stored_classes(service.database)
    records = [dossier.record for dossier in dossiers]
    history = (change for dossier in dossiers for change in dossier.history)
    return render(
        request,
        "records/record",
        id=id,
        title=title_of(records[0], ontology),
        cls=ontology.classes[records[0]["@type"]],
        dossiers=dossiers,
        charts=charts_of(dossiers),
        changes=sorted(history, key=lambda change: change["at"], reverse=True),
        drawing={"shapes": maps.shapes_of(records, ontology), "extents": []},
    )


@router.get("/records/{id}/evidence")
def evidence_page(
    request: Request, service: Shared, id: Text, source: Text, property: Text | None = None
) -> Response:
    dossiers = reports.thing(service.database, id)
    record = dossiers[0].record
    copy = archived(service.database, source)
    ontology = reports.stored_classes(service.database)
    return render(
        request,
        "records/evidence",
        id=id,
        title=title_of(record, ontology),
        cls=ontology.classes[record["@type"]],
        source=_source(dossiers, source),
        has_copy=copy and copy.kind != "binary",
        property=property,
    )


@router.get("/records/{id}/copy")
def highlighted_copy(
    service: Shared, id: Text, source: Text, property: Text | None = None
) -> Response:
    evidence = _source(reports.thing(service.database, id), source).evidence
    values = [(n, entry) for n in evidence if property in (None, n) for entry in evidence[n]]
    return sandboxed(inert_html(copy_of(service.database, source), values))


@router.get("/thread")
def thread_page(
    request: Request, service: Shared, thread: Text, offset: Annotated[Offset, Query()] = 0
) -> Response:
    posts = posts_of(service.database, thread)
    if not posts[offset:]:
        raise NotFound(f"no such posts of the thread {thread} are stored")
    shown = posts[offset : offset + _POSTS]
    return render(
        request, "records/thread", posts=shown, total=len(posts), offset=offset, step=_POSTS
    )


def _source(dossiers: list[Dossier], source: str) -> Source:
    for dossier in dossiers:
        for one in dossier.sources:
            if one.source == source:
                return one
    raise NotFound(f"{source} does not show this record any more")
