"""Polite and guarded HTTP: the client, robots.txt, pauses, retries and limits."""

from gleanery.crawler.http.access import Access, Cookie, login_in
from gleanery.crawler.http.bodies import DATA, Limit
from gleanery.crawler.http.client import Client, user_agent
from gleanery.crawler.http.guard import is_loopback
from gleanery.crawler.http.hosts import MAX_REDIRECTS, Host, LongWait
from gleanery.crawler.http.preferences import is_a_switch
from gleanery.crawler.http.replies import (
    REFRESH,
    Failed,
    LoggedOut,
    Reply,
    Skipped,
    Unavailable,
    header_links,
)
from gleanery.crawler.http.robots import directives_in
from gleanery.crawler.http.secrets import Secrets

__all__ = [
    "DATA",
    "MAX_REDIRECTS",
    "REFRESH",
    "Access",
    "Client",
    "Cookie",
    "Failed",
    "Host",
    "Limit",
    "LoggedOut",
    "LongWait",
    "Reply",
    "Secrets",
    "Skipped",
    "Unavailable",
    "directives_in",
    "header_links",
    "is_a_switch",
    "is_loopback",
    "login_in",
    "user_agent",
]
