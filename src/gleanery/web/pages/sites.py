"""The sites' health."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from gleanery.web.display import titled
from gleanery.web.parameters import Changes, Offset, Text
from gleanery.web.responses import render
from gleanery.web.services import PAGE, Shared, all_sites, feed_of, one_site, stored_classes

_RECENT = 10

router = APIRouter()


@router.get("/sites")
def sites_page(request: Request, service: Shared) -> Response:
    return render(request, "sites/sites", sites=all_sites(service.database))


@router.get("/site")
def site_page(
    request: Request, service: Shared, name: Text = "", offset: Annotated[Offset, Query()] = 0
) -> Response:
    site = one_site(service.database, name, offset)
    feed = feed_of(service.database, Changes(site=name), _RECENT)
    changes = titled(feed.changes, stored_classes(service.database))
    return render(
        request, "sites/site", site=site, offset=offset, step=PAGE, feed=feed, changes=changes
    )
