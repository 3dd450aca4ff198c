"""What the pages and the API both do."""

from gleanery.web.services.archive import SANDBOX, copy_of, sandboxed
from gleanery.web.services.changes import changes_file, feed_of
from gleanery.web.services.comparison import comparison_file, comparison_of
from gleanery.web.services.downloads import formats_for
from gleanery.web.services.evidence import marked_copy
from gleanery.web.services.ontologies import (
    checked_ontology,
    known_texts,
    ontologies_for,
    ontology_named_or_written,
    ontology_text,
    refuse_to_replace,
    stored_texts,
    trial_outcomes,
    version_of,
)
from gleanery.web.services.reports import (
    PAGE,
    all_sites,
    archived_pages,
    crawled_sites,
    known_sites,
    one_site,
    source_of,
    stored_classes,
    thing_by_id,
)
from gleanery.web.services.review import questions_for
from gleanery.web.services.search import next_offset, query_of, results_file
from gleanery.web.services.service import Service, Shared, open_service
from gleanery.web.services.teaching import (
    TeachablePage,
    teachable_in,
    title_of_entry,
    undo_correction,
)

__all__ = [
    "PAGE",
    "SANDBOX",
    "Service",
    "Shared",
    "TeachablePage",
    "all_sites",
    "archived_pages",
    "changes_file",
    "checked_ontology",
    "comparison_file",
    "comparison_of",
    "copy_of",
    "crawled_sites",
    "feed_of",
    "formats_for",
    "known_sites",
    "known_texts",
    "marked_copy",
    "next_offset",
    "one_site",
    "ontologies_for",
    "ontology_named_or_written",
    "ontology_text",
    "open_service",
    "query_of",
    "questions_for",
    "refuse_to_replace",
    "results_file",
    "sandboxed",
    "source_of",
    "stored_classes",
    "stored_texts",
    "teachable_in",
    "thing_by_id",
    "title_of_entry",
    "trial_outcomes",
    "undo_correction",
    "version_of",
]
