"""The ontology editor."""

from itertools import count
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from gleanery.crawler import archived_sample
from gleanery.errors import UsageError
from gleanery.records import Value
from gleanery.store.db import Database
from gleanery.web.errors import Taken
from gleanery.web.parameters import Asked, Text
from gleanery.web.responses import go_to, render
from gleanery.web.services import (
    Shared,
    checked_ontology,
    crawled_sites,
    known_texts,
    ontology_text,
    refuse_to_replace,
    stored_texts,
    trial_outcomes,
    version_of,
)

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
    opened: Text | None = None
    """The version that the editor began with, which saving may replace without a question."""
    save: Text | None = None
    """`yes`, or the version that the user has agreed to replace."""


@router.get("/ontologies")
def editor(
    request: Request,
    service: Shared,
    name: Text | None = None,
    new: bool = False,
    saved: bool = False,
) -> Response:
    database, known = service.database, known_texts(service.database)
    if name := None if new else name or next(iter(stored_texts(database)), None):
        text = ontology_text(database, name)
        draft = Draft(name=name, text=text, opened=version_of(name, text))
    else:
        names = ("books" if number == 1 else f"books-{number}" for number in count(1))
        draft = Draft(name=next(each for each in names if each not in known), text=_EXAMPLE)
    return _editor(request, database, draft, saved=saved)


@router.post("/ontologies")
def check_or_save(request: Request, service: Shared, draft: Annotated[Draft, Form()]) -> Response:
    draft.name = " ".join(draft.name.split())
    if not draft.save:
        return _editor(request, service.database, draft)
    try:
        checked_ontology(draft.name, draft.text)
        refuse_to_replace(service.database, draft.name, (draft.opened, draft.save))
    except Taken as clash:
        return _editor(request, service.database, draft, 409, clash=str(clash))
    except UsageError:
        return _editor(request, service.database, draft, 400)
    service.save_ontology(draft.name, draft.text.replace("\r\n", "\n"))  # as a form sends them
    return go_to("/ontologies", name=draft.name, saved="yes")


def _editor(
    request: Request,
    database: Database,
    draft: Draft,
    status: int = 200,
    *,
    saved: bool = False,
    clash: str | None = None,
) -> Response:
    sites = crawled_sites(database, draft.name)
    site = draft.site or next(iter(sites), None)
    return render(
        request,
        "setup/ontologies",
        status,
        clash=clash,
        theirs=clash and version_of(draft.name, ontology_text(database, draft.name)),
        draft=draft,
        saved=saved,
        stored=list(stored_texts(database)),
        known=list(known_texts(database)),
        sites=sites,
        site=site,
        **_trial(database, draft, site),
    )


def _trial(database: Database, draft: Draft, site: str | None) -> dict[str, Value]:
    try:
        ontology = checked_ontology(draft.name, draft.text)
        outcomes = trial_outcomes(
            ontology, archived_sample(database, site, _SAMPLE) if site else [], database
        )
    except UsageError as error:
        return {"error": str(error)}
    return {"error": None, "ontology": ontology, "outcomes": outcomes}
