"""The same things on several sites, side by side."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.export import ROW_FORMATS
from gleanery.web.display import compared_table
from gleanery.web.parameters import Comparison, Text
from gleanery.web.responses import render
from gleanery.web.services import PAGE, Shared, comparison_of, known_sites, stored_classes

router = APIRouter()


class ComparisonForm(Comparison):
    model_config = ConfigDict(extra="ignore")

    property: Text = ""


@router.get("/compare")
def compare_page(
    request: Request, service: Shared, asked: Annotated[ComparisonForm, Query()]
) -> Response:
    """With no property, the first price is compared."""
    database = service.database
    classes = [cls for cls in stored_classes(database).concrete if cls.origin in ("page", "list")]
    properties = {name: prop for cls in classes for name, prop in cls.properties.items()}
    usual = sorted(properties.values(), key=lambda prop: (not prop.is_price, prop.type == "title"))
    asked.property = asked.property or next((prop.name for prop in usual), "")
    given = asked.model_dump(exclude_defaults=True)
    form = {"asked": asked, "given": given, "classes": classes, "properties": properties}
    try:
        rows, following = comparison_of(database, asked) if classes else ([], None)
    except UsageError as error:
        return render(request, "records/compare", 400, error=str(error), **form)
    return render(
        request,
        "records/compare",
        error=None,
        table=compared_table(rows, known_sites(database)),
        next_offset=following,
        step=PAGE,
        formats=ROW_FORMATS,
        **form,
    )
