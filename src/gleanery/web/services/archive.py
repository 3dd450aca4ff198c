"""Archived pages. They come from the archive alone: a `@source` is never opened or fetched."""

from starlette.responses import HTMLResponse, Response

from gleanery.advice import POLICY
from gleanery.crawler import archived
from gleanery.documents import Document
from gleanery.store.db import Database
from gleanery.web.errors import NotFound

SANDBOX = "allow-top-navigation-by-user-activation"
"""All that a copy may do: follow one of the links that were put in for pointing."""


def copy_of(database: Database, source: str) -> Document:
    """The archived page, or `NotFound`."""
    if document := archived(database, source):
        return document
    raise NotFound(f"{source} is not in the archive; only a crawl keeps copies of pages")


def sandboxed(inert_html: str) -> Response:
    """The header confines it even when it is opened outside its frame."""
    policy = f"{POLICY}; sandbox {SANDBOX}; frame-ancestors 'self'"
    return HTMLResponse(inert_html, headers={"content-security-policy": policy})
