"""Asking one host for pages politely: robots.txt, pauses, retries and redirects."""

import asyncio
import time
from collections.abc import Callable, Mapping

from gleanery.crawler.http import robots
from gleanery.crawler.http.client import AS_DATA, Admit, Client
from gleanery.crawler.http.replies import Failed, LoggedOut, Reply, Skipped, Unavailable
from gleanery.crawler.http.robots import Robots
from gleanery.crawler.urls import canonical, is_login, is_logout, origin_of
from gleanery.documents import site_of

ATTEMPTS = 3
FIRST_BACKOFF = 0.25  # seconds, or the host's delay if that is longer; it doubles each time
MAX_REDIRECTS = 10
LONGEST_WAIT = 600
"""A host that asks for more seconds than this is left for a later run."""

_AT_ONCE_WITHOUT_DELAY = 4  # a browser opens six connections to a host
_DOUBT_LIFETIME = 60  # seconds until a robots.txt that could not be reached is tried again
_BUSY = (429, 503)
_PASSING = (408, 500, 502, 504, *_BUSY)


class LongWait(Exception):
    """The host wants a longer pause than is worth waiting for."""


class Host:
    """Paces the requests to one host.

    With a delay there is one request at a time, and the pause counts from the end of a reply.
    """

    def __init__(
        self,
        client: Client,
        delay: float,
        next_at: float = 0,
        on_hold: Callable[[], None] = lambda: None,
    ) -> None:
        self.client, self.delay, self.next_at = client, delay, next_at
        self._on_hold = on_hold
        self._robots: dict[str, tuple[float, Robots | Failed | Skipped]] = {}
        self._turn, self._reading_robots = asyncio.Lock(), asyncio.Lock()

    @property
    def capacity(self) -> int:
        """How many requests may be under way at once."""
        return 1 if self.delay or not self._robots else _AT_ONCE_WITHOUT_DELAY

    async def robots(self, url: str) -> Robots:
        """The rules for the URL's scheme, host and port."""
        origin = origin_of(url)
        async with self._reading_robots:
            expires, rules = self._robots.get(origin, (0, None))
            if rules is None or expires < time.time():
                self._robots[origin] = _, rules = await self._read_robots(origin)
        if not isinstance(rules, Robots):
            raise type(rules)(*rules.args)
        return rules

    async def get(
        self,
        url: str,
        admit: Admit,
        validators: Mapping[str, str] | None = None,
        *,
        as_data: bool = False,
    ) -> Reply:
        """Follow temporary redirects within the site; any other redirect is the reply.

        A permanent redirect names another page, which takes its own turn; but a login form is
        never a page's new home. `validators` are conditional headers, which hold for the first
        address only. `as_data` asks for JSON or XML rather than a page.
        """
        site, first = site_of(url), canonical(url)
        for hop in range(MAX_REDIRECTS + 1):
            if not (await self.robots(url)).allows(url):
                if hop and is_login(url) and not is_login(first or ""):
                    raise LoggedOut("it redirects to a login page")
                raise Skipped("robots.txt forbids " + ("its redirect" if hop else "it"))
            headers = {**(AS_DATA if as_data else {}), **({} if hop else validators or {})}
            reply = await self._with_retries(url, admit, headers)
            if not reply.is_redirect:
                return reply
            url = reply.location()
            is_move = reply.is_permanent and not hop and canonical(url) != first
            if site_of(url) != site or (is_move and not is_login(url)):
                return reply
            if is_logout(url):
                raise Skipped("it redirects to a logout")
        raise Failed(f"it redirects more than {MAX_REDIRECTS} times")

    async def _read_robots(self, origin: str) -> tuple[float, Robots | Failed | Skipped]:
        try:
            rules = await Robots.fetch(origin, self._with_retries)
        except (Failed, Skipped) as error:
            return time.time() + _DOUBT_LIFETIME, error
        if rules.delay > self.delay:
            self.delay = rules.delay
            # Each run reads the file anew, so with a longer pause after it none would get a page.
            self._hold(rules.delay if rules.delay <= LONGEST_WAIT else 0)
        return time.time() + robots.LIFETIME, rules

    async def _with_retries(
        self, url: str, admit: Admit, headers: Mapping[str, str] | None = None
    ) -> Reply:
        """The reply, after retrying faults that may pass."""
        for attempt in range(ATTEMPTS):
            is_last = attempt == ATTEMPTS - 1
            backoff = max(self.delay, FIRST_BACKOFF) * 2**attempt
            try:
                reply = await self.in_turn(url, admit, headers)
            except Unavailable:
                if is_last:
                    raise
            else:
                if reply.status in _BUSY:
                    asked = reply.retry_after()
                    self._hold(backoff if asked is None else asked)
                if is_last or reply.status not in _PASSING:
                    break
                if reply.status in _BUSY:
                    continue
            await asyncio.sleep(min(backoff, LONGEST_WAIT))
        return reply

    async def in_turn(
        self,
        url: str,
        admit: Admit,
        headers: Mapping[str, str] | None,
        *,
        method: str = "GET",
        data: bytes | None = None,
    ) -> Reply:
        """Make one request, once the host's pause is over."""
        if not self.delay:
            await self._pause()
            return await self.client.request(url, admit, headers, method=method, data=data)
        async with self._turn:
            await self._pause()
            try:
                return await self.client.request(url, admit, headers, method=method, data=data)
            finally:
                self.next_at = max(self.next_at, time.time() + self.delay)

    async def _pause(self) -> None:
        while (wait := self.next_at - time.time()) > 0:
            if wait > LONGEST_WAIT:
                raise LongWait
            await asyncio.sleep(wait)

    def _hold(self, seconds: float) -> None:
        self.next_at = max(self.next_at, time.time() + seconds)
        self._on_hold()
