"""A folder of `.wdml` files as a repository.

shop.example-1.wdml                 in use; a person may edit or pin it
examples/5d41402abc4b2a76.gz        the page of an example, as it was when that was given
history/shop.example-1.r1.wdml      as it was before revision 2
history/shop.example-3fa2c1.json    the values of a few pages, to find again after a redesign
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2s
from itertools import count
from pathlib import Path

from gleanery.errors import OutputError, UsageError, WrapperError
from gleanery.files import replacing
from gleanery.lifecycle.repository.protocol import Repository
from gleanery.ontology import Ontology
from gleanery.ontology.builtins import builtin_names
from gleanery.ontology.files import Location, read_bytes
from gleanery.records import Value
from gleanery.wrappers.model import Wrapper, WrapperFile
from gleanery.wrappers.wdml import read_wdml_file, write_wdml

_VERSION = 1
_MOVED = 8  # folders that a saved-page folder with no wrappers might have been

_Pages = Mapping[str, Mapping[str, Value]]
_Lists = Mapping[str, Sequence[Mapping[str, Value]]]


class FolderRepository(Repository):
    """Wrappers kept as files in a folder.

    Those for classes that the `ontology` lacks are left alone, so ontologies can share a folder.
    """

    def __init__(self, folder: Path, ontology: Ontology | None = None) -> None:
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder} is a file; wrappers are kept in a folder")
        self._folder = folder
        self._history = folder / "history"
        self._ontology = ontology
        self._sites: dict[str | None, dict[str, Wrapper]] = defaultdict(dict)
        self._files: dict[tuple[str | None, str], Path] = {}
        self._values: dict[str, Mapping[str, Value]] = {}
        self._entries: dict[str, Sequence[Mapping[str, Value]]] = {}
        self._stamps: dict[Path, tuple[int, int]] = {}
        self.refresh()
        # As they are now, so that what a folder is offered does not depend on when it is met.
        self._by_name: dict[str, list[list[Wrapper]]] = defaultdict(list)
        self._gone: list[list[Wrapper]] = []
        for site, wrappers in self._sites.items():
            if site is not None:
                self._by_name[_last_name(site)].append([*wrappers.values()])
                if _is_for_folder(wrappers) and not os.path.isdir(site):  # noqa: PTH112
                    self._gone.append([*wrappers.values()])

    def refresh(self) -> None:
        """Read the files that are new or have changed."""
        for file in sorted(self._folder.glob("*.wdml")):
            if (stamp := _stamp(file)) != self._stamps.get(file):
                content = _read_file(file)
                stale = self._files.items() if file in self._stamps else ()
                for site, id in [key for key, path in stale if path == file]:
                    self._sites[site].pop(id, None)
                for wrapper in content.wrappers:
                    if self._is_ours(wrapper, content.ontology):
                        self._index(wrapper, file)
                self._stamps[file] = stamp

    def load(self, site: str) -> list[Wrapper]:
        wrappers = [*self._sites.get(site, {}).values()] or self._of_moved_folder(site)
        earlier = [old for wrapper in wrappers for old in self._before(wrapper)]
        if wrappers:
            pages, lists = self._remembered(site)
            self._values |= pages
            self._entries |= lists
        return [*self._sites.get(None, {}).values(), *wrappers, *earlier]

    def save(self, wrapper: Wrapper, reason: str) -> None:
        key = wrapper.site, wrapper.id
        path = self._files.get(key) or self._free_path(wrapper.id)
        present = _read(path) if path.exists() else []
        old = next((w for w in present if (w.site, w.id) == key), None)
        if old is not None and old.pinned and not wrapper.pinned:
            return  # pinned while this run was under way
        wrappers = [wrapper if w is old else w for w in present] if old else [*present, wrapper]
        try:
            if old is not None:
                _write(self._history / f"{path.stem}.r{old.revision}.wdml", path.read_bytes())
            _write(path, write_wdml(wrappers, ontology=self._ontology_name()))
        except OSError as error:
            raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error
        self._sites[wrapper.site].pop(wrapper.id, None)
        self._index(wrapper, path)

    @property
    def sites(self) -> list[str]:
        """The sites that have wrappers. Wrappers for any site are listed under the empty name."""
        return [site or "" for site, wrappers in self._sites.items() if wrappers]

    def load_copy(self, key: str) -> bytes | None:
        with suppress(OSError):
            return self._copy_path(key).read_bytes()
        return None

    def save_copy(self, key: str, packed: bytes) -> None:
        path = self._copy_path(key)
        try:
            if not path.exists():
                _write(path, packed)
        except OSError as error:
            raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error

    def recall(self, page: str) -> Mapping[str, Value] | None:
        return self._values.get(page)

    def recall_entries(self, page: str) -> Sequence[Mapping[str, Value]]:
        return self._entries.get(page, ())

    def remember(self, site: str, pages: _Pages, lists: _Lists) -> None:
        """Write the values to the history folder. They only help repairs, so failing is no
        fault."""
        kept = {"version": _VERSION, "ontology": self._fingerprint, "pages": pages, "lists": lists}
        old_pages, old_lists = self._remembered(site)
        is_known = old_pages.items() >= pages.items() and old_lists.items() >= lists.items()
        if site in self._sites and not is_known:
            with suppress(OSError):
                _write(self._values_path(site), json.dumps(kept).encode())

    @property
    def _fingerprint(self) -> str | None:
        return self._ontology.fingerprint if self._ontology else None

    def _remembered(self, site: str) -> tuple[_Pages, _Lists]:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            kept = json.loads(self._values_path(site).read_bytes())
            if (kept["version"], kept["ontology"]) == (_VERSION, self._fingerprint):
                lists = {p: list(map(dict, found)) for p, found in kept.get("lists", {}).items()}
                return {page: dict(values) for page, values in kept["pages"].items()}, lists
        return {}, {}

    def _copy_path(self, key: str) -> Path:
        return self._folder / "examples" / f"{_file_name(key)}.gz"

    def _values_path(self, site: str) -> Path:
        name = f"{site} {self._ontology and self._ontology.name}".encode(errors="replace")
        stem = _file_name(re.split(r"[/\\]", site)[-1])
        return self._history / f"{stem}-{blake2s(name, digest_size=3).hexdigest()}.json"

    def _is_ours(self, wrapper: Wrapper, ontology: str | None) -> bool:
        """Whether the wrapper has one of this ontology's classes, or was taught for it.

        The second keeps a taught wrapper whose class has been renamed.
        """
        if wrapper.taught and not wrapper.pinned and ontology and ontology == self._ontology_name():
            return True
        names = {rule.name for rule in wrapper.records}
        return not (self._ontology and names and names.isdisjoint(self._ontology.classes))

    def _index(self, wrapper: Wrapper, file: Path) -> None:
        rival = self._sites[wrapper.site].get(wrapper.id)
        if rival is None or (wrapper.pinned, wrapper.revision) >= (rival.pinned, rival.revision):
            self._sites[wrapper.site][wrapper.id] = wrapper
            self._files[wrapper.site, wrapper.id] = file

    def _of_moved_folder(self, site: str) -> list[Wrapper]:
        """The wrappers of a folder with the same name, else of those that are no longer there."""
        if not os.path.isdir(site) and "/" not in site:  # noqa: PTH112 (a Path raises on a long name)
            return []
        folders = self._by_name.get(_last_name(site)) or self._gone
        return [wrapper for folder in folders[:_MOVED] for wrapper in folder]

    def _before(self, wrapper: Wrapper) -> list[Wrapper]:
        stem = self._files[wrapper.site, wrapper.id].stem
        path = self._history / f"{stem}.r{wrapper.revision - 1}.wdml"
        with suppress(WrapperError):
            old = _read(path) if path.exists() else []
            return [replace(w, site=wrapper.site) for w in old if w.id == wrapper.id]
        return []

    def _free_path(self, id: str) -> Path:
        stem = _file_name(id)
        paths = (self._folder / f"{stem}{f'_{n}' if n > 1 else ''}.wdml" for n in count(1))
        return next(path for path in paths if not path.exists())

    def _ontology_name(self) -> str | None:
        if self._ontology is None:
            return None
        if self._ontology.path is None:
            return self._ontology.name if self._ontology.name in builtin_names() else None
        path = self._ontology.path.resolve()
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path, self._folder.resolve()))
        return path.as_posix()


def _is_for_folder(wrappers: Mapping[str, Wrapper]) -> bool:
    """Whether the wrappers are for saved pages, whose ids have a digest of the folder's path."""
    return any(re.search(r"-[0-9a-f]{6}-\d+$", id) for id in wrappers)


def _last_name(folder: str) -> str:
    return Path(folder).absolute().name


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):  # reading it names the fault
        return (status := path.stat()).st_mtime_ns, status.st_size
    return 0, 0


def _read(path: Path) -> list[Wrapper]:
    return list(_read_file(path).wrappers)


def _read_file(path: Path) -> WrapperFile:
    return read_wdml_file(read_bytes(path, Location(str(path), error=WrapperError)), str(path))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def _file_name(name: str) -> str:
    """The name as a file name that is safe on any system."""
    safe = re.sub(r"[^\w.-]+", "_", name).strip(".-").encode()[:120].decode(errors="ignore")
    is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe)
    return f"_{safe}" if is_device or not safe else safe
