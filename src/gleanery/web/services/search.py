"""A request's search, as a page of results or as a file."""

from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.export import FORMATS, ROW_FORMATS, choose_format
from gleanery.store.search import Query, position_of
from gleanery.web.parameters import MAX_OFFSET, Search
from gleanery.web.services.downloads import download
from gleanery.web.services.service import Service

MAX_DOWNLOAD = 100_000
"""Results are held in memory until the file is written."""


def query_of(asked: Search, limit: int = Query.limit) -> Query:
    """The store's query for a request. `limit` applies if the request gives none."""
    return Query(
        asked.q,
        position_of(asked.near, asked.utm),
        asked.radius,
        asked.by,
        asked.type,
        tuple(asked.where),
        asked.limit or limit,
        asked.offset,
        asked.sort,
        asked.total,
    )


def next_offset(query: Query, has_more: bool) -> int | None:
    """The offset of the next page of results; None after the last that can be asked for."""
    following = query.offset + query.limit
    return following if has_more and following <= MAX_OFFSET else None


def results_file(service: Service, asked: Search, format_name: str) -> Response:
    """All the results, or as many as `limit` says; a `UsageError` if there are too many."""
    format = choose_format(format_name, None, ROW_FORMATS if asked.by == "document" else FORMATS)
    found = service.search_for_a_file(query_of(asked, MAX_DOWNLOAD))
    if found.has_more and not asked.limit:
        raise UsageError(
            f"there are more than {MAX_DOWNLOAD:,} results; narrow the search, "
            "or use `gleanery export`"
        )
    ontology = None if asked.by == "document" else found.ontology
    return download(found.results, ontology, format, f"{asked.by}s")
