"""Keeping the start URL's language and currency, whatever the site's links offer to switch."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

import aiohttp
from yarl import URL

_CHOICES = r"lang(?:uage)?|locale|lng|hl|cur(?:r|rency)?|country|region|city|market|units?|vat|tax"
_COOKIE = re.compile(
    rf"(?i)(?:^|[_.-])(?:{_CHOICES}|i18n|store|sort|order|view|limit|per_?page)(?:$|[_.-])"
    r"|language|locale|currency"
)
_PARAMETER = re.compile(rf"(?i)_{{0,3}}(?:(?:set|switch|change)[_-]?)?(?:{_CHOICES})=[\w-]{{1,8}}")
_ACTION = re.compile(
    r"(?i)[/=](?:(?:set|switch|change)[_/-]?(?:lang(?:uage)?|locale|currency|country|region)"
    r"|(?:lang(?:uage)?|locale|currency)[_/-]?(?:set|switch|change))(?:$|[/?&.])"
)
_LONGEST_CHOICE = 15  # a longer value is a token


class PreferenceJar(aiohttp.CookieJar):
    """A cookie jar in which only a start URL and its redirects can set a preference.

    Such a cookie is known by its name, or by a short value that the address asked for.
    """

    def __init__(self, start: Iterable[str]) -> None:
        super().__init__(unsafe=True, quote_cookie=False)
        self._landing = set(start)

    def note_redirect(self, url: str, target: str) -> None:
        if url in self._landing:
            self._landing.add(target)

    def update_cookies_from_headers(self, headers: Sequence[str], response_url: URL) -> None:
        if str(response_url) not in self._landing:
            asked = set(re.split(r"[/?&=]", unquote(response_url.raw_path_qs).lower()))
            headers = [header for header in headers if not _is_a_choice(header, asked)]
        super().update_cookies_from_headers(headers, response_url)


def is_a_switch(url: str, page: str) -> bool:
    """Whether a link only switches the language or currency, which a server's session may keep."""
    path, _, query = url.partition("?")
    if _ACTION.search(url):
        return True
    if not query or path != page.partition("?")[0]:
        return False
    own = page.partition("?")[2].split("&")
    added = [parameter for parameter in query.split("&") if parameter not in own]
    return bool(added) and all(_PARAMETER.fullmatch(p) and not _is_filter(p) for p in added)


def _is_filter(parameter: str) -> bool:
    """Whether the parameter selects other things, as `?city=oslo` does on a list."""
    return re.search("(?i)country|region|city|market", parameter.partition("=")[0]) is not None


def _is_a_choice(header: str, asked: set[str]) -> bool:
    name, _, value = header.partition(";")[0].partition("=")
    value = unquote(value).strip(' "').lower()
    if _COOKIE.search(name.strip()):
        return not re.search("(?i)sess|token|auth|csrf", name)
    return 1 < len(value) <= _LONGEST_CHOICE and value in asked
