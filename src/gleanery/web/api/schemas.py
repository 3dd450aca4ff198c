"""The shapes of the API's replies, for its OpenAPI document."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Object = dict[str, Any]


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Error(Reply):
    error: str
    """What is wrong, and the way out."""


class Results(Reply):
    results: list[Object]
    """As the command of the same name prints them."""
    next: str | None
    """The path of the next page, if there is one."""


class SearchResults(Results):
    total: int | None = None
    """The number of matches, if it was asked for."""
    total_is_exact: bool = True
    """If not, counting would have taken too long, and there are at least `total`."""


class Dossier(Reply):
    record: Object
    """With its `@evidence`."""
    removed_at: str | None
    sources: list[Object]
    """What each page says of it. The page that the record follows comes first."""
    changes: list[Object]
    """Oldest first."""


class Extracted(Reply):
    records: list[Object]
    reason: str | None
    """Why there are none, or why some may be missing."""


class Effect(Reply):
    source: str
    before: list[Any]
    """The property's value in each of the page's records."""
    after: list[Any]


class Taught(Reply):
    saved: bool
    effects: list[Effect]
    """On the page that was pointed at, then on others of its kind."""


class Candidate(Reply):
    text: str
    place: str
    is_current: bool
    """The wrapper reads this one."""


class Question(Reply):
    type: str
    property: str
    state: Literal["doubtful", "withheld", "missing"]
    risk: float
    """The chance that the records are wrong or lack a value, plus 1 if the property is required."""
    warning: str | None
    source: str | None
    confidence: float | None
    ontology: str | None
    """Null if no archived page shows it, so that it cannot be taught here."""
    entry: int | None
    title: str | None
    """With `entry`, which of a list's records is asked about."""
    candidates: list[Candidate]


class Deleted(Reply):
    deleted: int
    """The number of records."""


class Progress(Reply):
    state: Literal["none", "running", "waiting", "finished", "stopped", "failed"]
    """With `none`, no other key is present."""
    ontology: str | None = None
    urls: list[str] = []
    pages: dict[str, int] = {}
    """Those of the latest round, by what became of them: `read`, `unchanged`, `rejected`, ..."""
    queued: int = 0
    records: int = 0
    """Those that are stored from its sites with its ontology."""
    next_round: str | None = None
    error: str | None = None
    """What stopped it, or why no page could be read."""
    warnings: list[str] = []
