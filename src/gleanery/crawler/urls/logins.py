"""Recognising the addresses of logins and logouts."""

import re

from gleanery.crawler.urls.spelling import path_of
from gleanery.crawler.urls.words import labels_for

_LOGOUT = re.compile(
    r"(?i)[/?&=;._](?:(?:(?:user|account|do)[-_]?)?(?:log|sign)[-_]?(?:out|off)"
    r"|[a-z]{1,12}-?logout|[a-z]{1,12}-signout|logout-all|sessions?/destroy)(?:$|[/?&=;._])"
)
_LOGIN = re.compile(r"(?i)[/=](?:[a-z]{1,12}[-_])?(?:(?:log|sign)[-_]?(?:in|on)|auth)(?:$|[/?&;.])")


def is_logout(url: str) -> bool:
    path = path_of(url)
    name = path.partition("?")[0].rstrip("/").rpartition("/")[2]
    return _LOGOUT.search(path) is not None or name in labels_for("logout")


def is_login(url: str) -> bool:
    return _LOGIN.search(path_of(url)) is not None
