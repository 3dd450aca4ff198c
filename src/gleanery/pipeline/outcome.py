"""What became of one document."""

from dataclasses import dataclass, field
from enum import StrEnum

from gleanery.records import Record


class Status(StrEnum):
    READ = "read"
    REJECTED = "rejected"
    """A sound page that holds none of the ontology's things."""
    UNREADABLE = "unreadable"
    """Empty, binary, damaged or past a limit."""
    GONE = "gone"
    """It says that the page does not exist."""
    BLOCKED = "blocked"
    """A bot challenge, or an error of the server."""
    LOGGED_OUT = "logged out"
    SHELL = "script shell"
    """Its content is made by scripts, so it needs a browser."""


@dataclass(frozen=True)
class Notice:
    """Something that happened to a site's wrappers, for the summary and the log."""

    kind: str
    """`learned`, `repaired` or `repair failed`."""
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
    """The records are entries of a list, and not the page's own subject."""
    notices: list[Notice] = field(default_factory=list)
    more: bool = False
    """A further outcome of the same document follows; a huge file's records come in parts."""
