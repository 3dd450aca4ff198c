"""Read-only reports: on a site, on one record, on all records, and across sites."""

from gleanery.store.reports import sites
from gleanery.store.reports.comparison import compared
from gleanery.store.reports.details import Dossier, Source, dossiers_of, posts_of
from gleanery.store.reports.sites import (
    count_records,
    ontologies_of,
    site_reports,
    wrapper_events,
    wrapper_revisions,
)
from gleanery.store.reports.streams import stored_changes, stored_records

__all__ = [
    "Dossier",
    "Source",
    "compared",
    "count_records",
    "dossiers_of",
    "ontologies_of",
    "posts_of",
    "site_reports",
    "sites",
    "stored_changes",
    "stored_records",
    "wrapper_events",
    "wrapper_revisions",
]
