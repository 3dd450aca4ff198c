"""What a request comes back with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

from gleanery.crawler.urls import canonical, resolve
from gleanery.documents import Document
from gleanery.errors import InputError

MAX_RETRY_AFTER = 7 * 86400  # a longer wait is a slip, and would be remembered for good
REFRESH = re.compile(r"""(?i)\s*(\d{1,9})(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"'\n]+)""")
"""The seconds and the address of a `Refresh` header, or of the tag that stands for one."""

_REDIRECTS = (301, 302, 303, 307, 308)
_MEDIA_TYPE_END = re.compile(r"[;,\n]")  # a server and its framework may each send the header
_SECONDS = re.compile(r"\s*\d+(?:\.\d+)?\s*$", re.ASCII)
_LINK = re.compile(r'<([^<>]*)>((?:[^<"\n]|"[^"]*")*)')
_RELATION = re.compile(r'(?i);\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))')


class Failed(InputError):
    """A page could not be fetched, which says nothing of whether it still exists."""


class Unavailable(Failed):
    """The host as a whole does not answer just now, so it is worth trying again."""


class Unreachable(Unavailable):
    """No connection can be made, or no secure one, whichever page is asked for."""


class LoggedOut(Failed):
    """The page redirects to a login that may not be fetched."""


class Skipped(InputError):
    """A page is left alone on purpose: it is forbidden, off the site, or of no use."""


@dataclass(slots=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    """By name in lower case. The values of a repeated header are joined by line ends."""
    at: datetime
    body: bytes | Path = b""
    """The decompressed body, or the scratch file that holds a large one."""
    sha1: bytes = b""
    rendered: bool = False
    """The body is the page as a browser built it, and not what the server sent."""

    @property
    def has_content(self) -> bool:
        return 200 <= self.status < 300 and self.status != 206 and not self._refresh()

    @property
    def is_redirect(self) -> bool:
        return (self.status in _REDIRECTS and "location" in self.headers) or bool(self._refresh())

    @property
    def is_permanent(self) -> bool:
        return self.status in (301, 308)

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPE_END.split(self.headers.get("content-type", ""))[0].strip().lower()

    def location(self) -> str:
        """Where a redirect leads."""
        written = self._refresh() or self.headers["location"].partition("\n")[0]
        if target := resolve(self.url, written, exact=True):
            return target
        raise Skipped("it redirects to an address that is not http or https")

    def retry_after(self) -> float | None:
        """The seconds that the server asks us to wait. A date is read by the server's own clock."""
        asked = self.headers.get("retry-after", "").partition("\n")[0]
        if _SECONDS.match(asked):
            return min(float(asked), MAX_RETRY_AFTER)
        if until := _moment(asked):
            return min(max((until - self._server_time()).total_seconds(), 0), MAX_RETRY_AFTER)
        return None

    def validators(self) -> tuple[str | None, str | None]:
        """The `ETag` and the `Last-Modified` by which a later request can ask for changes only.

        A date within a second of the reply's own would hide a second change in that second
        (RFC 9110, 8.8.2.2), and is what a page that is made anew for each request gives.
        """
        etag, modified = (self.headers.get(name, "") for name in ("etag", "last-modified"))
        changed = _moment(modified) if modified else None
        is_firm = changed and (self._server_time() - changed).total_seconds() >= 1
        return _sendable(etag), _sendable(modified) if is_firm else None

    def _refresh(self) -> str | None:
        """The target of a `Refresh` header with no delay. One with a delay counts as a link."""
        found = self.status == 200 and REFRESH.match(self.headers.get("refresh", ""))
        if not found or int(found[1]) or resolve(self.url, found[2]) in (None, canonical(self.url)):
            return None
        return found[2]

    def _server_time(self) -> datetime:
        return _moment(self.headers.get("date", "")) or self.at


def _sendable(value: str) -> str | None:
    return value if 0 < len(value) < 500 and value.isascii() and value.isprintable() else None


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def header_links(document: Document) -> dict[str, str]:
    """The first address of each relation in the `Link` header (RFC 8288), as it is written."""
    found: dict[str, str] = {}
    for target, parameters in _LINK.findall((document.headers or {}).get("link", "")):
        if relation := _RELATION.search(parameters):
            found = (
                dict.fromkeys((relation[1] or relation[2] or "").lower().split(), target) | found
            )
    return found
