"""Reading the inputs so that their pages need not pass through this process.

Where the workers see the same files, each WARC or zip is indexed by one of them, and its pages
go round as bookmarks. Anything else is read here and sent.
"""

import logging
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path

from gleanery.cluster.executor import Cluster
from gleanery.documents import Document, Fetch, Input, Unreadable, read_inputs, unpack
from gleanery.documents.archives import bookmarks_in, may_have_bookmarks

_Page = Document | Unreadable
_Index = Future[list[_Page] | None]

_log = logging.getLogger("gleanery")


def read_on(
    cluster: Cluster, inputs: Iterable[Input], *, encoding: str | None, fetch: Fetch | None
) -> Iterator[_Page]:
    """The same documents as `read_inputs` gives."""
    inputs = list(inputs)
    paths = sorted({path for item in inputs if (path := _root(item))})
    ours = marks_of(paths)
    cluster.shares_files = all(theirs == ours for theirs in cluster.ask_all(marks_of, paths))
    if not cluster.shares_files:
        _log.warning("the workers do not see these files at the same paths, so each page is sent")
        return read_inputs(inputs, encoding=encoding, fetch=fetch)
    archives: set[Document] = set()

    def open_file(file: Document) -> Iterable[_Page]:
        if not may_have_bookmarks(file):
            return unpack(file)
        archives.add(file)
        return [file]

    pages = read_inputs(inputs, encoding=encoding, fetch=fetch, open_file=open_file)
    return _opened(cluster, pages, archives)


def marks_of(paths: list[str]) -> list[tuple[int, int] | None]:
    """What tells a file or folder from another machine's of the same name."""
    marks: list[tuple[int, int] | None] = []
    for path in map(Path, paths):
        try:
            status = path.stat()
            marks.append((int(status.st_mtime), status.st_size if path.is_file() else 0))
        except OSError:
            marks.append(None)
    return marks


def _root(item: Input) -> str | None:
    """The file or folder that an input names, or that its glob starts from."""
    if isinstance(item, Document) or item == "-" or "://" in (name := os.fspath(item)):
        return None
    if not os.path.exists(name):  # noqa: PTH110 (it takes any name, however odd)
        name = re.sub(r"(?s)[^/\\]*[*?[].*", "", name) or "."
    return str(Path(name).absolute()) if os.path.isfile(name) or os.path.isdir(name) else None  # noqa: PTH112, PTH113


def _opened(cluster: Cluster, pages: Iterable[_Page], archives: set[Document]) -> Iterator[_Page]:
    """As many archives as there are workers are being indexed ahead."""
    ahead: deque[tuple[_Page, _Index | None]] = deque()
    for page in pages:
        index = None
        if isinstance(page, Document) and page in archives:
            archives.remove(page)
            index = cluster.submit(bookmarks_in, page)
        ahead.append((page, index))
        if len(ahead) > cluster.jobs:
            yield from _pages(*ahead.popleft())
    while ahead:
        yield from _pages(*ahead.popleft())


def _pages(page: _Page, index: _Index | None) -> Iterable[_Page]:
    if index is None or isinstance(page, Unreadable):
        return [page]
    return index.result() or unpack(page)
