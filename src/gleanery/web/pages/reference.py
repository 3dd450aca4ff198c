"""The API's reference, made from its OpenAPI document."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from gleanery.web.responses import render

router = APIRouter()


@router.get("/api")
def reference_page(request: Request) -> Response:
    app = request.app
    return render(request, "reference", api=app.openapi(), api_document=app.openapi_url)
