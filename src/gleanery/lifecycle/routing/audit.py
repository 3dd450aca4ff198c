"""Judging a wrapper by all the pages of a run, where nothing is learned or repaired."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gleanery.documents import Document
from gleanery.lifecycle.outcome import Notice, Outcome
from gleanery.lifecycle.repository import key_of
from gleanery.lifecycle.routing.drift import SHORTEST_RUN
from gleanery.records import is_filled
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field, Wrapper
from gleanery.wrappers.profiles import ENOUGH
from gleanery.wrappers.rules import is_withheld
from gleanery.wrappers.verify import Key

_USUALLY = 0.5  # a field that is filled less often may be missing from a whole run
_FALL = 0.5  # of its usual share
_ENOUGH_RECORDS = 10
_VARIED = 0.7


class Audit:
    """Counts what a wrapper gives over a run, and reports the fields that look broken.

    An edited field is not checked against its profile, so only a whole run shows that it fails.
    """

    def __init__(self, wrapper: Wrapper) -> None:
        self._wrapper = wrapper
        self._records, self._filled = Counter[str](), Counter[Key]()
        self._values: dict[Key, set[str]] = defaultdict(set)
        """Up to two distinct values of each field, which is enough to tell that it varies."""
        self._untrue: dict[str, str] = {}

    def add(self, document: Document, outcome: Outcome) -> None:
        for record in outcome.records:
            self._records[kind := record["@type"]] += 1
            for name in record.evidence:
                self._filled[kind, name] += 1
                if len(values := self._values[kind, name]) < 2:
                    values.add(repr(record[name]))
        page = document.url or document.source
        for taught in self._wrapper.taught:
            if taught.page == page and is_filled(taught.typed) and taught.copy == key_of(document):
                shown = [(r.get(taught.name), r.evidence.get(taught.name)) for r in outcome.records]
                # A date that is counted back from now is another on each day.
                if not any(v == taught.typed or (e and e[0].precision) for v, e in shown):
                    self._untrue[taught.name] = (
                        f"it no longer gives {taught.value}, as taught on {page}"
                    )

    def notices(self) -> Iterator[Notice]:
        for rule in self._wrapper.records:
            for spec in rule.fields:
                if fault := self._untrue.get(spec.name) or self._fault(rule.name, spec):
                    yield Notice("check failed", self._wrapper.id, f"{spec.name}: {fault}")

    def _fault(self, kind: str, spec: Field) -> str | None:
        records, filled, usual = (
            self._records[kind],
            self._filled[kind, spec.name],
            spec.filled or 0,
        )
        least = (SHORTEST_RUN if filled else 1) if is_edited(spec) else _ENOUGH_RECORDS
        way_out = "correct its <find>, or if that is right, delete its"
        if records >= least and usual >= _USUALLY and filled < _FALL * usual * records:
            if not is_withheld(spec):
                share = f"{filled:,} of {records:,} records, where it used to be in {usual:.0%}"
                return f"it is found in {share}; {way_out} `filled`"
        profile = spec.profile
        if is_edited(spec) and profile and profile.values >= ENOUGH and profile.variety > _VARIED:
            if filled > ENOUGH and len(self._values[kind, spec.name]) == 1:
                return f"all {filled:,} records have the same value; {way_out} <profile>"
        return None
