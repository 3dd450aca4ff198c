"""How far each crawl has come."""

from typing import Any

from sqlalchemy import Connection, func, select

from gleanery.store.crawl_tables import crawls, frontier, url_patterns
from gleanery.store.crawls.frontier import Rank
from gleanery.store.db import load, timestamp

_c = frontier.c


def crawl_progress(connection: Connection) -> list[dict[str, Any]]:
    """For each source: its round, and the pages that are done, queued and failed in it.

    `state` is `finished`, `stalled` (its host stopped answering) or `unfinished`, which a round
    is both while it runs and after it was stopped.
    """
    counts = select(
        func.count().filter(_c.rank.is_(None)),
        func.count().filter(_c.rank < Rank.DROPPED.value),
        func.count().filter(_c.rank.is_(None), _c.failures > 0),
    ).where(_c.kind == "page")
    traps = select(*url_patterns.c["pattern", "dropped"]).where(url_patterns.c.dropped > 0)
    found = []
    for crawl in connection.execute(select(crawls).order_by(crawls.c.site, crawls.c.start)).all():
        in_round = counts.where(_c.crawl == crawl.id, _c.round == crawl.round)
        done, queued, failed = connection.execute(in_round).one()
        dropped = connection.execute(traps.where(url_patterns.c.crawl == crawl.id))
        found.append(
            {
                "site": crawl.site,
                "start": crawl.start,
                "ontology": crawl.ontology,
                "round": crawl.round,
                "state": "unfinished" if crawl.state == "running" else crawl.state,
                "started_at": timestamp(crawl.started_at),
                "finished_at": crawl.finished_at and timestamp(crawl.finished_at),
                "done": done,
                "queued": queued,
                "failed": failed,
                "dropped": {row.pattern: row.dropped for row in dropped},
                "problems": load(crawl.problems or "[]"),
            }
        )
    return found
