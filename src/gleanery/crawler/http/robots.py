"""What a site allows robots to do: robots.txt (RFC 9309), and the tags and headers of a page."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self
from urllib.parse import quote

from protego import Protego

from gleanery.crawler.http.bodies import Limit
from gleanery.crawler.http.client import PRODUCT, Admit
from gleanery.crawler.http.replies import Failed, Reply, Skipped, Unavailable, Unreachable
from gleanery.decoding import ascii_compatible

LIFETIME = 24 * 3600  # RFC 9309, 2.4

_LIMIT = Limit(1 << 20, truncate=True)  # 2.5 asks for at least 500 KiB
_MAX_REDIRECTS = 5  # 2.3.1.2
# A group is ours by its whole product token, whatever version follows it (2.2.1).
_AGENT = re.compile(r"(?im)^[ \t]*user-agent[ \t]*:[ \t]*([\w-]+).*")
# Protego takes an allowed index.html to allow its folder too, which the RFC does not.
_ALLOWED_INDEX = re.compile(r"(?im)^[ \t]*allow[ \t]*:[ \t]*\S*/index\.html(?=\s|#|$)")
_NOT_A_SITEMAP = re.compile(r"(?im)^(?![ \t]*site-?maps?\b).+")
_HIGH_OCTET = re.compile(r"(?i)%([89a-f][\da-f])")
_ADDRESSED = re.compile(r"\s*([\w-]+)\s*:(.*)")
_WITH_VALUES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")


class Robots:
    """The rules of one robots.txt."""

    def __init__(self, content: bytes = b"") -> None:
        text = ascii_compatible(content).decode(errors="surrogateescape")
        text = _AGENT.sub(_ours_or_other, text.lstrip("\ufeff").replace("\r", "\n"))
        text = _NOT_A_SITEMAP.sub(lambda line: _by_octets(line[0]), text)
        text = text.encode(errors="replace").decode()
        self._rules = Protego.parse(_ALLOWED_INDEX.sub(r"\g<0>*", text))
        self.delay: float = self._rules.crawl_delay(PRODUCT) or 0
        self.sitemaps = list(self._rules.sitemaps)

    @classmethod
    async def fetch(cls, origin: str, get: Callable[[str, Admit], Awaitable[Reply]]) -> Self:
        """The origin's rules. A missing file allows all; an unreachable one is `Unavailable`."""
        url = f"{origin}/robots.txt"
        for hop in range(_MAX_REDIRECTS + 1):
            try:
                reply = await get(url, lambda reply: _LIMIT if reply.has_content else None)
            except Skipped:
                if hop == 0:
                    raise
                break
            except Unreachable:
                raise
            except Failed as error:
                raise Unavailable(f"robots.txt cannot be read: {error}") from None
            if reply.is_redirect:
                with suppress(Skipped):
                    url = reply.location()
                    continue
            if reply.status >= 500 or reply.status == 429:
                raise Unavailable(f"robots.txt answers HTTP {reply.status}, which forbids crawling")
            assert isinstance(reply.body, bytes)
            is_cut = len(reply.body) == _LIMIT.size
            return cls(reply.body.rpartition(b"\n")[0] if is_cut else reply.body)
        return cls()

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(_by_octets(url), PRODUCT)


def _by_octets(text: str) -> str:
    """The text with each octet beyond ASCII, raw or escaped, written as `~D7` (RFC 9309, 2.2.2).

    Protego decodes escapes as UTF-8, which makes all those of a legacy encoding alike.
    """
    if not text.isascii():
        text = quote(text.encode(errors="surrogateescape"), safe=bytes(range(128)))
    return _HIGH_OCTET.sub(lambda octet: f"~{octet[1].upper()}", text)


def _ours_or_other(agent: re.Match[str]) -> str:
    return f"User-agent: {PRODUCT if agent[1].lower() == PRODUCT else 'other'}"


def directives_in(text: str) -> set[str]:
    """The directives that apply to us, from `X-Robots-Tag` headers (one a line) or a robots tag."""
    words: set[str] = set()
    for line in text.lower().splitlines():
        is_ours = True
        for item in line.split(","):
            if (addressed := _ADDRESSED.match(item)) and addressed[1] not in _WITH_VALUES:
                is_ours, item = addressed[1] == PRODUCT, addressed[2]
            if is_ours and ":" not in item:
                words.update(item.split())
    return words | {"noindex", "nofollow"} if "none" in words else words
