"""What one transaction of a lane writes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gleanery.crawler.frontier import Patterns, SeenEntries, SessionIds
from gleanery.crawler.state import CrawlLog
from gleanery.documents import Document
from gleanery.pipeline import Outcome
from gleanery.store.crawls import Entry


@dataclass(slots=True)
class UnreadPage:
    """A page that is archived, and waits for extraction."""

    entry: Entry
    document: Document | None
    """None while it is kept only in the archive, to save memory."""
    lack: str | None = None
    """The reason, if the page's records or links are known to be incomplete."""


@dataclass
class VisitBatch:
    log: CrawlLog
    patterns: Patterns
    listed: SeenEntries
    sessions: SessionIds
    done: list[Entry] = field(default_factory=list)
    staying: list[Entry] = field(default_factory=list)
    """Entries that are saved, and keep their place in the queue."""
    again: list[int] = field(default_factory=list)
    """The ids of entries that go back into the queue."""
    links: list[dict[str, Any]] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unasked: list[str] = field(default_factory=list)
    """Pages with records that gave no reply to read, and did not fail either."""
    moves: dict[str, str] = field(default_factory=dict)
    """Where pages with records have moved for good."""
    problems: list[Outcome] = field(default_factory=list)
    due: list[tuple[UnreadPage, Document]] = field(default_factory=list)
    outcomes: list[Iterable[Outcome]] = field(default_factory=list)
    """The outcomes of each page in `due`."""
    scratch: list[Path] = field(default_factory=list)

    def close(
        self,
        entry: Entry,
        fate: str,
        detail: str | None = None,
        records: int = 0,
        *,
        is_stale: bool = False,
    ) -> None:
        """Finish the page for this round, and count it for or against its URL pattern.

        `is_stale` says that other pages have already shown all of its records.
        """
        self.done.append(entry)
        self.patterns.note(entry, gave_records=bool(records) and not is_stale)
        self.log.page(entry.url, fate, detail, records)
