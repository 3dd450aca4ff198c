"""Single HTTP requests on behalf of one source. Nothing else in gleanery opens a connection."""

import asyncio
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from http.cookies import Morsel
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TypeAlias
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp.abc import AbstractResolver
from aiohttp.http import HttpProcessingError
from yarl import URL

from gleanery.crawler.http import bodies
from gleanery.crawler.http.access import Access, Cookie
from gleanery.crawler.http.bodies import Limit, hidden, read_body
from gleanery.crawler.http.codings import ACCEPTED
from gleanery.crawler.http.guard import AddressGuard, Forbidden, is_loopback
from gleanery.crawler.http.preferences import PreferenceJar
from gleanery.crawler.http.replies import Failed, Reply, Skipped, Unavailable, Unreachable
from gleanery.crawler.http.secrets import Secrets
from gleanery.crawler.urls import canonical, origin_of
from gleanery.documents import site_of

PRODUCT = "gleanery"
"""The name by which robots.txt and robots tags address us."""

Admit: TypeAlias = Callable[[Reply], Limit | None]
"""A function that sees a reply's headers and returns the limit for its body, or None to skip it."""

AS_DATA = {"Accept": "application/json,application/geo+json,application/xml;q=0.9,*/*;q=0.8"}

_MAX_HEADERS = 1000  # frameworks send a `Link` line for each script, past aiohttp's 128
_MAX_HEADER = 65536  # a content security policy often passes aiohttp's 8 KB
_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)  # OpenSSL's codes for a chain that ends at no trusted root


@cache
def user_agent() -> str:
    try:
        return f"{PRODUCT}/{version('gleanery')}"
    except PackageNotFoundError:  # run from a checkout
        return PRODUCT


class Client:
    """The HTTP client of one source.

    The source's headers and cookies go to its own site only, and never from https to http.
    """

    def __init__(
        self,
        start: tuple[str, ...],
        access: Access,
        scratch: Path | None = None,
        resolver: AbstractResolver | None = None,
    ) -> None:
        self._site = site_of(start[0])
        self._secure_only = all(url.startswith("https:") for url in start)
        self._access, self._scratch = access, scratch
        self._routes: dict[str, str | None] = {}
        self._guard = AddressGuard(start, resolver)
        proxies = filter(None, (canonical(_with_scheme(p)) for p in self._known_proxies()))
        # A link may not lead to the proxy's own address, so only connections know it as allowed.
        self._connector = aiohttp.TCPConnector(
            resolver=AddressGuard([*start, *proxies], resolver), limit=0, ttl_dns_cache=300
        )
        jar = self._jar = PreferenceJar(access.secrets.reveal(url, in_url=True) for url in start)
        for cookie in access.cookies:
            jar.update_cookies({cookie.name: _morsel(cookie)}, URL.build(host=cookie.host))
        self._onsite, self._offsite = self._session(jar), self._session(aiohttp.DummyCookieJar())

    async def request(
        self,
        url: str,
        admit: Admit,
        headers: Mapping[str, str] | None = None,
        *,
        method: str = "GET",
        data: bytes | None = None,
    ) -> Reply:
        """The reply to one request; a redirect is not followed. Raises `Failed` or `Skipped`."""
        if is_home := self._is_home(url):
            given = set(map(str.lower, self._access.headers))
            headers = {n: v for n, v in (headers or {}).items() if n.lower() not in given}
            headers |= self._access.headers
        secrets, target = self._access.secrets, url
        if is_home and secrets:
            target = secrets.reveal(url, in_url=True)
            headers = {name: secrets.reveal(value) for name, value in (headers or {}).items()}
            data = data and secrets.reveal(data.decode(errors="surrogateescape")).encode(
                errors="surrogateescape"
            )
        session, reply = self._onsite if is_home else self._offsite, None
        try:
            async with asyncio.timeout(bodies.PATIENCE) as deadline:
                self._guard.check(url)
                if proxy := self._proxy_for(origin_of(url)):
                    await self._guard.check_ahead(url)
                async with session.request(
                    method,
                    URL(target, encoded=True),
                    headers=headers,
                    data=data,
                    proxy=proxy,
                    allow_redirects=False,
                ) as response:
                    reply = Reply(
                        url, response.status, _headers(response, secrets), datetime.now(UTC)
                    )
                    if limit := admit(reply):
                        body = await read_body(response, limit, deadline, self._scratch)
                        reply.body, reply.sha1 = hidden(body, secrets) if secrets else body
                    if reply.is_redirect:
                        with suppress(Skipped):
                            following = secrets.reveal(reply.location(), in_url=True)
                            self._jar.note_redirect(target, following)
                    return reply
        except TimeoutError:
            if reply:
                raise Failed("its reply came too slowly, and was cut off") from None
            raise Unavailable(f"no answer in {bodies.PATIENCE:g} seconds") from None
        except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as error:
            # Their own messages can quote a proxy's password or a request's headers.
            raise _translated(error) from None

    def script_cookies(self, url: str) -> dict[str, str]:
        """The cookies that a page at this address may read."""
        jar = self._onsite.cookie_jar
        sent = jar.filter_cookies(URL(url, encoded=True)) if self._is_home(url) else {}
        secret = {cookie.key for cookie in jar if cookie["httponly"]}
        return {name: cookie.value for name, cookie in sent.items() if name not in secret}

    async def close(self) -> None:
        await self._onsite.close()
        await self._offsite.close()
        await self._connector.close()

    def _is_home(self, url: str) -> bool:
        return site_of(url) == self._site and (url.startswith("https:") or not self._secure_only)

    def _session(self, jar: aiohttp.abc.AbstractCookieJar) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=self._connector,
            connector_owner=False,
            cookie_jar=jar,
            headers={
                "User-Agent": user_agent(),
                "Accept": "text/html,*/*;q=0.8",
                "Accept-Encoding": ACCEPTED,
            },
            auto_decompress=False,
            timeout=aiohttp.ClientTimeout(),
            max_line_size=_MAX_HEADER,
            max_field_size=_MAX_HEADER,
            max_headers=_MAX_HEADERS,
        )

    def _known_proxies(self) -> list[str]:
        usual = [proxy for scheme, proxy in getproxies().items() if scheme in ("http", "https")]
        return [self._access.proxy] if self._access.proxy else usual

    def _proxy_for(self, origin: str) -> str | None:
        """The source's proxy, or else the one that the environment names."""
        if self._access.proxy:
            return self._access.proxy
        if origin not in self._routes:
            scheme, _, host = origin.partition("://")
            is_direct = is_loopback(origin) or proxy_bypass(host)
            proxy = None if is_direct else getproxies().get(scheme)
            self._routes[origin] = proxy and _with_scheme(proxy)
        return self._routes[origin]


