"""Reviewing a site: its doubtful and missing properties, each settled with one click."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Request
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.store.db import Database
from gleanery.web.errors import status_of
from gleanery.web.parameters import Correction, Text
from gleanery.web.responses import go_to, render
from gleanery.web.services import SANDBOX, Shared, TeachablePage, all_sites, questions_for

router = APIRouter()


@router.get("/review")
def review_page(
    request: Request, service: Shared, site: Text | None = None, saved: Text | None = None
) -> Response:
    if site is not None:
        return _questions(request, service.database, site, saved=saved)
    sites = [each for each in all_sites(service.database) if each["doubts"] or each["missing"]]
    sites.sort(key=lambda each: (-len(each["doubts"]), -len(each["missing"])))
    return render(request, "sites/review", site=None, sites=sites)


@router.post("/review")
def answer(
    request: Request, service: Shared, asked: Annotated[Correction, Form()], later: BackgroundTasks
) -> Response:
    page = TeachablePage.at(service.database, asked.source, asked.ontology, name=asked.property)
    try:
        service.crawls.refuse_during_round()
        page.save(page.preview(asked), later)
    except UsageError as error:
        return _questions(request, service.database, page.site, error=error)
    return go_to("/review", site=page.site, saved=asked.property)


def _questions(
    request: Request,
    database: Database,
    site: str,
    *,
    saved: str | None = None,
    error: UsageError | None = None,
) -> Response:
    return render(
        request,
        "sites/review",
        status_of(error) if error else 200,
        site=site,
        questions=questions_for(database, site),
        saved=saved,
        error=error,
        sandbox=SANDBOX,
    )
