"""Looking up what the pages and the API both show."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from gleanery.ontology import Ontology
from gleanery.store.changes import Change, changes_before, last_change_id
from gleanery.store.crawl_tables import crawls
from gleanery.store.db import Database
from gleanery.store.records import catalogue_of
from gleanery.store.reports import Dossier, dossiers_of, sites
from gleanery.store.tables import pages
from gleanery.web.errors import NotFound
from gleanery.web.services.teaching import corrections_of

PAGE = 50
"""Changes, or rejected pages, in one reply."""
_ROUNDS = 30


@dataclass(frozen=True)
class Feed:
    changes: list[Change]
    """Newest first."""
    before: int | None
    """What to ask with for the earlier ones, if there are any."""


def stored_classes(database: Database) -> Ontology:
    with database.reading() as connection:
        return catalogue_of(connection).ontology


def thing(database: Database, id: str) -> list[Dossier]:
    with database.reading() as connection:
        if found := dossiers_of(connection, id):
            return found
    raise NotFound(f"no record has the id {id!r}")


def crawled_sites(database: Database) -> list[str]:
    """The one crawled last comes first."""
    query = select(crawls.c.site).order_by(crawls.c.started_at.desc())
    with database.reading() as connection:
        return list(dict.fromkeys(connection.scalars(query)))


def all_sites(database: Database) -> list[sites.Report]:
    with database.reading() as connection:
        return sites.site_reports(connection)


def one_site(database: Database, name: str, offset: int) -> sites.Report:
    """As in `all_sites`, but with all that happened to its wrappers, and more rounds and pages."""
    corrections = corrections_of(database, name)
    with database.reading() as connection:
        for report in sites.site_reports(connection, name):
            return report | {
                "fill_rates": sites.fill_rates(connection, name, _ROUNDS),
                "wrappers": sites.wrapper_revisions(connection, name),
                "corrections": corrections,
                "events": sites.wrapper_events(connection, name),
                "rejected": sites.rejected_pages(connection, name, PAGE, offset),
            }
    raise NotFound(f"no page of the site {name!r} is stored")


def feed(database: Database, site: str | None, before: int | None, limit: int = PAGE) -> Feed:
    only: list[ColumnElement[bool]] = [pages.c.site == site] if site else []
    with database.reading() as connection:
        found = changes_before(
            connection, before or last_change_id(connection) + 1, limit + 1, *only
        )
    earlier = found[limit - 1][0] if len(found) > limit else None
    return Feed([change for _, change in found[:limit]], earlier)
