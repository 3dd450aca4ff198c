"""What each shape of URL has yielded, as it is kept between batches and rounds."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, select

from gleanery.store.crawl_tables import url_patterns
from gleanery.store.db import put

_c = url_patterns.c


@dataclass(slots=True)
class PatternStats:
    """What the pages of one URL pattern have given."""

    pattern: str
    parent: str | None
    """The pattern that first led to this one."""
    fruitful: bool = False
    """One of its pages was about a thing."""
    barren: int = 0
    """How many of its pages in a row neither held records nor were the first to link to some."""


def load(connection: Connection, crawl: int, host: str) -> dict[str, PatternStats]:
    query = select(_c.pattern, _c.parent, _c.fruitful, _c.barren)
    rows = connection.execute(query.where(_c.crawl == crawl, _c.host == host))
    return {row.pattern: PatternStats(*row) for row in rows}


def save(connection: Connection, crawl: int, host: str, yields: Iterable[PatternStats]) -> None:
    rows = [(crawl, host, y.pattern, y.parent, y.fruitful, y.barren, 0) for y in yields]
    put(connection, url_patterns, rows, "fruitful = excluded.fruitful, barren = excluded.barren")
