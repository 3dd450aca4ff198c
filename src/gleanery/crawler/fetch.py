"""Fetching single pages, outside a crawl."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gleanery.crawler.archive import document_of
from gleanery.crawler.http import (
    DATA,
    MAX_REDIRECTS,
    Access,
    Client,
    Failed,
    Host,
    Limit,
    LongWait,
    Reply,
    is_loopback,
    login_in,
)
from gleanery.crawler.sources import DELAY
from gleanery.crawler.urls import canonical, origin_of
from gleanery.documents import Document, Fetch, site_of


async def followed(url: str, host_of: Callable[[str], Host]) -> Reply:
    """The reply with content that the URL leads to, or `Failed`."""
    for _ in range(MAX_REDIRECTS):
        try:
            reply = await host_of(url).get(url, _admit)
        except LongWait:
            raise Failed("its host asks for a long wait; try again later") from None
        if reply.has_content:
            return reply
        if not reply.is_redirect:
            raise Failed(f"HTTP {reply.status}")
        url = reply.location()
    raise Failed(f"it redirects more than {MAX_REDIRECTS} times")


@contextmanager
def fetching() -> Iterator[Fetch]:
    """A function that gets the URLs that the user named, as politely as a crawl would."""
    with TemporaryDirectory(prefix="gleanery-") as scratch, ThreadPoolExecutor(1) as thread:
        # On a thread, as the caller's own may already be running an event loop.
        fetcher, runner = _Fetcher(Path(scratch)), asyncio.Runner()
        try:
            yield lambda url: thread.submit(runner.run, fetcher.fetch(url)).result()
        finally:
            thread.submit(runner.run, fetcher.close()).result()
            thread.submit(runner.close).result()


class _Fetcher:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._clients: dict[tuple[str, str], Client] = {}
        self._hosts: dict[tuple[Client, str | None], Host] = {}

    async def fetch(self, written: str) -> Document:
        url = canonical(written, exact=True)
        if not url:
            raise Failed("is not a valid URL")
        login = login_in(written)
        key = origin_of(url), str(login)
        if key not in self._clients:
            self._clients[key] = Client((url,), Access(login), self._scratch)
        return document_of(await followed(url, partial(self._host, self._clients[key])), url)

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    def _host(self, client: Client, url: str) -> Host:
        delay = 0 if is_loopback(url) else DELAY
        return self._hosts.setdefault((client, site_of(url)), Host(client, delay))


def _admit(reply: Reply) -> Limit | None:
    return None if not reply.has_content else Limit() if "html" in reply.media_type else DATA
