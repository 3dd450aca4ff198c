"""The ontology editor."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from gleanery.crawler import archived_sample
from gleanery.errors import UsageError
from gleanery.records import Value
from gleanery.store.db import Database
from gleanery.web.parameters import Asked, Text
from gleanery.web.responses import go_to, render
from gleanery.web.services import ontologies
from gleanery.web.services.reports import crawled_sites
from gleanery.web.services.service import Shared

_SAMPLE = 10
_EXAMPLE = """\
classes:
  Book:
    properties:
      title: title
      author: person
      price: money
      pages: {type: integer, labels: [length]}
"""

router = APIRouter()


class Draft(Asked):
    name: Text = ""
    text: str = ""
    site: Text | None = None
    """Whose archived pages to try it on."""
    save: bool = False


@router.get("/ontologies")
def editor(
    request: Request,
    service: Shared,
    name: Text | None = None,
    new: bool = False,
    saved: bool = False,
) -> Response:
    name = None if new else name or next(iter(ontologies.stored_texts(service.database)), None)
    text = ontologies.text_of(service.database, name) if name else _EXAMPLE
    return _editor(request, service.database, Draft(name=name or "books", text=text), saved=saved)


@router.post("/ontologies")
def check_or_save(request: Request, service: Shared, draft: Annotated[Draft, Form()]) -> Response:
    if draft.save:
        try:
            ontologies.save(service.database, draft.name, draft.text)
        except UsageError:
            return _editor(request, service.database, draft, status=400)
        return go_to("/ontologies", name=draft.name, saved="yes")
    return _editor(request, service.database, draft)


def _editor(
    request: Request, database: Database, draft: Draft, *, status: int = 200, saved: bool = False
) -> Response:
    sites = crawled_sites(database)
    site = draft.site or next(iter(sites), None)
    return render(
        request,
        "setup/ontologies",
        status,
        draft=draft,
        saved=saved,
        stored=list(ontologies.stored_texts(database)),
        known=list(ontologies.known_texts(database)),
        sites=sites,
        site=site,
        **_trial(database, draft, site),
    )


def _trial(database: Database, draft: Draft, site: str | None) -> dict[str, Value]:
    try:
        ontology = ontologies.checked(draft.name, draft.text)
        outcomes = ontologies.tried_on(
            ontology, archived_sample(database, site, _SAMPLE) if site else []
        )
    except UsageError as error:
        return {"error": str(error)}
    return {"error": None, "ontology": ontology, "outcomes": outcomes}
