"""The credentials with which a source asks its site: headers, cookies, a proxy and secrets."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from gleanery.crawler.http.secrets import Secrets

_USER = re.compile(r"(?i)https?://([^/?#]*)@")


class Cookie(NamedTuple):
    host: str
    subdomains: bool
    path: str
    secure: bool
    name: str
    value: str
    http_only: bool = False


@dataclass(frozen=True, repr=False)
class Access:
    """What is secret about a source. It is never stored or printed."""

    headers: Mapping[str, str] = field(default_factory=dict)
    cookies: tuple[Cookie, ...] = ()
    proxy: str | None = None
    secrets: Secrets = field(default_factory=Secrets)


def login_in(url: str) -> dict[str, str]:
    """The header for a URL's `user:password@`."""
    if not (user := _USER.match(url.strip())):
        return {}
    pair = unquote_to_bytes(user[1] if ":" in user[1] else f"{user[1]}:")
    return {"Authorization": f"Basic {b64encode(pair).decode()}"}
