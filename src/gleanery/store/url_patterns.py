"""What each shape of URL has yielded, as it is kept between batches and rounds."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, select

from gleanery.store.crawl_tables import url_patterns
from gleanery.store.frontier import insert_for

_c = url_patterns.c


@dataclass(slots=True)
class Yield:
    pattern: str
    parent: str | None
    """The pattern that first led to this one."""
    fruitful: bool = False
    """One of its pages was about a thing."""
    barren: int = 0
    """Its pages in a row that neither held records nor were the first to link to some."""


def load(connection: Connection, crawl: int, host: str) -> dict[str, Yield]:
    query = select(_c.pattern, _c.parent, _c.fruitful, _c.barren)
    rows = connection.execute(query.where(_c.crawl == crawl, _c.host == host))
    return {row.pattern: Yield(*row) for row in rows}


def save(connection: Connection, crawl: int, host: str, yields: Iterable[Yield]) -> None:
    rows = [
        {"crawl": crawl, "host": host, "pattern": y.pattern, "parent": y.parent, "dropped": 0}
        | {"fruitful": y.fruitful, "barren": y.barren}
        for y in yields
    ]
    if rows:
        insert = insert_for(connection.dialect.name)(url_patterns)
        changed = {"fruitful": insert.excluded.fruitful, "barren": insert.excluded.barren}
        key = [_c.crawl, _c.host, _c.pattern]
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changed), rows)
