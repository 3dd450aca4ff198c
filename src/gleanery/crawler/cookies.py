"""Reading a cookies.txt, as curl, wget and browser extensions write it."""

import time
from pathlib import Path

from gleanery.crawler.sources import Cookie
from gleanery.ontology.located import Place
from gleanery.ontology.textfiles import decode, read_bytes

_SHAPE = "domain, subdomains, path, secure, expiry, name and value, with tabs between them"


def read_cookies(file: Path, place: Place) -> tuple[Cookie, ...]:
    """The cookies that have not expired. A complaint never quotes a line, as it holds a secret."""
    cookies = []
    text = decode(read_bytes(file, place), Place(str(file), error=place.error))
    for number, line in enumerate(text.split("\n"), 1):
        line = line.lstrip().removeprefix("#HttpOnly_")
        if not line.strip() or line.startswith("#"):
            continue
        fields = line.split("\t") if "\t" in line else line.split(None, 6)
        domain, subdomains, path, secure, expiry, name, value, *_ = [*fields, *[""] * 6]
        seconds = expiry.partition(".")[0].removeprefix("-") or "0"
        if not (domain and name and seconds.isdecimal() and line.replace("\t", "").isprintable()):
            Place(str(file), number, error=place.error).fail(f"a cookie's line has {_SHAPE}")
        if expiry.startswith("-") or not 0 < float(seconds) < time.time():
            is_wide, is_secure = subdomains.upper() == "TRUE", secure.upper() == "TRUE"
            host = domain.lstrip(".").lower()
            cookies.append(Cookie(host, is_wide, path or "/", is_secure, name, value.strip()))
    return tuple(cookies)
