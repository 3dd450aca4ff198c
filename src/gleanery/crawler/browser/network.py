"""Answering a page's requests through the source's client."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from frostwork.encoding import codec_name

from gleanery.crawler.http import MAX_REDIRECTS, Failed, Host, Limit, LongWait, Reply, Skipped
from gleanery.crawler.urls import canonical, is_logout, origin_of, path_of
from gleanery.decoding import encoding_of
from gleanery.documents import Document, site_of

if TYPE_CHECKING:
    from playwright import async_api as playwright

MAX_REQUESTS = 300
"""The limit for loading a page, and again for each press or scroll."""
HTML = "text/html; charset=utf-8"

_PART = Limit(16 << 20)
_CACHED_SCRIPTS = 64
_DATA = ("xhr", "fetch")
_CODE = ("script", "stylesheet")
_OURS_TO_SET = ("cookie", "user-agent", "host", "accept-encoding", "content-length", "connection")
_OF_THE_TRANSFER = ("content-encoding", "content-length", "transfer-encoding")
_SIDE_EFFECTS = (
    "buy|purchase|checkout|pay|payments?|cart|basket|orders?|(?:un)?subscribe|send|submit|donate"
    "|delete|remove|unlock|vote|bid"
)
# Many lists are asked for by POST, so only the address or the named action tells a side effect.
_EFFECT_IN_PATH = re.compile(rf"(?i)(?<![a-z])(?:{_SIDE_EFFECTS})(?![a-z])")
_EFFECT_ASKED = re.compile(
    rf"""(?i)add[-_2]?(?:to)?[-_]?(?:cart|basket|bag)|/(?:cart|basket)/add|/(?:checkout|buy)/?(?:$|\?)"""
    rf"""|\b(?:action|do|op)["']?[=:]\s*["']?(?:\w+_)?(?:{_SIDE_EFFECTS})(?![a-z])|"query"\s*:\s*"\s*mutation"""
)


