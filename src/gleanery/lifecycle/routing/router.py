"""Finding the wrapper for a page. It depends on nothing but the page and the site's wrappers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gleanery.documents import Document
from gleanery.documents.load_more import lack_of
from gleanery.garbage import uncollected
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.outcome import Outcome, Status, guarded, without_records
from gleanery.ontology import Ontology
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import (
    MILD,
    Fault,
    Key,
    State,
    Verdict,
    Verifier,
    served_state,
    shown_state,
)

_MARKS_OF_A_HOLLOW_PAGE = 2 / 3  # with no values to go by, it must show more of the template


@dataclass(slots=True)
class Visit:
    """A page, and what its site's wrappers have made of it so far."""

    document: Document
    outcome: Outcome
    faults: dict[Key, Fault] = field(default_factory=dict)
    edition: int = -1
    """The edition of the router that read the page."""
    is_stray: bool = False
    """Whether no wrapper reads the page, and nothing yet explains why."""

    @property
    def page(self) -> str:
        return self.outcome.url or self.outcome.source

    @property
    def is_troubled(self) -> bool:
        return not MILD.issuperset(self.faults.values())

    def become(self, other: "Visit") -> None:
        self.outcome, self.faults = other.outcome, other.faults
        self.edition, self.is_stray = other.edition, other.is_stray

    def reject(self, reason: str, status: Status = Status.REJECTED) -> None:
        self.outcome.status, self.outcome.reason, self.is_stray = status, reason, False


def is_list(wrapper: Wrapper) -> bool:
    return all(rule.repeats for rule in wrapper.records)


def shape_of(wrapper: Wrapper) -> frozenset[tuple[str, bool]]:
    """The classes that the wrapper reads, each with whether it reads a list of them."""
    return frozenset((rule.name, rule.repeats) for rule in wrapper.records)


def is_like(wrapper: Wrapper | None, other: Wrapper) -> bool:
    return wrapper is not None and shape_of(wrapper) == shape_of(other)


def is_fixed(wrapper: Wrapper) -> bool:
    """Whether the wrapper is pinned or written by a person, and so is never learned again."""
    return wrapper.pinned or wrapper.fingerprint is None


class Router:
    """Reads a page with the best of a site's wrappers. `edition` goes up when those change."""

    def __init__(self, ontology: Broadcast[Ontology], wrappers: Sequence[Wrapper], edition: int):
        self.ontology = ontology
        self.wrappers = tuple(wrappers)
        self.edition = edition

    def __reduce__(self) -> tuple[Any, ...]:
        return _unwrap, (self._broadcast,)

    @cached_property
    def _broadcast(self) -> Broadcast["Router"]:
        return Broadcast.made_by(Router, self.ontology, self.wrappers, self.edition)

    @cached_property
    def verifiers(self) -> list[Verifier]:
        """A verifier for each wrapper, in the order in which they are tried.

        Detail pages come before lists, since a detail page often has a list on it too.
        """
        ranked = sorted(
            self.wrappers,
            key=lambda w: (not is_fixed(w), is_list(w), not _is_corrected(w), -(w.sampled or 0)),
        )
        return [Verifier(wrapper, self.ontology.value) for wrapper in ranked]

    @cached_property
    def _has_twins(self) -> bool:
        """Whether two wrappers share shape and marks, so that only spares can tell them apart."""
        looks = {(shape_of(wrapper), frozenset(wrapper.marks)) for wrapper in self.wrappers}
        return len(looks) < len(self.wrappers)

    def visit(self, document: Document, *, audit: bool = False) -> Visit:
        visit = Visit(document, _PENDING, edition=self.edition)
        with uncollected():
            visit.outcome = guarded(document, lambda _: self._route(visit, audit))
        return visit

    def _route(self, visit: Visit, audit: bool) -> Outcome:
        document = visit.document
        if state := served_state(document.status):
            return in_state(document, state)
        if not document.has_tree:
            return without_records(document, Status.REJECTED, "it is not HTML, JSON or XML data")
        _ = document.markup  # a reply that is malformed or past a limit is refused here
        best = self._best(document, audit or self._has_twins)
        if self.wrappers and (best is None or best[1].troubles or best[1].is_hollow):
            if state := shown_state(document):
                return in_state(document, state)
        if best is None:
            visit.is_stray = True
            return without_records(document, Status.REJECTED, "no wrapper fits it")
        wrapper, verdict = best
        visit.faults = verdict.faults
        outcome = Outcome(document.source, document.site, document.url, records=verdict.records)
        outcome.wrapper, outcome.is_list = wrapper.id, is_list(wrapper)
        if outcome.is_list:
            outcome.reason = lack_of(document, len(outcome.records))
        return outcome

    def _best(self, document: Document, audit: bool) -> tuple[Wrapper, Verdict] | None:
        """The first wrapper that reads the page without trouble, else the one with the least."""
        best = None
        for verifier in self._candidates(document):
            verdict = verifier.verify(document, audit=audit)
            if verdict is None or not _is_plausible(verdict, verifier, document):
                continue
            if not verdict.troubles or is_fixed(verifier.wrapper):
                return verifier.wrapper, verdict
            if best is None or _worth(verdict) > _worth(best[1]):
                best = verifier.wrapper, verdict
        return best

    def _candidates(self, document: Document) -> list[Verifier]:
        """The verifiers to try, starting with those whose URL patterns match the page.

        Learned patterns come from a sample, so a learned wrapper is tried even if they do not
        match.
        """
        verifiers = self.verifiers
        if len(verifiers) == 1 and verifiers[0].wrapper.fingerprint:
            return verifiers
        claiming = [v for v in verifiers if v.replayer.claims(document)]
        return claiming + [v for v in verifiers if v.wrapper.fingerprint and v not in claiming]


_PENDING = Outcome("", "")


def in_state(document: Document, state: State) -> Outcome:
    return without_records(document, Status(state.name), state.reason)


def _is_corrected(wrapper: Wrapper) -> bool:
    fields = (spec for rule in wrapper.records for spec in rule.fields)
    return bool(wrapper.taught) or any(map(is_edited, fields))


def _unwrap(broadcast: Broadcast[Router]) -> Router:
    return broadcast.value


def _worth(verdict: Verdict) -> int:
    return len(verdict.records[0].evidence) - 2 * verdict.troubles if verdict.records else -99


def _is_plausible(verdict: Verdict, verifier: Verifier, document: Document) -> bool:
    """Whether the page shows one of the wrapper's things."""
    if not verdict.records:
        return False
    marks = verifier.wrapper.marks
    if not verdict.is_hollow:
        if not verdict.troubles or is_fixed(verifier.wrapper):
            return True
        # If half of its fields fail, it takes both the marks and the address to vouch for it.
        fields = sum(len(rule.fields) for rule in verifier.wrapper.records)
        return 2 * verdict.troubles < fields or (bool(marks) and verifier.replayer.claims(document))
    present = sum(document.tree.css_first(mark) is not None for mark in marks)
    is_alike = bool(marks) and present >= _MARKS_OF_A_HOLLOW_PAGE * len(marks)
    return is_alike and verdict.troubles <= 2 and verifier.replayer.claims(document)
