"""The closing summary: what came of each site, in a size that does not grow with the input."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from gleanery.cli.messages import counted
from gleanery.lifecycle.outcome import Notice, Outcome, Status
from gleanery.wrappers.rules import is_a_doubt

_SITES = 30
_REASONS = 5
_EXAMPLES = 5
_NOTICES = 8
_ROUTINE = re.compile(r"learned (again )?from \d+ pages?")  # the counts say as much
_OTHER_SITES = "all other sites"
_OTHER_REASONS = (Status.REJECTED, "for other reasons")


@dataclass
class _Passed:
    """The pages that were passed over for one reason."""

    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class _Site:
    pages: int = 0
    records: Counter[str] = field(default_factory=Counter)
    filled: dict[str, dict[str, int]] = field(default_factory=dict)
    doubts: dict[tuple[str, str], str] = field(default_factory=dict)
    """The first warning about each doubtful property."""
    used: set[str] = field(default_factory=set)
    made: set[str] = field(default_factory=set)
    events: Counter[str] = field(default_factory=Counter)
    notices: list[Notice] = field(default_factory=list)
    passed: dict[tuple[Status, str], _Passed] = field(default_factory=dict)

    def add(self, outcome: Outcome) -> None:
        self.pages += not outcome.more
        for record in outcome.records:
            fields = record.to_dict()
            self.records[kind := fields["@type"]] += 1
            if (filled := self.filled.get(kind)) is None:
                filled = self.filled[kind] = {name: 0 for name in fields if name[0] != "@"}
            for name in filled:
                if (value := fields.get(name)) is not None and value != []:
                    filled[name] += 1
            for name, warning in fields.get("@warnings", {}).items():
                if is_a_doubt(warning):
                    self.doubts.setdefault((kind, name), f"{warning}, in {fields['@source']}")
        if outcome.wrapper and outcome.records:
            self.used.add(outcome.wrapper)
        for notice in outcome.notices:
            self.events[notice.kind] += 1
            self.made.add(notice.wrapper)
            if not _ROUTINE.fullmatch(notice.message) and len(self.notices) < _NOTICES:
                self.notices.append(notice)
        if outcome.status is not Status.READ:
            self._pass_over(outcome)

    def _pass_over(self, outcome: Outcome) -> None:
        key = (outcome.status, outcome.reason or "")
        if key not in self.passed and len(self.passed) >= _REASONS:
            key = _OTHER_REASONS
        passed = self.passed.setdefault(key, _Passed())
        passed.count += 1
        if len(passed.examples) < _EXAMPLES:
            passed.examples.append(outcome.source)

    def lines(self, name: str) -> Iterator[str]:
        head = f"{name}: {counted(self.pages, 'page')}, {counted(self.records.total(), 'record')}"
        events = self.events + Counter(reused=len(self.used - self.made))
        wrappers = ", ".join(f"{count} {kind}" for kind, count in events.items())
        yield f"{head}; wrappers: {wrappers}" if wrappers else head
        for kind, total in self.records.items():
            shares = (f"{name} {_share(count, total)}" for name, count in self.filled[kind].items())
            yield f"  {kind}: {', '.join(shares)}"
        for (_, doubtful), warning in self.doubts.items():
            yield f"  check {doubtful}: {warning}"
        for notice in self.notices:
            yield f"  {notice.kind} ({notice.wrapper}): {notice.message}"
        for (status, reason), passed in self.passed.items():
            yield f"  {counted(passed.count, 'page')} {status}: {reason}"
            rest = passed.count - len(passed.examples)
            yield f"    {', '.join(passed.examples)}" + (f" and {rest:,} more" if rest else "")


class Summary:
    def __init__(self) -> None:
        self.pages = 0
        self.records = 0
        self.unreadable = 0
        self.failed_repairs = 0
        self._sites: dict[str, _Site] = {}

    def add(self, outcome: Outcome) -> None:
        self.pages += not outcome.more
        self.records += len(outcome.records)
        if outcome.notices:
            self.failed_repairs += sum(n.kind.endswith(" failed") for n in outcome.notices)
        if outcome.status is Status.UNREADABLE:
            self.unreadable += 1
            return
        name = outcome.site
        if name not in self._sites and len(self._sites) >= _SITES:
            name = _OTHER_SITES
        if (site := self._sites.get(name)) is None:
            site = self._sites[name] = _Site()
        site.add(outcome)

    def lines(self) -> Iterator[str]:
        for name, site in self._sites.items():
            yield from site.lines(name)
        if len(self._sites) > 1 or self.unreadable:
            total = f"in all: {counted(self.pages, 'page')}, {counted(self.records, 'record')}"
            yield total + (f"; {self.unreadable:,} could not be read" if self.unreadable else "")


def _share(count: int, total: int) -> str:
    """The share as a percentage, which is 100% only for all and 0% only for none."""
    percent = round(100 * count / total)
    return f"{min(99, max(1, percent)) if 0 < count < total else percent}%"
