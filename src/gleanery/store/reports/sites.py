"""A report on each site: its crawls, its pages and records, and its health."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, func, select, text, union_all

from gleanery.store.crawl_tables import crawls as crawl_rows
from gleanery.store.crawls import crawl_progress
from gleanery.store.db import timestamp
from gleanery.store.records import STALE, catalogue_of
from gleanery.store.reports.comparison import matches
from gleanery.store.reports.health import (
    Report,
    health_of,
)
from gleanery.store.tables import pages, records, sightings, wrappers


def site_reports(connection: Connection, site: str | None = None) -> list[Report]:
    """One report for each site, or for the one named, as `gleanery status` prints it."""
    only = [] if site is None else [pages.c.site == site]
    by_status = select(pages.c.site, pages.c.status, func.count(), func.max(pages.c.checked_at))
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    checked: dict[str, float] = defaultdict(float)
    for name, status, count, at in connection.execute(
        by_status.where(*only).group_by(pages.c.site, pages.c.status).order_by(pages.c.status)
    ):
        counts[name][status], checked[name] = count, max(checked[name], at)
    stored = _record_counts(connection, site)
    crawls = [crawl for crawl in crawl_progress(connection) if site in (None, crawl["site"])]
    stale, matched = _stale_counts(connection), matches(connection, site)
    return [
        {"site": name, "checked_at": timestamp(checked[name]) if checked[name] else None}
        | {"crawls": [crawl for crawl in crawls if crawl["site"] == name]}
        | {"pages": counts[name], "records": stored[name], "stale": stale.get(name, 0)}
        | {"matches": matched.get(name)}
        | health_of(connection, name, [c for c in crawls if c["site"] == name], counts[name])
        for name in sorted({*counts, *(crawl["site"] for crawl in crawls)})
    ]


def count_records(connection: Connection, ontology: str, sites: Collection[str]) -> int:
    """How many stored records of these sites are of the ontology's classes."""
    classes = catalogue_of(connection).by_ontology.get(ontology, {})
    counts = (pair for site in sites for pair in _record_counts(connection, site)[site].items())
    return sum(count for type, count in counts if type in classes)


def _record_counts(connection: Connection, site: str | None) -> dict[str, dict[str, int]]:
    """The number of records by site and class. With a `site`, only its counts are complete."""
    query = (
        select(pages.c.site, records.c.type, func.count())
        .join_from(records, pages)
        .where(records.c.removed_at.is_(None))
        .group_by(pages.c.site, records.c.type)
    )
    if site is not None:
        # No index leads from a page to its records, so they are found by their sightings.
        seen = select(sightings.c.record).join(pages).where(pages.c.site == site)
        unseen = select(records.c.id).where(text("unsettled"))
        query = query.where(records.c.id.in_(union_all(seen, unseen)))
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for name, type, count in connection.execute(query.order_by(records.c.type)):
        counts[name][type] = count
    return counts


def _stale_counts(connection: Connection) -> dict[str, int]:
    """By site, how many records have a value that no page now confirms."""
    marked = (
        text("unsettled"),
        records.c.data.contains(f'"{STALE}":{{'),
        records.c.removed_at.is_(None),
    )
    query = select(pages.c.site, func.count()).join_from(records, pages).where(*marked)
    return dict(connection.execute(query.group_by(pages.c.site)).all())


def ontologies_of(connection: Connection, site: str) -> list[str]:
    """The names of the site's ontologies: those of its crawls, latest first, then of wrappers."""
    crawled = select(crawl_rows.c.ontology).where(crawl_rows.c.site == site)
    wrapped = select(wrappers.c.ontology).where(wrappers.c.site == site)
    queries = (
        crawled.order_by(crawl_rows.c.started_at.desc()),
        wrapped.order_by(wrappers.c.at.desc()),
    )
    return list(dict.fromkeys(name for query in queries for name in connection.scalars(query)))
