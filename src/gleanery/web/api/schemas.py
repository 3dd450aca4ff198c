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


class Progress(Reply):
    state: Literal["none", "running", "waiting", "finished", "stopped", "failed"]
    """With `none`, no other key is present."""
    ontology: str | None = None
    urls: list[str] = []
    pages: dict[str, int] = {}
    """Counted by what became of them: `read`, `unchanged`, `rejected`, ..."""
    queued: int = 0
    records: int = 0
    next_round: str | None = None
    error: str | None = None