class Network:
    """The network of one tab."""

    def __init__(self, page: Document, host: Host, scripts: dict[tuple[Host, str], Reply]) -> None:
        self.url, self.host = page.source, host
        self._page, self._scripts = page, scripts
        self.requests = self.pending = 0
        self.fault: Exception | None = None
        self.is_forbidden = False
        """Whether robots.txt has forbidden a request for the site's data in this step."""
        self.has_withheld = False
        """Whether a request was held back in this step, as it might change something."""
        self._allowed = MAX_REQUESTS
        self._is_in_step = False
        self._shared: dict[str, str] = {}
        """The cookies that the page's scripts were shown."""

    async def serve(self, context: "playwright.BrowserContext") -> None:
        self._context = context
        await self._share_cookies()
        await context.route("**/*", self._answer)

    def begin_step(self) -> None:
        """Note a press or a scroll. Its requests keep the host's delay, and may change nothing."""
        self.is_forbidden = self.has_withheld = False
        self._is_in_step, self._allowed = True, self.requests + MAX_REQUESTS

    async def _answer(self, route: "playwright.Route") -> None:
        from playwright.async_api import Error

        self.requests += 1
        self.pending += 1
        with suppress(Error):  # the page may have closed
            try:
                if self.requests == 1:
                    body, content_type = _as_served(self._page)
                    await route.fulfill(body=body, content_type=content_type)
                elif route.request.is_navigation_request():
                    await route.fulfill(status=204)  # the one answer that leaves the page in place
                elif reply := await self._part(route.request):
                    assert isinstance(reply.body, bytes)
                    await self._share_cookies()
                    headers = {
                        name: value.replace("\n", ", ")
                        for name, value in reply.headers.items()
                        if name not in _OF_THE_TRANSFER
                    }
                    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
                else:
                    await route.abort()
            finally:
                self.pending -= 1

    async def _part(self, request: "playwright.Request") -> Reply | None:
        url, kind = canonical(request.url, exact=True), request.resource_type
        if not url or kind not in (*_DATA, *_CODE) or self.requests > self._allowed:
            return None
        if cached := self._scripts.get((self.host, url)):
            return cached
        is_own = site_of(url) == site_of(self.url)
        try:
            reply = await self._fetch(url, request)
            if reply.status >= 500 or reply.status == 429:
                raise Failed(f"HTTP {reply.status}")
        except (Failed, LongWait) as error:
            if is_own:
                self.fault = Failed(f"{url} failed: {error}") if error.args else error
            return None
        except Skipped:
            return None
        if kind in _CODE and reply.has_content:
            if len(self._scripts) >= _CACHED_SCRIPTS:
                del self._scripts[next(iter(self._scripts))]
            self._scripts[self.host, url] = reply
        return reply

    async def _fetch(self, url: str, request: "playwright.Request") -> Reply:
        """The reply, with redirects followed here, since the browser would bypass the client."""
        headers = {n: v for n, v in request.headers.items() if n not in _OURS_TO_SET}
        headers |= await self._scripts_cookies(url)
        method, data = request.method, request.post_data_buffer
        is_paced = self._is_in_step and request.resource_type in _DATA
        for _ in range(MAX_REDIRECTS):
            if is_logout(url) or (self._is_in_step and _has_side_effect(method, url, data)):
                self.has_withheld = True
                break
            if not (await self.host.robots(url)).allows(url):
                self.is_forbidden |= is_paced and site_of(url) == site_of(self.url)
                break
            send = self.host.in_turn if is_paced else self.host.client.request
            reply = await send(url, lambda _: _PART, headers, method=method, data=data)
            if isinstance(file := reply.body, Path):
                reply.body = file.read_bytes()
                file.unlink()
            if not reply.is_redirect or reply.status < 300:
                return reply
            url, headers = reply.location(), {"Accept": headers.get("accept", "*/*")}
            if reply.status < 307:
                method, data = "GET", None
        raise Skipped(url)

    async def _share_cookies(self) -> None:
        """Give the browser the cookies that scripts may read, and no HttpOnly ones."""
        from playwright.async_api import Error

        for name, value in self.host.client.script_cookies(self.url).items():
            if self._shared.get(name) != value:
                self._shared[name] = value
                with suppress(Error):  # one that Chromium would not have accepted
                    place = f"{origin_of(self.url)}/"
                    await self._context.add_cookies([{"name": name, "value": value, "url": place}])

    async def _scripts_cookies(self, url: str) -> dict[str, str]:
        """The header for the cookies that the page's own scripts have set."""
        held = await self._context.cookies(url) if site_of(url) == site_of(self.url) else []
        own = [f"{c['name']}={c['value']}" for c in held if c["name"] not in self._shared]
        return {"Cookie": "; ".join(own)} if own else {}


def _has_side_effect(method: str, url: str, data: bytes | None) -> bool:
    """Whether a request would buy, send or change something, whatever its button said."""
    if method not in ("GET", "HEAD", "OPTIONS", "POST"):
        return True
    if method == "POST" and _EFFECT_IN_PATH.search(path_of(url).partition("?")[0]):
        return True
    return any(map(_EFFECT_ASKED.search, (path_of(url), (data or b"").decode(errors="replace"))))


def _as_served(page: Document) -> tuple[bytes, str]:
    """The page in its own encoding, which is also that of its scripts and of its links' queries."""
    name = encoding_of(page.content, page.content_type, page.encoding)
    labels = (
        name.replace("cp", "windows-"),
        name.replace("_", "-"),
        name.replace("cp", "ms"),
        name,
    )
    label = next((label for label in labels if codec_name(label) == name), None)
    if label is None or name.startswith("utf"):
        return page.markup, HTML
    return page.markup.decode().encode(name, "xmlcharrefreplace"), f"text/html; charset={label}"
