"""Who may ask, and how much: what every request passes before it reaches a route."""

import re
import secrets
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote, urlencode, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gleanery.errors import UsageError
from gleanery.web.errors import refusal

MAX_BODY = 8 << 20
MAX_QUERY = 16 << 10

_TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    # A download is a page's text too; the app's own pages bring a policy of their own.
    "content-security-policy": "default-src 'none'; sandbox",
}
_TOO_LARGE = (
    f"the request is larger than {MAX_BODY >> 20} MB; use `gleanery extract` for such files"
)


def token_for(host: str, chosen: str | None) -> str | None:
    """The token that requests must bring: the user's own, or a new one beyond loopback."""
    if chosen and not _TOKEN.fullmatch(chosen):
        raise UsageError("GLEANERY_TOKEN must be 16 or more Latin letters, digits or -_.~+/=")
    return chosen or (None if _is_loopback(host) else secrets.token_urlsafe(24))


class Gate:
    """Without a token, only requests that name loopback as their host get in.

    That stops a site that points its own name at 127.0.0.1. With a token any name will do, since
    a browser sends the token's cookie only to the name that it was given for.
    """

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The server, which has the original, leaves out the body.
        scope = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
        request = Request(scope)
        answer: ASGIApp
        try:
            answer = self._admit(request) or self._app
            _check_origin(request)
            _check_size(request)
        except HTTPException as error:
            answer = refusal(request, error.status_code, error.detail, error.headers, bare=True)
        await answer(scope, _limited(receive), _with_headers(send))

    def _admit(self, request: Request) -> Response | None:
        """A reply, if the request brings the token in its address and is to get a cookie for it."""
        if self._token is None:
            if not _is_loopback(_host_of(request)):
                raise HTTPException(
                    400, "this server answers to localhost; for another name, set GLEANERY_TOKEN"
                )
            return None
        # Cookies ignore ports, and two servers on one machine have different tokens.
        cookie = f"gleanery-{request.scope['server'][1]}"
        pasted = request.query_params.get("token", "").replace(" ", "+")
        if request.method == "GET" and self._is_token(pasted):
            response = RedirectResponse(_without_token(request), 303)
            is_secure = request.scope["scheme"] == "https"
            response.set_cookie(cookie, self._token, httponly=True, secure=is_secure)
            return response
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie)):
            return None
        raise HTTPException(
            401,
            "a token is needed: open /?token=TOKEN, or send `Authorization: Bearer TOKEN`",
            {"www-authenticate": "Bearer"},
        )

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), str(self._token).encode())


def _without_token(request: Request) -> str:
    """The same page. A path that starts with two slashes would name another site."""
    rest = [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
    path = "/" + quote(request.scope["path"].lstrip("/"))
    return f"{path}?{urlencode(rest)}" if rest else path


def _host_of(request: Request) -> str:
    named = re.fullmatch(r"(?:\[(.+)\]|([^:]+))(?::\d+)?", request.headers.get("host", ""))
    return (named[1] or named[2]).lower() if named else ""


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _check_origin(request: Request) -> None:
    """Browsers say where a request comes from. Programs do not, and have no cookie to abuse."""
    if request.method == "GET":
        return
    headers = request.headers
    if "sec-fetch-site" in headers:
        is_own = headers["sec-fetch-site"] == "same-origin"
    else:
        is_own = "origin" not in headers
        with suppress(ValueError):
            is_own = is_own or urlsplit(headers["origin"]).netloc == headers.get("host")
    if not is_own:
        raise HTTPException(403, "another site cannot make changes here; use this app's own pages")


def _check_size(request: Request) -> None:
    if len(request.scope["query_string"]) + len(request.scope["path"]) > MAX_QUERY:
        raise HTTPException(414, f"the address is longer than {MAX_QUERY >> 10} kB; shorten it")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise HTTPException(413, _TOO_LARGE)


def _limited(receive: Receive) -> Receive:
    """A body sent in chunks declares no length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counting


def _with_headers(send: Send) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            defaults = {name.encode(): value.encode() for name, value in _HEADERS.items()}
            given = {name for name, _ in message["headers"]}
            missing = [header for header in defaults.items() if header[0] not in given]
            message["headers"] = [*message["headers"], *missing]
        await send(message)

    return adding
