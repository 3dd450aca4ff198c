"""What a crawl tells: its counts, its warnings and its log file."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gleanery.crawler.http import Secrets
from gleanery.export import printable

LOG_BYTES = 20 << 20
"""At this size the log becomes `.log.1`, and the one before it is dropped."""

_WARNINGS_OF_A_KIND = 3  # for a site; the rest are in the log only
_WITHOUT_CONTENT = {"failed", "skipped", "gone", "moved", "blocked", "logged out", "unreadable"}
_WARNINGS_KEPT = 10
_log = logging.getLogger("gleanery")


@dataclass
class Progress:
    """The counts of one run of a crawl."""

    pages: Counter[str] = field(default_factory=Counter)
    """The pages by result, such as `read`, `unchanged`, `rejected`, `failed` and `gone`."""
    fetched: int = 0
    records: int = 0
    """The records on the pages that were read or found unchanged, repeats included."""
    changes: Counter[str] = field(default_factory=Counter)
    """The stored records that were `added`, `changed`, `removed` and `corrected`."""
    queued: int = 0
    is_cut_short: bool = False
    """Some links were left because of their depth."""
    finished: bool = False
    """Every source's round came to its end."""
    next_round: float | None = None
    """While waiting between rounds, when the next begins."""
    logged_out: frozenset[str] = frozenset()
    """The sites whose login has expired, or that have begun to ask for one."""

    @property
    def has_failed(self) -> bool:
        """Whether pages were tried, and none of them gave any content."""
        return bool(self.pages) and self.pages.keys() <= _WITHOUT_CONTENT


class CrawlLog:
    """A crawl's counts and its log file. It can be used from any thread."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._progress = Progress()
        self._lines: list[str] = []
        self._warned: Counter[tuple[str, str]] = Counter()
        self._lock = threading.Lock()
        self._earlier_pages: Counter[str] = Counter()
        self._warnings: list[str] = []
        self.secrets: Sequence[Secrets] = ()

    @property
    def progress(self) -> Progress:
        with self._lock:
            now = self._progress
            return replace(now, pages=now.pages.copy(), changes=now.changes.copy())

    @property
    def latest_round(self) -> tuple[Progress, list[str]]:
        """The progress with only this round's `pages`, and the round's first warnings."""
        now = self.progress
        return replace(now, pages=now.pages - self._earlier_pages), list(self._warnings)

    def update(self, **counts: object) -> None:
        with self._lock:
            vars(self._progress).update(counts)

    def fetched(self) -> None:
        with self._lock:
            self._progress.fetched += 1

    def stored(self, changes: Counter[str]) -> None:
        with self._lock:
            self._progress.changes += changes

    def logged_out(self, site: str) -> None:
        with self._lock:
            self._progress.logged_out |= {site}

    def page(self, url: str, fate: str, detail: str | None = None, records: int = 0) -> None:
        with self._lock:
            self._progress.pages[fate] += 1
            self._progress.records += records
        told = detail or (f"{records} record{'s' * (records > 1)}" if records else "")
        self.note(f"{fate} {url}" + (f": {told}" if told else ""))

    def note(self, message: str) -> None:
        message = self._hidden(message)
        line = f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime())} {printable(message)}\n"
        with self._lock:
            self._lines.append(line)

    def warn(self, message: str) -> None:
        self._tell(message)
        self.note(f"warning: {message}")
        self.flush()

    def warn_sparingly(self, site: str, kind: str, message: str) -> None:
        """Warn of something that is in the log already, a few times for each site and kind."""
        self._warned[site, kind] += 1
        if (count := self._warned[site, kind]) <= _WARNINGS_OF_A_KIND:
            more = f" (any more like it go to {self.file})" * (count == _WARNINGS_OF_A_KIND)
            self._tell(message, more)

    def begin_round(self, site: str, message: str) -> None:
        self._warned = Counter({key: n for key, n in self._warned.copy().items() if key[0] != site})
        if self._progress.finished:
            self._earlier_pages, self._warnings = self.progress.pages, []
        self.note(message)

    def _tell(self, message: str, more: str = "") -> None:
        _log.warning("%s%s", message := self._hidden(message), more)
        if len(self._warnings) < _WARNINGS_KEPT and message not in self._warnings:
            self._warnings.append(message)

    def _hidden(self, message: str) -> str:
        """The message without secrets, which a URL stored by an earlier release can hold."""
        for secrets in self.secrets:
            message = secrets.hide(message)
        return message

    def flush(self) -> None:
        """Append the new lines to the file. A log that cannot be written stops nothing."""
        with self._lock, suppress(OSError):
            lines, self._lines = self._lines, []
            if lines:
                with self.file.open("a", encoding="utf-8", errors="replace") as stream:
                    stream.write("".join(lines))
                    is_full = stream.tell() > LOG_BYTES
                if is_full:
                    self.file.replace(self.file.with_name(f"{self.file.name}.1"))
