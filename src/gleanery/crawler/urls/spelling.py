"""One spelling for each address, so that a page is fetched once."""

import re
from functools import lru_cache
from urllib.parse import quote, urljoin

from gleanery.documents.tracking import without_tracking
from gleanery.documents.urls import ascii_host

MAX_LENGTH = 2000
"""The longest URL that browsers and servers agree on. Longer ones come from looping links."""

_PARTS = re.compile(
    r"(?is)(https?)://(?:[^/?#]*@)?([^/?#:\[\]]+|\[[\da-f:.]+\])(?::(\d{0,5}))?"
    r"(/[^?#]*)?(?:\?([^#]*))?(?:#.*)?"
)
_HOST = re.compile(r"[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[.*\]")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_TIDY = re.compile(r"[\w\-.~!$&'()*+,;=:@/?]*", re.ASCII)
_ESCAPE = re.compile(r"%([\da-fA-F]{2})?")
_UNRESERVED = re.compile(r"[\w\-.~]", re.ASCII)
_IGNORED = dict.fromkeys(map(ord, "\t\n\r"))
_USER = re.compile(r"(?<=://)[^/?#\s]*@")


@lru_cache(maxsize=8192)
def canonical(url: str, *, exact: bool = False) -> str | None:
    """The address without credentials, fragment, session ids and tracking; None unless http(s).

    What may select content is left as it is: the case of the path, and the order of parameters.
    With `exact`, session ids and tracking stay too, for a server that insists on them.
    """
    parts = _PARTS.fullmatch(url)
    if not parts or not (host := _host(parts[2])):
        return None
    scheme, path, query = parts[1].lower(), parts[4] or "/", parts[5] or ""
    port = int(parts[3] or _DEFAULT_PORTS[scheme])
    if port > 65535:
        return None
    if not exact:
        path, _, query = without_tracking(f"{path}?{query}" if query else path).partition("?")
        path = path or "/"
    place = host if port == _DEFAULT_PORTS[scheme] else f"{host}:{port}"
    address = f"{scheme}://{place}{_without_dots(_encoded(path))}"
    return f"{address}?{_encoded(query)}" if query else address


def resolve(base: str, link: str, *, exact: bool = False) -> str | None:
    """The canonical address that a browser would open for a link on the page at `base`."""
    link = link.strip()
    if not link.isprintable():
        link = link.translate(_IGNORED)
    if "\\" in link:
        path, mark, query = link.partition("?")
        link = path.replace("\\", "/") + mark + query
    if link.startswith("/") and not link.startswith("//"):
        link = origin_of(base) + link
    elif not link.startswith(("http://", "https://")):
        try:
            link = urljoin(base, link)
        except ValueError:
            return None
    return canonical(link, exact=True) if exact else canonical(link)


def with_query_in(encoding: str, link: str) -> str:
    """The link with its query in its page's encoding, as a browser sends it (WHATWG URL, 4.4)."""
    path, mark, query = link.partition("?")
    if encoding.startswith("utf"):
        return link
    return (
        path
        + mark
        + re.sub(
            r"[^\0-\x7f]+", lambda run: quote(run[0].encode(encoding, "xmlcharrefreplace")), query
        )
    )


def origin_of(url: str) -> str:
    """The scheme, host and port."""
    end = url.find("/", len("https://"))
    return url[:end] if end > 0 else url


def path_of(url: str) -> str:
    """All that follows the origin: the path and the query."""
    return url[len(origin_of(url)) :]


def endpoint_of(url: str) -> tuple[str, int]:
    """The host, without brackets, and the port of a canonical address."""
    parts = _PARTS.fullmatch(url)
    assert parts
    return parts[2].strip("[]"), int(parts[3] or _DEFAULT_PORTS[parts[1]])


def without_credentials(text: str) -> str:
    """The text without the `user:password@` of any URL in it, for a message or a log."""
    return _USER.sub("", text)


def _host(host: str) -> str | None:
    try:
        host = ascii_host(host)
    except UnicodeError:
        return None
    host = host.removesuffix(".")
    return host if _HOST.fullmatch(host) else None


def _encoded(text: str) -> str:
    """The text, percent-encoded exactly once (RFC 3986, 6.2.2). Undecodable bytes are kept."""
    if _TIDY.fullmatch(text):
        return text
    try:
        raw = text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        raw = text.encode(errors="replace")
    return _ESCAPE.sub(_normal_escape, quote(raw, safe="%!$&'()*+,;=:@/?"))


def _normal_escape(escape: re.Match[str]) -> str:
    if not escape[1]:
        return "%25"
    character = chr(int(escape[1], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()


def _without_dots(path: str) -> str:
    if "/." not in path:
        return path
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if segments[-1] in (".", "..") else kept)
