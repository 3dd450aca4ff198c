"""Putting the routes together."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from gleanery.errors import GleaneryError
from gleanery.web import api
from gleanery.web.display import Tiles
from gleanery.web.errors import on_error
from gleanery.web.pages import ROUTERS
from gleanery.web.services import Service


def create_app(service: Service, tiles: Tiles | None, *, has_token: bool) -> ASGIApp:
    # FastAPI's own documentation pages load from a CDN; `pages.reference` stands in for them.
    app = FastAPI(
        title="gleanery",
        version="1",
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.service, app.state.tiles = service, tiles
    app.include_router(api.router)
    for router in ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("gleanery.web", "static")]))
    app.mount("/leaflet", StaticFiles(directory=str(files("xstatic.pkg.leaflet") / "data")))
    for kind in (HTTPException, RequestValidationError, GleaneryError, Exception):
        app.add_exception_handler(kind, on_error)
    if has_token:
        app.openapi = partial(_with_token, app.openapi)  # type: ignore[method-assign]
    return app


def _with_token(openapi: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """The gate is outside the app, so FastAPI does not know that clients must send one."""
    document = openapi()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document | {"security": [{"token": []}]}
