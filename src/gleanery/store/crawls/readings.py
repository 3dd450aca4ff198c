"""How each crawl reads its pages, and when it must read them again."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from gleanery.ontology import Ontology
from gleanery.store.crawl_tables import crawls, frontier
from gleanery.store.crawls.frontier import entry_id
from gleanery.store.db import storable
from gleanery.store.records import catalogue_of
from gleanery.store.tables import among


class PageSettings(NamedTuple):
    """What a source says about the reading of its pages, which the archive does not hold."""

    encoding: str | None = None
    content: str | None = None


def keep_settings(connection: Connection, crawl: int, settings: PageSettings) -> None:
    values = {name: text and storable(text) for name, text in settings._asdict().items()}
    connection.execute(update(crawls).where(crawls.c.id == crawl).values(values))


def settings_for(connection: Connection, url: str) -> PageSettings:
    """Those of the latest crawl that has any and visits the page."""
    has_any = crawls.c.encoding.is_not(None) | crawls.c.content.is_not(None)
    query = select(*crawls.c["id", "encoding", "content"]).where(has_any)
    rows = connection.execute(query.order_by(crawls.c.started_at.desc()))
    by_entry = {entry_id(id, url): PageSettings(*settings) for id, *settings in rows}
    visited = set(connection.scalars(select(frontier.c.id).where(among(frontier.c.id, by_entry))))
    return next((found for id, found in by_entry.items() if id in visited), PageSettings())


def outdate_namesakes(
    connection: Connection, site: str, ontology: Ontology, besides: Collection[int]
) -> None:
    """Make the site's crawls with another ontology's class of the same name read anew next time.

    This ontology is about to replace what they read, and they would pass over an unchanged page.
    """
    query = select(crawls.c.id, crawls.c.ontology).where(
        crawls.c.site == site, crawls.c.ontology != storable(ontology.name)
    )
    if others := [row for row in connection.execute(query) if row.id not in besides]:
        classes, own = catalogue_of(connection).by_ontology, {c.name for c in ontology.concrete}
        ids = [id for id, name in others if not own.isdisjoint(classes.get(name, ()))]
        connection.execute(
            update(frontier).where(among(frontier.c.crawl, ids)).values(reading=None)
        )
