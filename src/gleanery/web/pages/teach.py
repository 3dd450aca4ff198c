"""Teaching by pointing: choose a property, click its value, see the effect, confirm."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Query, Request
from starlette.responses import Response

from gleanery.advice import inert_html, texts_at
from gleanery.errors import UsageError
from gleanery.records import is_filled
from gleanery.web.parameters import Click, Text, Undoing
from gleanery.web.responses import go_to, link, render
from gleanery.web.services.archive import SANDBOX, sandboxed
from gleanery.web.services.service import Shared
from gleanery.web.services.teaching import Pupil, undo_correction

router = APIRouter()


@router.get("/teach")
def teach_page(
    request: Request,
    service: Shared,
    source: Text,
    property: Text | None = None,
    at: Annotated[int | None, Query(ge=0, le=2**31)] = None,
    wider: Annotated[int, Query(ge=0)] = 0,
    text: Text | None = None,
    saved: bool = False,
) -> Response:
    """The value is the `text` that was typed, or the text `at` a click, taken `wider` by steps."""
    pupil = Pupil.at(service.database, source)
    property = property or pupil.properties[0]
    texts = [] if at is None else texts_at(pupil.page, at)[wider:]
    pointed, preview, error = text or next(iter(texts), None), None, None
    try:
        preview = pupil.preview(property, pointed, None if text else at) if pointed else None
    except UsageError as refused:
        error = str(refused)
    records = pupil.records()
    return render(
        request,
        "sites/teach",
        source=source,
        pupil=pupil,
        values={n: [r[n] for r in records if is_filled(r.get(n))] for n in pupil.properties},
        property=property,
        text=pointed,
        at=None if text else at,
        around=texts[1:] and (texts[1], at, wider + 1),
        preview=preview,
        error=error,
        saved=saved,
        sandbox=SANDBOX,
    )


@router.get("/teach/copy")
def copy_to_point_at(service: Shared, source: Text, property: Text) -> Response:
    pupil = Pupil.at(service.database, source)
    values = [
        (property, e) for record in pupil.records() for e in record.evidence.get(property, ())
    ]
    target = link("/teach", source=source, property=property) + "&at="
    return sandboxed(inert_html(pupil.page, values, pointing=target))


@router.post("/teach")
def confirm(service: Shared, asked: Annotated[Click, Form()], later: BackgroundTasks) -> Response:
    service.crawls.refuse_during_round()
    pupil = Pupil.at(service.database, asked.source)
    pupil.save(pupil.preview(asked.property, asked.text, asked.at), later)
    return go_to("/teach", source=asked.source, property=asked.property, saved="yes")


@router.post("/teach/undo")
def undo(service: Shared, asked: Annotated[Undoing, Form()], later: BackgroundTasks) -> Response:
    service.crawls.refuse_during_round()
    undo_correction(service.database, asked.ontology, asked.site, asked.id, later)
    return go_to("/site", name=asked.site)
