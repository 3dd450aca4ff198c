"""Adding a source and crawling it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from gleanery.errors import GleaneryError
from gleanery.web.errors import status_of
from gleanery.web.parameters import NewCrawl, Text
from gleanery.web.responses import go_to, render
from gleanery.web.services.ontologies import known_texts
from gleanery.web.services.service import Service, Shared

router = APIRouter()


@router.get("/crawl")
def crawl_page(
    request: Request, service: Shared, ontology: Text = "product", url: Text = ""
) -> Response:
    return _form(request, service, NewCrawl(ontology=ontology or "product", urls=[url]))


@router.post("/crawl")
def start(request: Request, service: Shared, asked: Annotated[NewCrawl, Form()]) -> Response:
    """The form has all the addresses in one field."""
    urls = " ".join(asked.urls).split()
    try:
        service.crawls.start(asked.model_copy(update={"urls": urls}))
    except GleaneryError as error:
        return _form(request, service, asked, error)
    return go_to("/crawl", ontology=asked.ontology)


@router.post("/crawl/stop")
def stop(service: Shared) -> Response:
    service.crawls.stop()
    return go_to("/crawl")


def _form(
    request: Request, service: Service, asked: NewCrawl, error: GleaneryError | None = None
) -> Response:
    return render(
        request,
        "setup/crawl",
        status_of(error) if error else 200,
        asked=asked,
        error=error,
        names=list(known_texts(service.database)),
        crawl=service.crawls.report(),
    )
