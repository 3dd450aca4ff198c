"""Looking up what the pages and the API both show."""

from sqlalchemy import select

from gleanery.ontology import Ontology
from gleanery.store.crawl_tables import crawls
from gleanery.store.db import Database
from gleanery.store.records import archived_sources, catalogue_of
from gleanery.store.reports import (
    PageValues,
    RecordDetails,
    Report,
    details_of,
    fill_rates,
    rejected_pages,
    site_reports,
    wrapper_events,
    wrapper_revisions,
)
from gleanery.store.tables import pages
from gleanery.web.errors import NotFound
from gleanery.web.services.teaching import corrections_of

PAGE = 50
"""Changes, compared things or rejected pages in one reply."""
_ARCHIVED = 200
_ROUNDS = 30


def stored_classes(database: Database) -> Ontology:
    """The classes of all stored records, as one ontology."""
    with database.reading() as connection:
        return catalogue_of(connection).ontology


def thing_by_id(database: Database, id: str) -> list[RecordDetails]:
    """What each site has of the thing with this `@id`, or `NotFound`."""
    with database.reading() as connection:
        if found := details_of(connection, id):
            return found
    raise NotFound(f"no record has the id {id!r}")


def source_of(per_site: list[RecordDetails], source: str) -> PageValues:
    """What one page says of a thing."""
    for details in per_site:
        for one in details.sources:
            if one.source == source:
                return one
    raise NotFound(f"{source} does not show this record any more")


def known_sites(database: Database) -> list[str]:
    with database.reading() as connection:
        return sorted(connection.scalars(select(pages.c.site).distinct()))


def archived_pages(database: Database, site: str) -> list[str]:
    """Some of the site's pages that can be taught on; those that gave records first."""
    with database.reading() as connection:
        return archived_sources(connection, site, limit=_ARCHIVED)


def crawled_sites(database: Database, ontology: str) -> list[str]:
    """Those that are crawled with this ontology first, and among equals the latest."""
    order = crawls.c.ontology != ontology, crawls.c.started_at.desc()
    query = select(crawls.c.site).order_by(*order)
    with database.reading() as connection:
        return list(dict.fromkeys(connection.scalars(query)))


def all_sites(database: Database) -> list[Report]:
    with database.reading() as connection:
        return site_reports(connection)


def site_summary(database: Database, name: str) -> Report:
    """As in `all_sites`."""
    with database.reading() as connection:
        for report in site_reports(connection, name):
            return report
    raise NotFound(f"no page of the site {name!r} is stored")


def one_site(database: Database, name: str, offset: int) -> Report:
    """Its summary, with all that happened to its wrappers, and more rounds and pages."""
    report = site_summary(database, name)
    report |= {
        "corrections": corrections_of(database, name),
        "archived": archived_pages(database, name),
    }
    with database.reading() as connection:
        return report | {
            "fill_rates": fill_rates(connection, name, _ROUNDS),
            "wrappers": wrapper_revisions(connection, name),
            "events": wrapper_events(connection, name),
            "rejected": rejected_pages(connection, name, PAGE, offset),
        }
