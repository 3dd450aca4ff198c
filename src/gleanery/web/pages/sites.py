"""The sites' health, and the feed of changes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from gleanery.records import Value
from gleanery.store.db import Database
from gleanery.store.records import archived_sources
from gleanery.web.display.text import title_of
from gleanery.web.parameters import ChangeId, Offset, Text
from gleanery.web.responses import render
from gleanery.web.services import reports
from gleanery.web.services.service import Shared

_RECENT = 10

router = APIRouter()


@router.get("/sites")
def sites_page(request: Request, service: Shared) -> Response:
    return render(request, "sites/sites", sites=reports.all_sites(service.database))


@router.get("/site")
def site_page(
    request: Request, service: Shared, name: Text = "", offset: Annotated[Offset, Query()] = 0
) -> Response:
    site = reports.one_site(service.database, name, offset)
    with service.database.reading() as connection:
        copies = archived_sources(connection, name, limit=1)
    feed = _feed(service.database, name, None, _RECENT)
    return render(
        request, "sites/site", site=site, copies=copies, offset=offset, step=reports.PAGE, **feed
    )


@router.get("/changes")
def changes_page(
    request: Request,
    service: Shared,
    site: Text | None = None,
    before: Annotated[ChangeId | None, Query()] = None,
) -> Response:
    feed = _feed(service.database, site, before, reports.PAGE)
    return render(request, "records/changes", site=site, **feed)


def _feed(database: Database, site: str | None, before: int | None, limit: int) -> dict[str, Value]:
    feed = reports.feed(database, site, before, limit)
    ontology = reports.stored_classes(database)
    titled = [change | {"title": title_of(change["record"], ontology)} for change in feed.changes]
    return {"changes": titled, "before": feed.before}
