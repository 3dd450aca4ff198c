"""Building a page in Chromium, for sites that are empty without their scripts.

The browser has no network of its own. Each request that a page makes is answered through the
source's client, so the address guard, robots.txt, the limits and the cookies' scope hold for it.
"""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from hashlib import sha1
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.crawler.bodies import Limit
from gleanery.crawler.client import user_agent
from gleanery.crawler.hosts import MAX_REDIRECTS, Host, Resting
from gleanery.crawler.links import is_logout
from gleanery.crawler.replies import Failed, PassedOver, Reply
from gleanery.crawler.urls import canonical
from gleanery.documents import Document, site_of
from gleanery.errors import InputError, UsageError, missing_extra

if TYPE_CHECKING:
    from playwright import async_api as playwright

PATIENCE = 30
"""Seconds for a page as a whole."""
SETTLING = 10
"""Seconds after which a page that keeps asking or changing is taken as it stands."""
MAX_REQUESTS = 300

_TABS = 4
_QUIET = 0.5  # seconds without a request or a change; browsers' own "network idle" is as long
_PART = Limit(16 << 20)
_CACHED_SCRIPTS = 64
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",  # also stops sockets and prefetching, even to numbers
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_NEEDED = ("script", "xhr", "fetch", "stylesheet")
_OURS_TO_SET = ("cookie", "user-agent", "host", "accept-encoding", "content-length", "connection")
_OF_THE_TRANSFER = ("content-encoding", "content-length", "transfer-encoding")
_HTML = "text/html; charset=utf-8"


def find_chromium() -> str:
    if not find_spec("playwright"):
        raise missing_extra("rendering", "browser")
    chosen = os.environ.get("GLEANERY_CHROMIUM")
    for name in [chosen] if chosen else _NAMES:
        if path := shutil.which(name):
            return path
    raise UsageError("rendering needs Chromium; put it on PATH, or its path in GLEANERY_CHROMIUM")


@asynccontextmanager
async def launched() -> AsyncIterator["Browser"]:
    from playwright.async_api import async_playwright

    async with async_playwright() as driver:
        browser = Browser(driver)
        await browser.chromium()
        yield browser


class Browser:
    def __init__(self, driver: "playwright.Playwright") -> None:
        self._driver = driver
        self._chromium: playwright.Browser | None = None
        self._tabs, self._launching = asyncio.Semaphore(_TABS), asyncio.Lock()
        self._scripts: dict[tuple[Host, str], Reply] = {}

    async def chromium(self) -> "playwright.Browser":
        """Started anew if it has crashed."""
        async with self._launching:
            if not (self._chromium and self._chromium.is_connected()):
                self._chromium = await self._launch(find_chromium())
            return self._chromium

    async def _launch(self, path: str) -> "playwright.Browser":
        """In its sandbox if that starts, which it does not for root and in most containers."""
        from playwright.async_api import Error

        for sandbox in (True, False):
            try:
                return await self._driver.chromium.launch(
                    executable_path=path, args=_FLAGS, chromium_sandbox=sandbox, handle_sigint=False
                )
            except Error as error:
                reason = error.message.partition("\n")[0]
        raise UsageError(f"{path} does not start: {reason}")

    async def render(self, reply: Reply, host: Host, encoding: str | None) -> Reply:
        """The page that the reply's scripts build. It is not fetched a second time."""
        from playwright.async_api import Error

        document = Document(reply.url, reply.body, None, reply.headers["content-type"], encoding)
        try:
            tab = _Tab(reply.url, document.markup, host, self._scripts)
            async with self._tabs:
                chromium = await self.chromium()
                context = await chromium.new_context(
                    user_agent=user_agent(), service_workers="block"
                )
                try:
                    async with asyncio.timeout(PATIENCE):
                        body = await tab.build(context)
                finally:
                    await context.close()
        except TimeoutError:
            raise Failed(f"the browser did not finish it in {PATIENCE} seconds") from None
        except (Error, InputError) as error:
            raise Failed(f"it could not be rendered: {str(error).splitlines()[0]}") from None
        finally:
            if isinstance(reply.body, Path):
                reply.body.unlink()
        headers = {"content-type": _HTML, "x-robots-tag": reply.headers.get("x-robots-tag", "")}
        digest = sha1(body, usedforsecurity=False).digest()
        return replace(reply, headers=headers, body=body, sha1=digest, rendered=True)


class _Tab:
    def __init__(
        self, url: str, markup: bytes, host: Host, scripts: dict[tuple[Host, str], Reply]
    ) -> None:
        self._url, self._markup, self._host, self._scripts = url, markup, host, scripts
        self._requests = self._pending = 0
        self._fault: Exception | None = None

    async def build(self, context: "playwright.BrowserContext") -> bytes:
        await context.route("**/*", self._answer)
        page = await context.new_page()
        await page.goto(self._url, wait_until="domcontentloaded", timeout=0)
        state = None
        for _ in range(int(SETTLING / _QUIET)):
            before, state = state, (self._requests, await page.content())
            if state == before and not self._pending:
                break
            await asyncio.sleep(_QUIET)
        if self._fault:  # or a list that failed to load would pass for an empty one
            raise self._fault
        assert state
        return state[1].encode(errors="replace")

    async def _answer(self, route: "playwright.Route") -> None:
        from playwright.async_api import Error

        self._requests += 1
        self._pending += 1
        with suppress(Error):  # the page may have closed
            try:
                if self._requests == 1:
                    await route.fulfill(body=self._markup, content_type=_HTML)
                elif route.request.is_navigation_request():
                    await route.fulfill(status=204)  # the one answer that leaves the page in place
                elif reply := await self._part(route.request):
                    assert isinstance(reply.body, bytes)
                    headers = {n: v for n, v in reply.headers.items() if n not in _OF_THE_TRANSFER}
                    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
                else:
                    await route.abort()
            finally:
                self._pending -= 1

    async def _part(self, request: "playwright.Request") -> Reply | None:
        url = canonical(request.url, exact=True)
        if not url or request.resource_type not in _NEEDED or self._requests > MAX_REQUESTS:
            return None
        if cached := self._scripts.get((self._host, url)):
            return cached
        try:
            reply = await self._fetch(url, request)
            if reply.status >= 500 or reply.status == 429:
                raise Failed(f"HTTP {reply.status}")
        except (Failed, Resting) as error:
            if site_of(url) == site_of(self._url):
                self._fault = Failed(f"{url} failed: {error}") if error.args else error
            return None
        except PassedOver:
            return None
        if request.resource_type in ("script", "stylesheet") and reply.has_content:
            if len(self._scripts) >= _CACHED_SCRIPTS:
                del self._scripts[next(iter(self._scripts))]
            self._scripts[self._host, url] = reply
        return reply

    async def _fetch(self, url: str, request: "playwright.Request") -> Reply:
        """Redirects are followed here, since the browser would follow them on its own network."""
        headers = {n: v for n, v in request.headers.items() if n not in _OURS_TO_SET}
        method, data = request.method, request.post_data_buffer
        for _ in range(MAX_REDIRECTS):
            if is_logout(url) or not (await self._host.robots(url)).allows(url):
                break
            reply = await self._host.client.request(
                url, lambda _: _PART, headers, method=method, data=data
            )
            if isinstance(file := reply.body, Path):
                reply.body = file.read_bytes()
                file.unlink()
            if not reply.is_redirect:
                return reply
            url, headers = reply.location(), {"Accept": headers.get("accept", "*/*")}
            if reply.status < 307:
                method, data = "GET", None
        raise PassedOver(url)