def _with_scheme(proxy: str) -> str:
    return proxy if "://" in proxy else f"http://{proxy}"


def _morsel(cookie: Cookie) -> Morsel[str]:
    morsel: Morsel[str] = Morsel()
    # `set` would refuse names that browsers accept, such as `cart[1]`.
    morsel.__setstate__({"key": cookie.name, "value": cookie.value, "coded_value": cookie.value})  # type: ignore[attr-defined]
    morsel["path"], morsel["secure"] = cookie.path, cookie.secure
    morsel["httponly"] = cookie.http_only
    morsel["domain"] = cookie.host if cookie.subdomains else ""
    return morsel


def _headers(response: aiohttp.ClientResponse, secrets: Secrets) -> dict[str, str]:
    headers: dict[str, str] = {}
    for name, value in response.headers.items():
        name, value = name.lower(), secrets.hide(value)
        if name not in ("set-cookie", "set-cookie2"):  # they go no further than the jar
            headers[name] = f"{headers[name]}\n{value}" if name in headers else value
    return headers


def _fault_of_certificate(error: Exception) -> str:
    fault = f"its certificate is not valid: {getattr(error, 'verify_message', error)}".rstrip(".")
    if getattr(error, "verify_code", None) in _UNKNOWN_ISSUER:
        return f"{fault}; if you trust its issuer, name their PEM file in SSL_CERT_FILE"
    return fault


def _translated(error: Exception) -> Failed | Skipped:
    cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
    if isinstance(cause, Forbidden):
        return Skipped(str(cause))
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return Unreachable(_fault_of_certificate(error.certificate_error))
    if isinstance(error, aiohttp.ClientSSLError):
        return Unreachable("no secure connection could be made; check that the site speaks https")
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return Unavailable(f"the proxy answered HTTP {error.status}")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return Unreachable(f"the name {error.host} is not known")
    if isinstance(error, aiohttp.ClientConnectorError):
        whom = " to the proxy" if isinstance(error, aiohttp.ClientProxyConnectionError) else ""
        number = getattr(cause, "errno", None)
        return Unreachable(f"no connection{whom}" + (f": {os.strerror(number)}" if number else ""))
    if isinstance(error, aiohttp.ClientConnectionError | OSError):
        return Unavailable("the connection was lost")
    if isinstance(error, aiohttp.ClientPayloadError | HttpProcessingError):
        return Unavailable("its reply was cut short or damaged")
    if isinstance(error, ValueError):
        return Failed("it is not a valid address")
    return Failed("its reply is not valid HTTP")
