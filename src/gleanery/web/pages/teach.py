"""Teaching by pointing: choose a property, click its value, see the effect, confirm."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Query, Request
from pydantic import ConfigDict, Field
from starlette.responses import Response

from gleanery.advice import inert_html, texts_at
from gleanery.errors import UsageError
from gleanery.web.parameters import Asked, Correction, Number, Text, Undoing
from gleanery.web.responses import go_to, link, render
from gleanery.web.services import (
    SANDBOX,
    Shared,
    TeachablePage,
    archived_pages,
    ontologies_for,
    sandboxed,
    source_of,
    thing_by_id,
    title_of_entry,
    undo_correction,
)

router = APIRouter()


class Subject(Asked):
    """What is being taught. The links of the page pass it on."""

    model_config = ConfigDict(extra="ignore")

    source: Text
    ontology: Text | None = None
    property: Text | None = None
    entry: Number | None = None


class Teaching(Subject):
    record: Text | None = None
    """The `@id` that the user came from, which tells the ontology and the entry."""
    at: Number | None = None
    wider: Number = 0
    text: Text | None = None
    absent: bool = False
    saved: bool = False


class Copy(Subject):
    candidate: list[Text] = Field(default=[], max_length=10)


class Click(Correction):
    at: Number | None = None
    """The number of the text that was clicked, which tells two equal ones apart."""


@router.get("/teach")
def teach_page(request: Request, service: Shared, asked: Annotated[Teaching, Query()]) -> Response:
    """The value is the `text` that was typed, or the text `at` a click, taken `wider` by steps."""
    database, entry = service.database, asked.entry
    per_site = thing_by_id(database, asked.record) if asked.record else []
    type = next((details.record["@type"] for details in per_site), None)
    page = TeachablePage.at(database, asked.source, asked.ontology, type, asked.property)
    if per_site:
        entry = page.entry_with(source_of(per_site, asked.source).evidence)
    name = asked.property or page.properties[0]
    about = {"source": asked.source, "ontology": page.ontology.name, "property": name}
    at = None if asked.text or asked.absent else asked.at
    texts = [] if at is None else texts_at(page.document, at)[asked.wider :]
    text, preview, error = asked.text or next(iter(texts), None), None, None
    try:
        if text or asked.absent:
            given = {"text": text, "absent": asked.absent, "entry": entry}
            preview = page.preview(Correction.model_validate(about | given), at)
    except UsageError as refused:
        error = str(refused)
    return render(
        request,
        "sites/teach",
        about=about | {"entry": entry},
        site=page.site,
        ontologies=ontologies_for(database, page.site),
        pages=list(dict.fromkeys([*archived_pages(database, page.site), asked.source])),
        entries=list(map(title_of_entry, page.entries)),
        values=page.values(entry),
        property=name,
        text=text,
        absent=asked.absent,
        at=at,
        wider=asked.wider,
        around=next(iter(texts[1:]), None),
        preview=preview,
        error=error,
        saved=asked.saved,
        sandbox=SANDBOX,
    )


@router.get("/teach/copy")
def copy_to_point_at(service: Shared, asked: Annotated[Copy, Query()]) -> Response:
    page = TeachablePage.at(service.database, asked.source, asked.ontology, name=asked.property)
    shown = page.shown(asked.property or page.properties[0], asked.entry, asked.candidate)
    target = link("/teach", **asked.model_dump(exclude={"candidate"})) + "&at="
    return sandboxed(inert_html(page.document, shown, pointing=target))


@router.post("/teach")
def confirm(service: Shared, asked: Annotated[Click, Form()], later: BackgroundTasks) -> Response:
    service.crawls.refuse_during_round()
    page = TeachablePage.at(service.database, asked.source, asked.ontology, name=asked.property)
    page.save(page.preview(asked, asked.at), later)
    return go_to("/teach", **asked.model_dump(include=set(Subject.model_fields)), saved="yes")


@router.post("/teach/undo")
def undo(service: Shared, asked: Annotated[Undoing, Form()], later: BackgroundTasks) -> Response:
    service.crawls.refuse_during_round()
    undo_correction(service.database, asked.ontology, asked.site, asked.id, later)
    return go_to("/site", name=asked.site)
