"""Adding a source and crawling it."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request
from starlette.responses import Response

from gleanery.errors import GleaneryError
from gleanery.web.errors import status_of
from gleanery.web.parameters import CrawlSource, NewCrawl, Number, Text
from gleanery.web.responses import go_to, render
from gleanery.web.services import Service, Shared, known_texts, stored_texts

router = APIRouter()


@router.get("/crawl")
def crawl_page(
    request: Request,
    service: Shared,
    ontology: Text = "",
    url: Text = "",
    deleted: Annotated[Number | None, Query()] = None,
) -> Response:
    """The form has what a link gives it, or else what was last crawled."""
    asked = None if ontology or url else service.crawls.settings
    if asked is None:
        used = (source["ontology"] for source in service.crawls.sources())
        name = ontology or next(used, None) or next(iter(stored_texts(service.database)), "product")
        asked = NewCrawl(ontology=name, urls=[url])
    return _form(request, service, asked, deleted=deleted)


@router.post("/crawl")
def start(request: Request, service: Shared, asked: Annotated[NewCrawl, Form()]) -> Response:
    """The form has all the addresses in one field."""
    urls = " ".join(asked.urls).split()
    try:
        service.crawls.start(asked.model_copy(update={"urls": urls}))
    except GleaneryError as error:
        return _form(request, service, asked, error)
    return go_to("/crawl")


@router.post("/crawl/stop")
def stop(service: Shared) -> Response:
    service.crawls.stop()
    return go_to("/crawl")


@router.post("/crawl/resume")
def resume(service: Shared) -> Response:
    service.crawls.resume()
    return go_to("/crawl")


@router.get("/crawl/delete")
def ask_to_delete(
    request: Request, service: Shared, asked: Annotated[CrawlSource, Query()]
) -> Response:
    return render(request, "setup/delete", asked=asked, count=service.crawls.count_deletable(asked))


@router.post("/crawl/delete")
def delete(service: Shared, asked: Annotated[CrawlSource, Form()]) -> Response:
    return go_to("/crawl", deleted=service.crawls.delete(asked))


def _form(
    request: Request,
    service: Service,
    asked: NewCrawl,
    error: GleaneryError | None = None,
    deleted: int | None = None,
) -> Response:
    return render(
        request,
        "setup/crawl",
        status_of(error) if error else 200,
        asked=asked,
        error=error,
        names=list(known_texts(service.database)),
        crawl=service.crawls.report(),
        sources=service.crawls.sources(),
        deleted=deleted,
    )
