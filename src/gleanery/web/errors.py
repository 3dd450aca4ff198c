"""Errors as replies: JSON for the API, a page for people."""

from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from gleanery.errors import GleaneryError, InputError, UsageError
from gleanery.web.responses import as_json, render


class NotFound(UsageError):
    """The database has no such thing."""


class Busy(UsageError):
    """It can be asked for again once what is under way has ended."""


class Taken(UsageError):
    """It would replace something that the user has not seen."""


_STATUSES = {
    NotFound: 404,
    Busy: 409,
    Taken: 409,
    UsageError: 400,
    InputError: 400,
    GleaneryError: 503,
}
_PLAINER = {
    "missing": "it is needed, and cannot be empty",
    "extra_forbidden": "there is no such parameter; /api lists them",
}


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)


def on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(request, error.status_code, _detail(request, error), error.headers)
    if isinstance(error, RequestValidationError):
        return refusal(request, 400, "; ".join(map(_fault, error.errors()[:5])))
    if isinstance(error, GleaneryError):
        return refusal(request, status_of(error), str(error))
    return refusal(
        request, 500, "gleanery met a fault of its own; the server's log has the details"
    )


def refusal(
    request: Request,
    status: int,
    message: str,
    headers: Mapping[str, str] | None = None,
    *,
    bare: bool = False,
) -> Response:
    """`bare` is for one who has not been let in, and so could not load a page's style either."""
    message = message.encode(errors="replace").decode()
    # Only a browser asks for XHTML, as it does when it follows a link to a download.
    is_browsing = "application/xhtml+xml" in request.headers.get("accept", "")
    if request.scope["path"].startswith("/api/") and (bare or not is_browsing):
        response = as_json({"error": message}, status)
    elif bare:
        response = PlainTextResponse(message, status)
    else:
        response = render(request, "error", status, message=message)
    response.headers.update(headers or {})
    return response


def _detail(request: Request, error: HTTPException) -> str:
    """The framework's own refusals only name their status."""
    path = request.scope["path"]
    way_out = "; /api lists the routes" if path.startswith("/api/") else ""
    return {
        404: f"there is nothing at {path}{way_out}",
        405: f"{path} does not take {request.method}{way_out}",
    }.get(error.status_code, error.detail)


def _fault(fault: Mapping[str, object]) -> str:
    place = fault["loc"]
    names = [part for part in place if isinstance(part, str)] if isinstance(place, tuple) else []
    if fault["type"] == "json_invalid" and isinstance(place, tuple):
        return f"the body is not valid JSON, at character {place[-1]}"
    if names == ["body"]:
        return "the body must be a JSON object, sent as application/json"
    said = _PLAINER.get(str(fault["type"]), str(fault["msg"]).lower())
    return f"{'.'.join(names[1:])}: {said}"
