"""A request's search, as a page of results or as a file."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, BinaryIO, cast

from starlette.responses import Response, StreamingResponse

from gleanery.errors import UsageError
from gleanery.export import FORMATS, ROW_FORMATS, choose_format, write_stream
from gleanery.store.search import Query, position_of
from gleanery.web.parameters import MAX_OFFSET, Search
from gleanery.web.services.service import Service

MAX_DOWNLOAD = 100_000
"""Results are held in memory until the file is written."""
_PIECE = 1 << 16


def query_of(asked: Search, limit: int = Query.limit) -> Query:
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
    )


def next_offset(query: Query, has_more: bool) -> int | None:
    following = query.offset + query.limit
    return following if has_more and following <= MAX_OFFSET else None


def formats_for(asked: Search) -> list[str]:
    return list(ROW_FORMATS if asked.by == "document" else FORMATS)


def download(service: Service, asked: Search, format_name: str) -> Response:
    """The file is written whole before it is sent, so a failure is an error and not half a file."""
    format = choose_format(format_name, None, formats_for(asked))
    found = service.search_for_a_file(query_of(asked, MAX_DOWNLOAD))
    if found.has_more and not asked.limit:
        raise UsageError(
            f"there are more than {MAX_DOWNLOAD:,} results; narrow the search, "
            "or use `gleanery export`"
        )
    ontology = None if asked.by == "document" else found.ontology
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        write_stream(found.results, ontology, cast(BinaryIO, file), format=format.name)
        stack.pop_all()
    name = f'attachment; filename="{asked.by}s{format.extensions[0]}"'
    return StreamingResponse(_pieces(file), 200, {"content-disposition": name}, format.media_type)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PIECE), b"")
