"""Replacing a wrapper whose template was redesigned, and restoring one that is still needed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.completion import profiled, told_apart, with_fields
from gleanery.lifecycle.repair.evidence import Recovery
from gleanery.lifecycle.repair.findings import Finding
from gleanery.lifecycle.repair.revisions import (
    GONE,
    case_for,
    changes_in,
    findings_for,
    report_lost,
    supersede,
)
from gleanery.lifecycle.routing import Router, Visit, is_list, spread
from gleanery.ontology import Ontology
from gleanery.wrappers.model import Field, Wrapper
from gleanery.wrappers.profiles import ENOUGH, USUAL
from gleanery.wrappers.verify import LACKING, MILD, Key

if TYPE_CHECKING:
    from gleanery.learning.learn import Lesson

_ON_ANY_MENU = frozenset({"title", "text", "longtext", "url", "image"})


def succeed(
    old: Wrapper, new: Wrapper | None, lesson: "Lesson", batch: Batch, *, is_runner_up: bool = False
) -> bool:
    """Replace a wrapper whose template was redesigned beyond recognition; False if that fails.

    A list that the learner did not choose needs more proof that it is the old one.
    """
    site, documents = batch.site, lesson.documents
    findings = findings_for(old, new, lesson, case_for(old, documents, (), batch))
    found = sum(finding.best is not None for finding in findings.values())
    if new is None and (found < 2 or 2 * found <= len(findings)):
        return False
    # A profile of a page or two is no ground for refusing what the learner offers.
    findings = {
        key: finding
        for key, finding in findings.items()
        if finding.best
        or finding.is_taught
        or _is_settled(finding.old.field)
        or not _offers(new, key)
    }
    lost = {
        k: GONE for k, f in findings.items() if not f.best and (f.old.field.filled or 0) >= USUAL
    }
    types = {site.ontology.classes[kind].properties[name].type for kind, name in lost}
    if is_list(old) and ("url" in types or 2 * len(lost) > len(findings)):
        return False  # the learner has found another list
    is_doubtful = is_runner_up or (is_list(old) and not types <= _ON_ANY_MENU)
    if is_doubtful and not _is_recognised(
        findings, site.ontology, by_links=not (is_runner_up and lost)
    ):
        return False
    base = new or told_apart(replace(old, marks=()), documents, ())
    rules = (
        replace(r, fields=tuple(f for f in r.fields if f.name not in old.denied))
        for r in base.records
    )
    base = replace(base, records=tuple(rules))
    wrapper = with_fields(base, {key: finding.field for key, finding in findings.items()})
    wrapper = replace(wrapper, taught=old.taught, sampled=max(old.sampled or 0, len(documents)))
    wrapper = profiled(wrapper, documents, site.ontology, lost)
    message = "; ".join(["the template was redesigned", *changes_in(findings)])
    wrapper = supersede(old, wrapper, message, batch, beside=bool(batch.read_by(old)))
    site.health[wrapper.id].broken = lost
    report_lost(wrapper, lost, batch)
    return True


def revive(batch: Batch) -> None:
    """Take back a replaced wrapper whose template is still served, so that the two never flap."""
    site = batch.site
    for old in list(site.retired):
        router = Router(site.router.ontology, [old], 0)
        failing = [v for v in batch.visits if v.is_stray or _misreads(v)]
        trials = [(v, router.visit(replace(v.document), audit=True)) for v in spread(failing)]
        if any(_fills(trial) >= max(1, _fills(v)) and not trial.is_troubled for v, trial in trials):
            site.retired.remove(old)
            batch.adopt(
                site.named(old), "learned", f"the earlier design of {old.id} is still in use"
            )
            batch.read_again(failing)


def _is_recognised(findings: Mapping[Key, Finding], ontology: Ontology, *, by_links: bool) -> bool:
    """Whether a list is the old one: it has the old links, or a price or the like."""
    types = {
        ontology.classes[k].properties[n].type: f.recovery
        for (k, n), f in findings.items()
        if f.best
    }
    has_old_links = by_links and types.get("url") in (Recovery.KEPT, Recovery.SPARE)
    return has_old_links or not types.keys() <= _ON_ANY_MENU


def _is_settled(spec: Field) -> bool:
    return spec.profile is not None and spec.profile.values >= ENOUGH


def _offers(wrapper: Wrapper | None, key: Key) -> bool:
    rules = wrapper.records if wrapper else ()
    return any((rule.name, spec.name) == key for rule in rules for spec in rule.fields)


def _misreads(visit: Visit) -> bool:
    return not (MILD | LACKING).issuperset(visit.faults.values())


def _fills(visit: Visit) -> int:
    return sum(len(record.evidence) for record in visit.outcome.records)
