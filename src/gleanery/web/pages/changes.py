"""The feed of changes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.export import ROW_FORMATS
from gleanery.ontology import Ontology
from gleanery.web.display import titled
from gleanery.web.parameters import Changes
from gleanery.web.responses import render
from gleanery.web.services import Shared, feed_of, known_sites, stored_classes

router = APIRouter()


class ChangesForm(Changes):
    model_config = ConfigDict(extra="ignore")


@router.get("/changes")
def changes_page(
    request: Request, service: Shared, asked: Annotated[ChangesForm, Query()]
) -> Response:
    ontology = stored_classes(service.database)
    form = {
        "asked": asked,
        "given": asked.model_dump(exclude_defaults=True),
        "sites": known_sites(service.database),
        "suggestions": _suggestions(ontology),
        "formats": ROW_FORMATS,
    }
    try:
        feed = feed_of(service.database, asked)
    except UsageError as error:
        return render(request, "records/changes", 400, error=str(error), **form)
    changes = titled(feed.changes, stored_classes(service.database))
    return render(request, "records/changes", error=None, feed=feed, changes=changes, **form)


def _suggestions(ontology: Ontology) -> list[str]:
    properties = [prop for cls in ontology.concrete for prop in cls.properties.values()]
    moves = (f"{p.name} {move}" for p in properties if p.is_price for move in ("down 10%", "up"))
    changed = (f"{prop.name} changed" for prop in properties)
    return list(dict.fromkeys(["added", "removed", *moves, *changed]))
