"""The files of a folder or a glob, in sorted order, without what nobody means as input."""

import glob
import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

from gleanery.documents.document import Unreadable

# A browser saves `page.html` "complete" with a folder `page_files`, named in its own language.
_ASSETS = re.compile(r"(.+)[._-](?:files|файлы|Dateien|fichiers|archivos|arquivos|bestanden|pliki)")


def is_passed_over(name: str, siblings: Container[str]) -> bool:
    """Whether a file or folder is hidden, or holds the assets of a saved page beside it."""
    if name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini"):
        return True
    assets = _ASSETS.fullmatch(name)
    return bool(assets and (f"{assets[1]}.html" in siblings or f"{assets[1]}.htm" in siblings))


def source_of(path: Path) -> str:
    """The path as text that any output can hold, even if its bytes are not UTF-8."""
    text = str(path)
    return text if text.isascii() else os.fsencode(text).decode(errors="backslashreplace")


def files_matching(pattern: str) -> Iterator[Path | Unreadable]:
    """The files of a glob; one that is matched both itself and through its folder comes once."""
    folder = None
    for path in sorted(map(Path, glob.iglob(pattern, recursive=True))):  # noqa: PTH207
        if folder and path.is_relative_to(folder):
            continue
        if path.is_dir():
            folder = path
            yield from files_in(path)
        elif path.is_file():
            yield path


def files_in(folder: Path, visited: set[Path] | None = None) -> Iterator[Path | Unreadable]:
    """The files in a folder and below it, in sorted order.

    Symbolic links are followed, but never into a folder that was read, or back up.
    """
    visited = set() if visited is None else visited
    real = folder.resolve()
    visited.add(real)
    try:
        with os.scandir(folder) as entries:
            is_plain = {entry.name: entry.is_file(follow_symlinks=False) for entry in entries}
    except OSError as error:
        yield Unreadable.because(source_of(folder), error)
        return
    for name in sorted(is_plain):
        if is_passed_over(name, is_plain):
            continue
        path = folder / name
        try:
            if is_plain[name] or path.is_file():
                yield path
            elif not path.exists():
                yield Unreadable(source_of(path), "is a link to nothing")
            elif path.is_dir() and not (path.resolve() in visited or _is_above(path, real)):
                yield from files_in(path, visited)
        except OSError as error:
            yield Unreadable.because(source_of(path), error)


def _is_above(link: Path, folder: Path) -> bool:
    return folder.is_relative_to(link.resolve())
