"""A repository that lasts as long as the run."""

from collections.abc import Mapping, Sequence

from gleanery.lifecycle.repository.protocol import Repository
from gleanery.records import Value
from gleanery.wrappers.model import Wrapper


class MemoryRepository(Repository):
    """Wrappers kept in memory over those of `base`, which only `flush` changes. Previews use it."""

    def __init__(self, base: Repository | None = None) -> None:
        self._base = base
        self._saved: dict[tuple[str | None, str], tuple[Wrapper, str]] = {}
        self._copies: dict[str, bytes] = {}

    def load(self, site: str) -> list[Wrapper]:
        own = {w.id: w for w, _ in self._saved.values() if w.site in (site, None)}
        below = self._base.load(site) if self._base else []
        return [*own.values(), *(wrapper for wrapper in below if wrapper.id not in own)]

    def save(self, wrapper: Wrapper, reason: str) -> None:
        self._saved[wrapper.site, wrapper.id] = wrapper, reason

    def load_copy(self, key: str) -> bytes | None:
        return self._copies.get(key) or (self._base.load_copy(key) if self._base else None)

    def save_copy(self, key: str, packed: bytes) -> None:
        self._copies[key] = packed

    def recall(self, page: str) -> Mapping[str, Value] | None:
        return self._base.recall(page) if self._base else None

    def recall_entries(self, page: str) -> Sequence[Mapping[str, Value]]:
        return self._base.recall_entries(page) if self._base else ()

    def flush(self) -> None:
        if self._base is not None:
            for key, packed in self._copies.items():
                self._base.save_copy(key, packed)
            for wrapper, reason in self._saved.values():
                self._base.save(wrapper, reason)
