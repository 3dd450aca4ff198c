"""Starting Chromium, and giving each page a tab of its own."""

import asyncio
import logging
import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from hashlib import sha1
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.crawler.browser.network import HTML, Network
from gleanery.crawler.browser.tab import PATIENCE, Tab
from gleanery.crawler.http import Failed, Host, Reply, user_agent
from gleanery.documents import Document
from gleanery.errors import InputError, UsageError, missing_extra

if TYPE_CHECKING:
    from playwright import async_api as playwright

_TABS = 4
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
_NO_SANDBOX = re.compile(
    r"(?i)usable sandbox|sandboxing failed|suid sandbox|without --no-sandbox|namespace"
)

_log = logging.getLogger("gleanery")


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
        """The running Chromium, which is started anew if it has crashed."""
        async with self._launching:
            if not (self._chromium and self._chromium.is_connected()):
                self._chromium = await self._launch(find_chromium())
            return self._chromium

    async def _launch(self, path: str) -> "playwright.Browser":
        """Start Chromium in its sandbox. For root it runs without, as Chromium insists."""
        from playwright.async_api import Error

        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        if is_root and self._chromium is None:
            _log.warning(
                "Chromium runs without its sandbox, as it must for root; "
                "to render sites that you do not trust, run gleanery as another user"
            )
        try:
            return await self._driver.chromium.launch(
                executable_path=path, args=_FLAGS, chromium_sandbox=not is_root, handle_sigint=False
            )
        except Error as error:
            if not is_root and _NO_SANDBOX.search(error.message):
                raise UsageError(
                    f"{path} cannot start its sandbox, and is not run without one; allow "
                    "unprivileged user namespaces (in Docker, by a seccomp profile), or install "
                    "the sandbox's helper, which on Debian is the package chromium-sandbox"
                ) from None
            raise UsageError(f"{path} does not start: {error.message.splitlines()[0]}") from None

    async def render(self, reply: Reply, host: Host, encoding: str | None) -> Reply:
        """The page that the reply's scripts build. It is not fetched a second time."""
        from playwright.async_api import Error

        document = Document(reply.url, reply.body, None, reply.headers["content-type"], encoding)
        try:
            network = Network(document, host, self._scripts)
            _ = document.markup  # a page past a limit is refused here
            async with self._tabs:
                chromium = await self.chromium()
                context = await chromium.new_context(
                    user_agent=user_agent(), service_workers="block"
                )
                try:
                    body = await Tab.build(context, network)
                finally:
                    await context.close()
        except TimeoutError:
            raise Failed(f"the browser did not finish it in {PATIENCE} seconds") from None
        except (Error, InputError) as error:
            raise Failed(f"it could not be rendered: {str(error).splitlines()[0]}") from None
        finally:
            if isinstance(reply.body, Path):
                reply.body.unlink()
        headers = {"content-type": HTML, "x-robots-tag": reply.headers.get("x-robots-tag", "")}
        digest = sha1(body, usedforsecurity=False).digest()
        return replace(reply, headers=headers, body=body, sha1=digest, rendered=True)
