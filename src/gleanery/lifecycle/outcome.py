"""What became of one document."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError, UsageError
from gleanery.records import Record

_log = logging.getLogger("gleanery")
_NO_CONTENT = {"empty": "is empty", "binary": "is a binary file, not a page"}


class Status(StrEnum):
    READ = "read"
    REJECTED = "rejected"
    """A sound page that holds none of the ontology's things."""
    UNREADABLE = "unreadable"
    """The file is empty, binary, damaged or past a limit."""
    GONE = "gone"
    """The response says that the page does not exist."""
    BLOCKED = "blocked"
    """A bot challenge, or an error of the server."""
    LOGGED_OUT = "logged out"
    SHELL = "script shell"
    """The page's content is made by scripts, so it needs a browser."""


@dataclass(frozen=True)
class Notice:
    """Something that happened to a site's wrappers, for the summary and the log."""

    kind: str
    """`learned`, `improved`, `taught`, `overruled`, `repaired`, `repair failed` or
    `check failed`."""
    wrapper: str
    message: str


@dataclass(slots=True)
class Outcome:
    source: str
    site: str
    url: str | None = None
    status: Status = Status.READ
    reason: str | None = None
    """Why there are no records; or, with records, why some may be missing."""
    records: list[Record] = field(default_factory=list)
    wrapper: str | None = None
    """The id of the wrapper that read it."""
    is_list: bool = False
    """Whether the records are entries of a list, and not the page's own subject."""
    notices: list[Notice] = field(default_factory=list)
    more: bool = False
    """Whether another outcome of this document follows; a huge file's records come in parts."""
    doubted: frozenset[str] = frozenset()
    """Properties that are null because they failed verification; the page may well have them."""
    revised: list["Outcome"] = field(default_factory=list)
    """Earlier pages of the site, read again by a wrapper that has since become better."""


def without_records(document: Document, status: Status, reason: str) -> Outcome:
    return Outcome(document.source, document.site, document.url, status, reason)


def guarded(document: Document | Unreadable, read: Callable[[Document], Outcome]) -> Outcome:
    """The outcome of `read(document)`. Any exception but a `UsageError` makes it unreadable."""
    if isinstance(document, Unreadable):
        return Outcome(document.source, "", None, Status.UNREADABLE, document.reason)
    try:
        if lack := _NO_CONTENT.get(document.kind):
            raise InputError(lack)
        return read(document)
    except UsageError:
        raise
    except Exception as error:
        return failure(document, error)


def failure(document: Document, error: Exception) -> Outcome:
    reason = str(error)
    if not isinstance(error, InputError | UsageError):
        _log.debug("%s could not be read", document.source, exc_info=error)
        reason = f"met a fault in gleanery ({type(error).__name__}: {error}); please report it"
    return Outcome(document.source, "", document.address, Status.UNREADABLE, reason)
