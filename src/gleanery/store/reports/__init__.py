"""Read-only reports: on a site, on one record, on all records, and across sites."""

from gleanery.store.reports.comparison import compared
from gleanery.store.reports.details import PageValues, RecordDetails, details_of, posts_of
from gleanery.store.reports.health import (
    Report,
    fill_rates,
    rejected_pages,
    wrapper_events,
    wrapper_revisions,
)
from gleanery.store.reports.sites import count_records, ontologies_of, site_reports
from gleanery.store.reports.streams import stored_changes, stored_records

__all__ = [
    "PageValues",
    "RecordDetails",
    "Report",
    "compared",
    "count_records",
    "details_of",
    "fill_rates",
    "ontologies_of",
    "posts_of",
    "rejected_pages",
    "site_reports",
    "stored_changes",
    "stored_records",
    "wrapper_events",
    "wrapper_revisions",
]
