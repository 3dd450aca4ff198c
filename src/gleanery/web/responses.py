"""Replies: a template as a page, or a value as JSON."""

from functools import cache
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gleanery.records import Value, is_filled, properties_of
from gleanery.store.changes import moves
from gleanery.store.db import dump
from gleanery.store.search import marked
from gleanery.web.display import (
    direction,
    distance,
    is_web_address,
    lines,
    moment,
    page_name,
    passages,
    plain,
    readable_url,
)
from gleanery.wrappers.rules import is_a_doubt

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' {tiles}; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def render(request: Request, template: str, status: int = 200, /, **context: object) -> Response:
    tiles = request.app.state.tiles
    page = _environment().get_template(f"{template}.html")
    text = page.render(context, tiles=tiles, path=request.scope["path"])
    # Leaflet blanks a tile that it no longer needs with a `data:` image.
    policy = _POLICY.format(tiles=f"data: {tiles.origin}" if tiles else "")
    return HTMLResponse(text.encode(errors="replace"), status, {"content-security-policy": policy})


def as_json(value: Value, status: int = 200) -> Response:
    return Response(dump(value), status, media_type="application/json")


def link(path: str, /, **parameters: Value) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True, errors='replace')}" if given else path


def go_to(path: str, /, **parameters: Value) -> Response:
    return RedirectResponse(link(path, **parameters), 303)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("gleanery.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(link=link)
    environment.tests.update(a_doubt=is_a_doubt, filled=is_filled, web_address=is_web_address)
    environment.filters.update(
        marked=marked,
        moves=moves,
        direction=direction,
        lines=lines,
        passages=passages,
        properties=properties_of,
        plain=plain,
        page_name=page_name,
        moment=moment,
        distance=distance,
        readable_url=readable_url,
    )
    return environment
