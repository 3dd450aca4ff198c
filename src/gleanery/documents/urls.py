"""The address that a page gives itself, and the site that an address belongs to."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from gleanery.bytesearch import find, has_tag, holds, lowered, rfind
from gleanery.documents.html import Tag, TagFinder, attributes_of

_WEB_ADDRESS = re.compile(
    r"((?i:https?))://(?:[^/?#]*@)?(?i:www\.)?([\w.\u200c-]*[\w-]|\[[\da-fA-F:.]+\])\.?"
    r"(?::(\d{0,5}))?([/?#].*)?"
)
_LONGEST_LABEL = 63
_DEFAULT_PORTS = {"http": "80", "https": "443"}
# Browsers write the first form, and the SingleFile extension the second.
_SAVED_FROM = re.compile(rb"\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_OTHER_CLAIMS = (b"og:url", b"saved from url", b"saved with singlefile", b"<base")
_HIDING = ((b"<!--", b"-->"), (b"<script", b"</script>"), (b"<style", b"</style>"))

# A page's own address is asked about several times in a row.
_parts_of = lru_cache(maxsize=8)(_WEB_ADDRESS.fullmatch)
_find_tags = TagFinder(rb"base|body|link(?=[^<]*canonical)|meta(?=[^<]*og:url)")


class Addresses(NamedTuple):
    url: str | None
    base_url: str | None
    """What relative links count from."""


def addresses_of(markup: bytes, fetched: str | None) -> Addresses:
    """The page's address is the one fetched, else its base, canonical, `og:url` or saved-from note.

    A base that is only a site's root is on every page of the site, so it comes last.
    """
    has_base = has_tag(markup, b"base")
    if fetched and not has_base:
        return Addresses(fetched, fetched)
    if not has_base and (plain := _plainly_stated(markup)):
        return plain
    said: dict[str, str] = {}
    for tag in _find_tags(markup):
        if tag.name == b"body":
            if fetched or any(map(site_of, said.values())) or not _may_claim(markup, tag.end):
                break
        elif tag.name not in (b"script", b"style") and (claim := _claim(tag, markup)):
            said.setdefault(*claim)
            if claim[0] == "base" and (fetched or _is_page(said["base"])):
                break
            if not has_base and site_of(said.get("canonical", "")):
                break  # nothing further down could outrank it
    base = said.get("base")
    url = fetched or (base if base and _is_page(base) else _stated(said))
    return Addresses(url, _absolute(base, url) or url)


@lru_cache(maxsize=256)  # a crawl asks at each step of a page's way
def site_of(url: str) -> str | None:
    """The host and any unusual port, without `www.`; None unless the URL is an http(s) one."""
    parts = _parts_of(url)
    if not parts:
        return None
    scheme, host, port = parts[1].lower(), parts[2].lower(), parts[3]
    if "[" in url or not url.isascii():
        try:
            urlsplit(url)  # it is stricter than the pattern, and links will be joined to this URL
            host = ascii_host(host)
        except ValueError:
            return None
    return f"{host}:{port}" if port and port != _DEFAULT_PORTS[scheme] else host


def ascii_host(host: str) -> str:
    """A host's name as a browser sends it, by IDNA 2008: `straße.de` is not `strasse.de`.

    `UnicodeError` if it can be no name.
    """
    if host.isascii():
        return host.lower()
    import idna

    # Label by label, as browsers allow what registries do not: underscores, emoji.
    labels = idna.uts46_remap(host, std3_rules=False).split(".")
    if any(len(label) > _LONGEST_LABEL for label in labels):
        raise UnicodeError("a label is too long")
    return ".".join(x if x.isascii() else "xn--" + x.encode("punycode").decode() for x in labels)


def _plainly_stated(markup: bytes) -> Addresses | None:
    """For a page with no base, what needs no walk through its tags: no claim, or a canonical."""
    lower = lowered(markup)
    if (at := find(lower, b"canonical")) < 0:
        return None if any(holds(lower, sign) for sign in _OTHER_CLAIMS) else Addresses(None, None)
    start = max(0, rfind(lower, b"<", 0, at))
    if not lower.startswith(b"<link", start) or find(lower, b"<body", 0, start) >= 0:
        return None
    for opener, closer in _HIDING:
        last = rfind(lower, opener, 0, start)
        if last >= 0 and find(lower, closer, last, start) < 0:
            return None
    tag = next(_find_tags(markup, position=start), None)
    way, url = (tag and tag.name == b"link" and _claim(tag, markup)) or ("", "")
    return Addresses(url, url) if way == "canonical" and site_of(url) else None


def _may_claim(markup: bytes, start: int) -> bool:
    """Whether the rest of the page may state an address.

    Searching the rest of a page for these is far quicker than going through its tags.
    """
    return any(
        find(markup, sign, start) >= 0 for sign in (b"canonical", b"og:url", b"<base", b"<BASE")
    )


def _claim(tag: Tag, markup: bytes) -> tuple[str, str] | None:
    if tag.name == b"!--":
        note = _SAVED_FROM.match(markup, tag.start, tag.end)
        return ("saved", note[1].decode()) if note else None
    attributes = attributes_of(tag)
    address = attributes.get("content" if tag.name == b"meta" else "href")
    if not address:
        return None
    if tag.name == b"base":
        return "base", address
    if "canonical" in attributes.get("rel", "").lower().split():
        return "canonical", address
    is_og_url = "og:url" in (attributes.get("property"), attributes.get("name"))
    return ("og:url", address) if is_og_url else None


def _is_page(url: str) -> bool:
    parts = _parts_of(url)
    return parts is not None and parts[4] not in (None, "/")


def _stated(said: dict[str, str]) -> str | None:
    known = _absolute(said.get("base"), None) or _absolute(said.get("saved"), None)
    found = (_absolute(said.get(way), known) for way in ("canonical", "og:url", "saved", "base"))
    return next(filter(None, found), None)


def _absolute(address: str | None, base: str | None) -> str | None:
    if not address or site_of(address):
        return address
    try:
        address = urljoin(base or "", address)
    except ValueError:
        return None
    return address if site_of(address) else None
