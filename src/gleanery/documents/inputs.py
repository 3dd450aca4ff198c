"""From what the user names to a stream of documents."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from gleanery.documents.document import Document, Unreadable


def read_inputs(
    inputs: Iterable[str | os.PathLike[str]], *, encoding: str | None = None
) -> Iterator[Document | Unreadable]:
    """Yield the documents of files and folders, lazily and in a fixed order."""
    for path in map(Path, inputs):
        if not path.exists():
            yield Unreadable(str(path), "no such file or folder")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                yield Document(str(file), file, encoding=encoding)
