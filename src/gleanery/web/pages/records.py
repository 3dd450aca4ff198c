"""A record's page, the evidence for its values, and the thread of a post."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from gleanery.crawler import archived
from gleanery.store.reports import posts_of
from gleanery.web.display import charts_of, shapes_of, title_of
from gleanery.web.errors import NotFound
from gleanery.web.parameters import Offset, Text
from gleanery.web.responses import render
from gleanery.web.services import (
    Shared,
    marked_copy,
    sandboxed,
    source_of,
    stored_classes,
    teachable_in,
    thing_by_id,
)

_POSTS = 200

router = APIRouter()


@router.get("/records/{id}")
def record_page(request: Request, service: Shared, id: Text) -> Response:
    per_site = thing_by_id(service.database, id)
    ontology = stored_classes(service.database)
    records = [details.record for details in per_site]
    history = (change for details in per_site for change in details.history)
    return render(
        request,
        "records/record",
        id=id,
        title=title_of(records[0], ontology),
        cls=ontology.classes[records[0]["@type"]],
        teachable=teachable_in(ontology.classes[records[0]["@type"]], ontology),
        per_site=per_site,
        charts=charts_of(per_site),
        changes=sorted(history, key=lambda change: change["at"], reverse=True),
        drawing={"shapes": shapes_of(records, ontology), "extents": []},
    )


@router.get("/records/{id}/evidence")
def evidence_page(
    request: Request, service: Shared, id: Text, source: Text, property: Text | None = None
) -> Response:
    per_site = thing_by_id(service.database, id)
    record = per_site[0].record
    copy = archived(service.database, source)
    ontology = stored_classes(service.database)
    return render(
        request,
        "records/evidence",
        id=id,
        title=title_of(record, ontology),
        cls=ontology.classes[record["@type"]],
        source=source_of(per_site, source),
        has_copy=copy and copy.kind != "binary",
        property=property,
    )


@router.get("/records/{id}/copy")
def highlighted_copy(
    service: Shared, id: Text, source: Text, property: Text | None = None
) -> Response:
    per_site = thing_by_id(service.database, id)
    cls = stored_classes(service.database).classes[per_site[0].record["@type"]]
    said = source_of(per_site, source)
    names = [property] if property else list(said.evidence)
    return sandboxed(marked_copy(service.database, cls, said, names))


@router.get("/thread")
def thread_page(
    request: Request,
    service: Shared,
    thread: Text,
    offset: Annotated[Offset, Query()] = 0,
    post: Text | None = None,
) -> Response:
    """With `post`, an `@id`, the part of the thread that has that post."""
    posts = posts_of(service.database, thread)
    offset = next((n - n % _POSTS for n, each in enumerate(posts) if each["@id"] == post), offset)
    if not posts[offset:]:
        raise NotFound(f"no such posts of the thread {thread} are stored")
    shown = posts[offset : offset + _POSTS]
    return render(
        request, "records/thread", posts=shown, total=len(posts), offset=offset, step=_POSTS
    )
