"""The values that a few of a site's pages held, to be found again after a redesign."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from gleanery.lifecycle.outcome import Outcome
from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.routing import Visit
from gleanery.records import Value, properties_of

Values = Mapping[str, Value]

ENTRIES = 8
"""How many entries of one list are remembered."""
_PAGES = 40
_LISTS = 8


@dataclass
class Memory:
    pages: dict[str, Values] = field(default_factory=dict)
    """The values of the pages that are about one thing, by address."""
    lists: dict[str, Sequence[Values]] = field(default_factory=dict)

    def note(self, visits: Sequence[Visit]) -> bool:
        """Remember the pages that were read soundly, and say whether that changed anything."""
        is_changed = False
        for visit in visits:
            page, outcome = visit.page, visit.outcome
            if not outcome.is_list and (len(self.pages) < _PAGES or page in self.pages):
                if not visit.is_troubled and (values := values_of(outcome)):
                    is_changed |= self.pages.get(page) != values
                    self.pages[page] = values
            elif outcome.is_list and (len(self.lists) < _LISTS or page in self.lists):
                if outcome.records and not (visit.is_troubled or outcome.doubted):
                    some = outcome.records[:: max(1, len(outcome.records) // ENTRIES)][:ENTRIES]
                    entries = list(map(properties_of, some))
                    is_changed |= self.lists.get(page) != entries
                    self.lists[page] = entries
        return is_changed

    def of(self, pages: Iterable[str], repository: Repository | None) -> "Memory":
        """What this run, or else the repository, knows of these pages."""
        found = Memory()
        for page in pages:
            if values := self.pages.get(page) or (repository and repository.recall(page)):
                found.pages[page] = values
            elif entries := self.lists.get(page) or (
                repository and repository.recall_entries(page)
            ):
                found.lists[page] = entries[:ENTRIES]
        return found


def values_of(outcome: Outcome) -> Values | None:
    """The values of a page about one thing; None for any other page, or if one is in doubt."""
    if outcome.is_list or outcome.doubted or not outcome.wrapper or len(outcome.records) != 1:
        return None
    return properties_of(outcome.records[0])
