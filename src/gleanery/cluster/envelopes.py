"""Tasks and results as plain bytes.

Dask would otherwise walk every argument in search of its own keys, and the scheduler would need
gleanery installed to look inside.
"""

import copyreg
import os
import pickle
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from io import BytesIO
from pathlib import Path
from typing import Any

from gleanery.documents.document import MAX_BYTES, Document
from gleanery.errors import GleaneryError

_TURN = threading.Lock()


def seal(function: Callable[..., Any], arguments: tuple[Any, ...], *, with_files: bool) -> bytes:
    """Bytes for which `pickle.loads` makes the call, and gives its pickled result.

    `with_files` puts in the content of the documents that are files, instead of their paths.
    """
    pickler = pickle.Pickler(call := BytesIO(), pickle.HIGHEST_PROTOCOL)
    reduce = _with_content if with_files else _with_full_path
    pickler.dispatch_table = {**copyreg.dispatch_table, Document: reduce}
    pickler.dump((function, arguments))
    return pickle.dumps(_Envelope(call.getvalue()), pickle.HIGHEST_PROTOCOL)


def perform(sender: str, call: bytes) -> bytes:
    """What a worker runs. Other releases call it too, so its name and arguments never change."""
    if sender != _release():
        raise GleaneryError(
            f"a worker has gleanery {_release()}, and this command is {sender}; "
            "install the same version on every machine"
        )
    function, arguments = pickle.loads(call)
    return pickle.dumps(function(*arguments), pickle.HIGHEST_PROTOCOL)


def in_turn(function: Callable[..., Any], *arguments: object) -> Any:
    """A worker's threads would gain nothing, and would share the wrappers that it has parsed."""
    with _TURN:
        return function(*arguments)


class _Envelope:
    def __init__(self, call: bytes) -> None:
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return perform, (_release(), self._call)


@cache
def _release() -> str:
    try:
        return version("gleanery")
    except PackageNotFoundError:
        return "from a checkout"


def _with_full_path(document: Document) -> Any:
    """A worker has a current folder of its own."""
    if isinstance(document.data, Path) and not document.data.is_absolute():
        document = replace(document, data=document.data.absolute())
    return document.__reduce__()


def _with_content(document: Document) -> Any:
    if not isinstance(document.data, Path):
        return document.__reduce__()
    try:
        with document.data.open("rb") as file:
            status = os.fstat(file.fileno())
            content = file.read(min(status.st_size, MAX_BYTES + 1))
    except OSError:  # the worker will fail to read it too, and report that as the page's outcome
        return _with_full_path(document)
    modified_at = document.modified_at or datetime.fromtimestamp(int(status.st_mtime), UTC)
    return replace(document, data=content, modified_at=modified_at).__reduce__()
