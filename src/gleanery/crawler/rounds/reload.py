"""Reading the plan again when its files are edited."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gleanery.crawler.browser import find_chromium
from gleanery.crawler.sources import Plan
from gleanery.crawler.state import CrawlLog
from gleanery.errors import GleaneryError, UsageError
from gleanery.forums.pseudonyms import KEEPS_NAMES, require_only_posts
from gleanery.lifecycle.repository import FolderRepository
from gleanery.store.db import Database
from gleanery.store.records import STILL_ALIASED, alias_store_for, post_types


class PlanWatcher:
    """Watches the plan's files. `plan` is the last one that was valid."""

    def __init__(self, load: Callable[[], Plan]) -> None:
        self._load = load
        self.plan = self._checked()
        self._loaded = self._seen = self._stamps()
        self._fault: str | None = None
        self._is_expired = False

    def fit_to(self, database: Database, log: CrawlLog) -> None:
        """Apply the database's pseudonymity to the first plan.

        That plan is read before the database is opened, so that a wrong plan creates no database.
        """
        self.plan = self._with_roll(self.plan, database, log)

    def expire(self) -> None:
        """Have the plan loaded again, for an edit that no file shows."""
        self._is_expired = True

    def has_new_plan(self, database: Database, log: CrawlLog) -> bool:
        """Whether the files were edited and gave a valid plan, which is now `plan`.

        Editors save in steps, so an edit counts only once it has stood from one call to the next.
        """
        before, self._seen = self._seen, self._stamps()
        # After a fault it is tried each time, as the cure may be a file that is not watched yet.
        is_due = self._seen != self._loaded or self._fault or self._is_expired
        if self._seen != before or not is_due:
            return False
        self._is_expired = False
        try:
            plan = self._with_roll(self._checked(), database, log)
        except GleaneryError as error:
            if str(error) != self._fault:
                log.warn(f"{error} (the last good settings stay in force)")
            self._fault = str(error)
            return False
        is_same_files, self.plan, self._fault = plan.files == self.plan.files, plan, None
        self._loaded = self._seen if is_same_files else self._stamps()
        log.note("the settings were read again")
        return True

    def _checked(self) -> Plan:
        plan = self._load()
        for source in plan.sources:
            if source.pseudonymise and source.examples:
                raise UsageError(KEEPS_NAMES)
            if source.pseudonymise:
                require_only_posts(source.ontology)
        for folder, ontology in {(s.wrappers, s.ontology) for s in plan.sources if s.wrappers}:
            FolderRepository(folder, ontology)  # a faulty file is named before anything is fetched
        if any(source.render for source in plan.sources):
            find_chromium()
        return plan

    def _with_roll(self, plan: Plan, database: Database, log: CrawlLog) -> Plan:
        forums = [source for source in plan.sources if post_types(source.ontology)]
        asked = [source.pseudonymise for source in forums]
        alias_store = alias_store_for(
            database, {source.ontology for source in forums}, asked=any(asked)
        )
        if alias_store and not all(asked):
            log.warn(f"{database.name}: {STILL_ALIASED}")
        return replace(plan, alias_store=alias_store)

    def _stamps(self) -> list[tuple[int, int] | None]:
        return [_stamp(file) for file in self.plan.files]


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
