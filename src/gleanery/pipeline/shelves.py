"""Where wrappers are kept between runs."""

import re
from pathlib import Path
from typing import Protocol

from gleanery.files import replacing
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.wdml import read_wdml, write_wdml


class Shelf(Protocol):
    def load(self, site: str) -> list[Wrapper]:
        """The newest revision of each of the site's wrappers."""

    def save(self, wrapper: Wrapper, reason: str) -> None:
        """Keep a new wrapper or revision, and the revisions before it."""


class FolderShelf:
    """One `.wdml` file for each wrapper."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        files = sorted(folder.glob("*.wdml"))
        self._wrappers = [w for file in files for w in read_wdml(file.read_bytes(), str(file))]

    def load(self, site: str) -> list[Wrapper]:
        return [wrapper for wrapper in self._wrappers if wrapper.site == site]

    def save(self, wrapper: Wrapper, reason: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        name = re.sub(r"[^\w.-]+", "_", wrapper.id)
        with replacing(self._folder / f"{name}.wdml") as scratch:
            scratch.write_bytes(write_wdml([wrapper]))
