"""One page in the browser: waiting until it is still, and making its list grow to its end."""

import asyncio
import time
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from gleanery.crawler.browser.network import Network
from gleanery.crawler.http import Failed
from gleanery.documents import parse
from gleanery.documents.document import MAX_BYTES
from gleanery.documents.load_more import (
    RENDERED,
    RENDERED_IN_PART,
    holds_a_list,
    more_control,
    spellings_of_more,
)

if TYPE_CHECKING:
    from playwright import async_api as playwright

PATIENCE = 30
"""Seconds for a page, and again for each press or scroll, beside the host's delay."""
SETTLING = 10
"""Seconds after which a page that keeps asking or changing is taken as it stands."""
MAX_STEPS = 200
"""The most presses and scrolls on one page."""

_QUIET = 0.5  # seconds without a request or a change; browsers' own "network idle" is as long
_AWAITING = 2.5  # seconds for a list that should grow; some show a spinner for a time first
_POLL = 0.1
_PAUSES_IN_A_STEP = 10
_FULL = MAX_BYTES // 4  # characters, which may take several bytes each
_FRAME = "script, style, nav, aside, header, footer"
_FEWEST_NEW = 2  # texts; one alone is a clock, or "that is all"


class Tab:
    def __init__(self, page: "playwright.Page", network: Network) -> None:
        self._page, self._network = page, network

    @classmethod
    async def build(cls, context: "playwright.BrowserContext", network: Network) -> bytes:
        """The page's markup, which ends with a note of whether its list is whole."""
        async with asyncio.timeout(PATIENCE):
            await network.serve(context)
            await context.add_init_script(_script())
            tab = cls(await context.new_page(), network)
            await tab._page.goto(network.url, wait_until="domcontentloaded", timeout=0)
            content = await tab._settled()
        content, is_whole = await tab._grown(content)
        return content.encode(errors="replace") + (RENDERED if is_whole else RENDERED_IN_PART)

    async def _grown(self, content: str) -> tuple[str, bool]:
        """The page once nothing adds to its list, and whether that is the end of the list."""
        shown = _texts(content)
        for step in range(MAX_STEPS if shown else 0):
            async with asyncio.timeout(PATIENCE + _PAUSES_IN_A_STEP * self._network.host.delay):
                self._network.begin_step()
                is_pressed = await self._press()
                later = await self._settled(shown, _AWAITING) if is_pressed else content
                if len(_texts(later) - shown) < _FEWEST_NEW:
                    await self._call("scroll")
                    later = await self._settled(shown, _AWAITING if step and not is_pressed else 0)
            texts = _texts(later)
            if 2 * len(texts & shown) < len(shown):  # entries make way for others as it scrolls
                return content, False
            if len(texts - shown) < _FEWEST_NEW:
                network = self._network
                return content, not (network.is_forbidden or (is_pressed and network.has_withheld))
            content, shown = later, texts
            if len(content) > _FULL:
                break
        return content, not shown

    async def _press(self) -> bool:
        tree = parse(
            (await self._call("marked", sorted(spellings_of_more()))).encode(errors="replace")
        )
        control = more_control(tree.css("[data-gleanery]"))
        number = control.attrs["data-gleanery"] if control else None
        if number is not None:
            await self._call("press", number)
        return number is not None

    async def _settled(self, shown: set[str] | None = None, awaiting: float = 0) -> str:
        """The page's markup once it stops changing, or as soon as it adds to the `shown` texts."""
        state, since = None, time.monotonic()
        deadline = since + SETTLING
        while True:
            before, state = state, (self._network.requests, await self._call("content"))
            now, content = time.monotonic(), str(state[1])
            if self._network.pending and shown is not None:  # it may be waiting out the delay
                deadline = now + SETTLING
            if state != before or self._network.pending:
                since = now
            elif shown is not None and len(_texts(content) - shown) >= _FEWEST_NEW:
                break
            if now - since >= max(_QUIET, awaiting) or now > deadline:
                break
            await asyncio.sleep(_QUIET / 2 if shown is None else _POLL)
        if self._network.fault:  # or a list that failed to load would pass for a short one
            raise self._network.fault
        return content

    async def _call(self, name: str, argument: object = None) -> Any:
        answer = await self._page.evaluate(f"argument => __gleanery.{name}(argument)", argument)
        if name in ("content", "marked") and not isinstance(answer, str):
            raise Failed("its scripts keep it from being read")
        return answer


def _texts(content: str) -> set[str]:
    """The page's texts outside its menus; none if it has no list there."""
    tree = parse(content.encode(errors="replace"))
    for node in reversed(tree.css(_FRAME)):
        if not (node.tag in ("header", "footer") and node.parent and node.parent.tag != "body"):
            node.decompose()
    if tree.body is None or not holds_a_list(tree.body):
        return set()
    return set(tree.body.text(separator="\0", strip=True).split("\0")) - {""}


@cache
def _script() -> str:
    return (files(__package__) / "page.js").read_text("utf-8")
