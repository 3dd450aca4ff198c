"""Keeping requests away from private addresses that the user did not name."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import ThreadedResolver
from aiohttp.abc import AbstractResolver, ResolveResult

from gleanery.crawler.urls import endpoint_of

_WEB_PORTS = (80, 443)
_NAT64 = ip_network("64:ff9b::/96")


class Forbidden(OSError):
    """The address is private. It is an `OSError`, as a resolver's errors must be."""

    def __init__(self, host: str) -> None:
        super().__init__(f"{host} is a private address that was not given as a start")


class AddressGuard(AbstractResolver):
    """A resolver that refuses private addresses, unless the user named them.

    Every connection uses it, so what is checked is exactly what is connected to.
    """

    def __init__(self, given: Iterable[str], resolver: AbstractResolver | None = None) -> None:
        self._resolver = resolver or ThreadedResolver()
        self._given: set[tuple[str, int]] = set()
        self._given_addresses: set[tuple[str, int]] = set()
        for host, port in map(endpoint_of, given):
            self._given |= {(host, p) for p in (_WEB_PORTS if port in _WEB_PORTS else [port])}

    def check(self, url: str) -> None:
        """Refuse a host that is written as a private number, which no resolver gets to see."""
        host, port = endpoint_of(url)
        number = (host, port) not in self._given and _as_number(host)
        if number and not is_public(number):
            raise Forbidden(host)

    async def check_ahead(self, url: str) -> None:
        """Check the host before a request through a proxy, which resolves the name itself.

        A name that is unknown here passes, since the proxy may know it.
        """
        try:
            await self.resolve(*endpoint_of(url))
        except Forbidden:
            raise
        except (OSError, UnicodeError):
            pass

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        if (host, port) in self._given:
            self._given_addresses |= {(result["host"], port) for result in found}
            return found
        twin = host.removeprefix("www.") if host.startswith("www.") else f"www.{host}"
        shared = self._given_addresses if (twin, port) in self._given else ()
        if not all(is_public(r["host"]) or (r["host"], port) in shared for r in found):
            raise Forbidden(host)
        return found

    async def close(self) -> None:
        await self._resolver.close()


def is_public(number: str) -> bool:
    address = ip_address(number.partition("%")[0])
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return False
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def is_loopback(url: str) -> bool:
    host, _ = endpoint_of(url)
    number = _as_number(host)
    return ip_address(number).is_loopback if number else f".{host}".endswith(".localhost")


def _as_number(host: str) -> str | None:
    """The IP address that a host spells, also in the old forms: `127.1`, `0x7f000001`."""
    try:
        if ":" in host:
            return str(ip_address(host))
        return socket.inet_ntoa(socket.inet_aton(host)) if host[0].isdigit() else None
    except (OSError, ValueError):
        return None
