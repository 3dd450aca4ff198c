"""Reading a cookies.txt, as curl, wget and browser extensions write it."""

import re
import time
from pathlib import Path

from gleanery.crawler.http import Cookie
from gleanery.ontology.files import Location, decode, read_bytes

_PORT = re.compile(r"(?<=[^:]):\d+$")  # wget writes one, though a cookie holds for every port
_SHAPE = "domain, subdomains, path, secure, expiry, name and value, with tabs between them"


def read_cookies(file: Path, place: Location) -> tuple[Cookie, ...]:
    """The cookies that have not expired. A complaint never quotes a line, as it holds a secret."""
    cookies = []
    text = decode(read_bytes(file, place), Location(str(file), error=place.error))
    for number, line in enumerate(text.split("\n"), 1):
        is_secret = line.lstrip().startswith("#HttpOnly_")
        line = line.lstrip().removeprefix("#HttpOnly_")
        if not line.strip() or line.startswith("#"):
            continue
        fields = line.split("\t") if "\t" in line else line.split(None, 6)
        domain, subdomains, path, secure, expiry, name, value, *_ = [*fields, *[""] * 6]
        seconds = expiry.partition(".")[0].removeprefix("-") or "0"
        if not (domain and name and seconds.isdecimal() and line.replace("\t", "").isprintable()):
            Location(str(file), number, error=place.error).fail(f"a cookie's line has {_SHAPE}")
        if expiry.startswith("-") or not 0 < float(seconds) < time.time():
            is_wide, is_secure = subdomains.upper() == "TRUE", secure.upper() == "TRUE"
            host = _PORT.sub("", domain.lstrip(".").lower())
            scope = host, is_wide, path or "/", is_secure
            cookies.append(Cookie(*scope, name, value.strip(), is_secret))
    return tuple(cookies)
