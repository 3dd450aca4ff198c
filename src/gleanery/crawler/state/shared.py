"""What the lanes of a crawl share while one plan is in force."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from gleanery.crawler.archive import Archive
from gleanery.crawler.browser import Browser
from gleanery.crawler.http import Client
from gleanery.crawler.links import Guide
from gleanery.crawler.sources import Source
from gleanery.crawler.state.log import Journal
from gleanery.forums.pseudonyms import AliasStore
from gleanery.lifecycle.repository import Repository
from gleanery.store.crawls import Presence, Round
from gleanery.store.db import Database
from gleanery.store.ingest import Writer
from gleanery.store.wrappers import MirroredRepository

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass
class Budget:
    """How many more pages may be asked for."""

    left: float = math.inf


@dataclass
class Assignment:
    """A source, with what serves it and the round that it is in."""

    source: Source
    guide: Guide
    client: Client
    writer: Writer
    round: Round
    mirror: MirroredRepository | None = None
    """If the source has a wrappers folder."""

    @property
    def repository(self) -> Repository:
        return self.mirror or self.writer.repository


@dataclass
class Shift:
    database: Database
    presence: Presence
    archive: Archive
    journal: Journal
    budget: Budget
    browser: Browser | None
    executor: Executor | None
    """The cluster on which the pipeline runs."""
    alias_store: AliasStore | None
    """With one, forum authors get aliases."""
    clerk: Executor
    """The one thread that writes the database and the archive."""
    readers: Executor
    """The threads that run the pipeline, or that wait for `executor`."""
    lanes: int = 0

    async def write(self, work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        return await asyncio.wrap_future(self.clerk.submit(partial(work, *args, **kwargs)))
