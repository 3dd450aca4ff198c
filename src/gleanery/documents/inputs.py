"""From what the user names to a stream of documents."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from gleanery.decoding import known_encoding
from gleanery.documents.archives import count_members, unpack, unpack_stream
from gleanery.documents.document import Document, Unreadable
from gleanery.documents.folders import files_in, files_matching, source_of
from gleanery.errors import InputError, UsageError

Input: TypeAlias = str | os.PathLike[str] | Document
"""A file, a folder, a glob, a URL, `-` for standard input, or a ready document."""

Fetch: TypeAlias = Callable[[str], Document]
"""Gets the document at a URL, or raises `InputError`."""

_Opener: TypeAlias = Callable[[Document], Iterable[Document | Unreadable]]

_URL = re.compile(r"(?i)https?://")
_MARKUP = re.compile(r"[\s\ufeff]*<[!?a-zA-Z][^>]*>")
_LIKE_URL = re.compile(r"(?i)www\.|[a-z]+://")
_UNCOUNTABLE = (".tar", ".tgz", ".tbz2", ".txz", ".warc", ".wacz")


def read_inputs(
    inputs: Iterable[Input],
    *,
    encoding: str | None = None,
    fetch: Fetch | None = None,
    open_file: _Opener = unpack,
) -> Iterator[Document | Unreadable]:
    """The documents of the inputs, with archives unpacked, lazily and in a fixed order.

    An input that fails gives an `Unreadable`, and the rest follow. An unknown `encoding` is a
    `UsageError` at once. `open_file` gives the documents of a file on disk.
    """
    if encoding:
        known_encoding(encoding)
    return (document for item in inputs for document in _read(item, encoding, fetch, open_file))


def count_inputs(inputs: Iterable[Input]) -> int | None:
    """About how many items `read_inputs` will give; None if only reading them can tell."""
    total = 0
    for item in inputs:
        if item == "-":
            return None
        if isinstance(item, Document) or _is_url(item):
            total += 1
            continue
        for file in _files(os.fspath(item)):
            name = "" if isinstance(file, Unreadable) else file.name.lower()
            if re.sub(r"\.(gz|bz2|xz)$", "", name).endswith(_UNCOUNTABLE):
                return None
            total += count_members(file) if isinstance(file, Path) and name.endswith(".zip") else 1
    return total


def _read(
    item: Input, encoding: str | None, fetch: Fetch | None, open_file: _Opener = unpack
) -> Iterator[Document | Unreadable]:
    if not isinstance(item, str | os.PathLike | Document) or _is_markup(item):
        raise UsageError(
            "an input is the name of a file or folder, a glob or a URL; "
            "give a page that is in memory to Extractor(ontology).extract(html)"
        )
    if isinstance(item, Document):
        item.encoding = item.encoding or encoding
        yield from unpack(item)
    elif item == "-":
        yield from unpack_stream(sys.stdin.buffer, Document("-", b"", encoding=encoding))
    elif _is_url(item):
        yield from _fetched(str(item), encoding, fetch)
    elif _is_pipe(Path(item)):
        yield from _piped(Path(item), encoding)
    elif archive := _archive_around(Path(item)):
        yield from _members(archive, source_of(Path(item)), encoding)
    else:
        for file in _files(os.fspath(item)):
            if isinstance(file, Unreadable):
                yield file
            else:
                yield from open_file(Document(source_of(file), file, encoding=encoding))


def _is_markup(item: Input) -> bool:
    return isinstance(item, str) and _MARKUP.match(item) is not None


def _is_url(item: Input) -> bool:
    return isinstance(item, str) and _URL.match(item) is not None


def _is_pipe(path: Path) -> bool:
    """Whether it can be read only once, like the shell's `<(command)`."""
    try:
        return path.is_fifo() or path.is_char_device()
    except OSError:
        return False


def _archive_around(path: Path) -> Path | None:
    """The file that a path leads through, as a record's `pages.zip/shop/7.html` does."""
    if os.path.lexists(path):
        return None
    return next(filter(os.path.isfile, path.parents), None)


def _members(archive: Path, source: str, encoding: str | None) -> Iterator[Document | Unreadable]:
    """The member or the folder of members at `source`, and any fault of the archive itself."""
    whole = Document(source_of(archive), archive, encoding=encoding)
    found = (
        member
        for member in unpack(whole)
        if f"{member.source}/".startswith(f"{source}/")
        or (isinstance(member, Unreadable) and member.source == whole.source)
    )
    yield next(found, Unreadable(source, f"is not in {whole.source}"))
    yield from found


def _piped(path: Path, encoding: str | None) -> Iterator[Document | Unreadable]:
    try:
        with path.open("rb") as stream:
            yield from unpack_stream(stream, Document(source_of(path), b"", encoding=encoding))
    except OSError as error:
        yield Unreadable.because(source_of(path), error)


def _fetched(
    url: str, encoding: str | None, fetch: Fetch | None
) -> Iterator[Document | Unreadable]:
    if fetch is None:
        yield Unreadable(url, "is a URL, and nothing is fetched here; save the page first")
        return
    try:
        document = fetch(url)
    except InputError as error:
        yield Unreadable(url, str(error))
    else:
        yield from _read(document, encoding, None)


def _files(name: str) -> Iterator[Path | Unreadable]:
    """The files that a name stands for, or one `Unreadable` that says why there are none."""
    path = Path(name)
    found: Iterator[Path | Unreadable]
    try:
        if path.is_file():
            found, lack = iter([path]), ""
        elif name and path.is_dir():
            found, lack = files_in(path), "the folder holds no files"
        elif re.search(r"[*?[]", name):
            found, lack = files_matching(name), "no file matches"
        else:
            found, lack = iter([]), "no such file or folder"
            if _LIKE_URL.match(name):
                lack += "; give a file by its path, and an address with https:// in front"
    except OSError as error:
        yield Unreadable.because(source_of(path), error)
        return
    yield next(found, Unreadable(source_of(path), lack))
    yield from found
