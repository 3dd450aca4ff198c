"""The steps that every kind of repair takes, from its evidence to its notice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.repair.evidence import Case, Recovery
from gleanery.lifecycle.repair.findings import Finding, examine
from gleanery.lifecycle.routing import is_list
from gleanery.records import is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import Key

if TYPE_CHECKING:
    from gleanery.learning.learn import Lesson

_RETIRED = 4
GONE = "it is no longer where it was on this site, and could not be found again"


def case_for(
    wrapper: Wrapper, failing: Sequence[Document], sound: Sequence[Document], batch: Batch
) -> Case:
    taught = frozenset(lesson.name for lesson in wrapper.taught)
    empty = {
        (t.name, t.page) for t in wrapper.taught if not (is_filled(t.typed) or is_list(wrapper))
    }
    denied = {n: [d for d in failing if (n, d.url or d.source) in empty] for n, _ in empty}
    known = batch.recalled(failing, wrapper), batch.listed(failing, wrapper)
    return Case(batch.site.ontology, failing, sound, *known, taught, denied)


def findings_for(
    old: Wrapper, new: Wrapper | None, lesson: "Lesson | None", case: Case
) -> dict[Key, Finding]:
    if new is not None and lesson is not None:
        from gleanery.learning.alternatives import runners_up

        choices = (choice for proposal in lesson.proposals for choice in proposal.choices)
        pointed = frozenset(choice.target.prop.name for choice in choices if choice.is_taught)
        case = replace(case, runners_up=partial(runners_up, lesson), pointed=pointed)
    rules = {rule.name: rule for rule in new.records} if new else {}
    return {
        (rule.name, name): finding
        for rule in old.records
        for name, finding in examine(rule, rules.get(rule.name), case).items()
    }


def supersede(old: Wrapper, new: Wrapper, message: str, batch: Batch, *, beside: bool) -> Wrapper:
    """Adopt `new` as the next revision of `old`, or as a separate wrapper `beside` it.

    The second is for an old design that is still being served.
    """
    site = batch.site
    if beside:
        new, message = site.named(new), f"in place of {old.id}, where that fails: {message}"
    else:
        new = replace(new, id=old.id)
        site.retired = [old, *site.retired[: _RETIRED - 1]]
        site.health[old.id].healthy.clear()
    batch.adopt(new, "repaired", message)
    return new


def changes_in(findings: Mapping[Key, Finding]) -> list[str]:
    return [
        f"{name} {finding.recovery.value} ({finding.field.finds[0]})"
        for (_, name), finding in findings.items()
        if finding.recovery not in (Recovery.KEPT, Recovery.LOST)
    ]


def report_lost(wrapper: Wrapper, lost: Mapping[Key, str], batch: Batch) -> None:
    if lost:
        batch.report_failure(
            wrapper, "; ".join(f"{name}: {why}" for (_, name), why in lost.items())
        )
