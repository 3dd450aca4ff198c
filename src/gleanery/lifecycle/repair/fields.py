"""Repairing the fields that fail on pages which their wrapper still recognises."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.completion import profiled, told_apart, with_fields
from gleanery.lifecycle.repair.evidence import Case, Recovery
from gleanery.lifecycle.repair.findings import Finding
from gleanery.lifecycle.repair.revisions import (
    GONE,
    case_for,
    changes_in,
    findings_for,
    report_lost,
    supersede,
)
from gleanery.lifecycle.routing import SAMPLE, Visit, fresh, is_fixed, is_like, spread
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field, Wrapper
from gleanery.wrappers.verify import LACKING, MILD, ODD, Fault, Key, strangeness

if TYPE_CHECKING:
    from gleanery.learning.learn import Lesson

_PROOF = 2 * SAMPLE  # failing pages on which a repair is tried; the learner sees half of them
_MAX_FINDS = 5
_WRONG = "its place on this site now holds something else, and it could not be found again"
_PINNED = "it fails its check, and the wrapper is pinned"


def repair(wrapper: Wrapper, batch: Batch) -> None:
    """Find the failing fields again, and adopt the result. Those not found are marked broken."""
    site, visits = batch.site, batch.read_by(wrapper)
    health = site.health[wrapper.id]
    drifted = health.drifted(wrapper, visits)
    failing = [v for v in visits if v.is_troubled or drifted.keys() & v.faults.keys()]
    keys = {*drifted, *(k for v in failing for k, f in v.faults.items() if f not in MILD)}
    pages = {**health.ailing, **{v.page: v.document for v in spread(failing, _PROOF)}}
    documents = fresh(list(pages.values())[::-1][:_PROOF])
    sound = [v for v in visits if not keys & v.faults.keys()]
    held = [d for page, d in health.healthy.items() if page not in pages]
    case = case_for(
        wrapper, documents, fresh([*(v.document for v in spread(sound)), *held][:SAMPLE]), batch
    )
    grave = {fault for visit in failing for fault in visit.faults.values()} - MILD
    is_spared = grave == {Fault.MOVED} and not drifted  # a few pages that the spares already read
    lesson = None if is_fixed(wrapper) or is_spared else _relearned(wrapper, case, batch)
    new = lesson.wrapper if lesson else None
    findings = {
        k: f
        for k, f in findings_for(wrapper, new, lesson, case).items()
        if k in keys or _is_shifted(f, drifted)
    }
    usable = (
        (Recovery.KEPT,)
        if is_fixed(wrapper)
        else tuple(each for each in Recovery if each is not Recovery.LOST)
    )
    mended = {
        k: f
        for k, f in findings.items()
        if f.recovery in usable and f.field.finds != f.old.field.finds
    }
    lost = {
        key: _PINNED if is_fixed(wrapper) else _WRONG if finding.old.reads else GONE
        for key, finding in findings.items()
        if (finding.is_displaced and finding.recovery not in usable)
        or (key in drifted and _is_lost(key, finding, usable, failing, batch))
    }
    report_lost(wrapper, {key: why for key, why in lost.items() if key not in health.broken}, batch)
    health.broken = {**{k: why for k, why in health.broken.items() if k not in mended}, **lost}
    health.excused |= drifted.keys() - lost.keys() - mended.keys()
    emptied = {key: findings[key] for key in lost if findings[key].is_displaced}
    if (mended or emptied) and not is_fixed(wrapper):
        _revise(wrapper, new, mended | emptied, case, bool(drifted), batch)
        batch.read_again(visits)
    for visit in visits if is_fixed(wrapper) else ():  # its values look sound, and would be given
        visit.faults |= dict.fromkeys(emptied, Fault.SHIFTED)
    health.after_study(batch.read_by(wrapper), mended=bool(mended) and not lost)


def _revise(
    old: Wrapper,
    new: Wrapper | None,
    mended: Mapping[Key, Finding],
    case: Case,
    is_drift: bool,
    batch: Batch,
) -> None:
    """Adopt the mended fields.

    Where the old finds give nothing, the new ones are added as fallbacks. Where they give wrong
    values, no one wrapper can read both designs, so a new one replaces the old or is used beside
    it.
    """
    site = batch.site
    message = "; ".join(changes_in(mended)) or "more places were added"
    is_misread = any(
        f.old.reads
        and f.recovery is not Recovery.KEPT
        and 2 * len(f.old.reads) > len(f.best.column.reads)
        for f in mended.values()
        if f.best
    )
    recast = {key for key, f in mended.items() if _needs_own_conventions(f, case)}
    if not (is_misread or recast or any(f.is_displaced for f in mended.values())):
        fields = {
            key: _joined(finding.old.field, finding.field, is_drift)
            for key, finding in mended.items()
        }
        batch.adopt(with_fields(old, fields), "repaired" if is_drift else "improved", message)
        return
    wrapper = with_fields(old, {key: finding.field for key, finding in mended.items()})
    wrapper = profiled(wrapper, case.failing, site.ontology, batch.unsound(old) - mended.keys())
    is_in_use = any(
        not visit.is_troubled and not mended.keys() & visit.faults.keys()
        for visit in batch.read_by(old)
    )
    beside = is_in_use or bool((case.sound or recast) and not is_drift)
    if beside:
        wrapper = replace(wrapper, marks=new.marks if new else old.marks)
        wrapper = told_apart(wrapper, case.failing, case.sound)
    supersede(old, wrapper, message, batch, beside=beside)


def _needs_own_conventions(finding: Finding, case: Case) -> bool:
    """Whether the new find would be misread with the old field's unit or currency.

    The finds of a field share both, so `Weight (g)` cannot be a fallback for `Weight (kg)`.
    """
    old, new = finding.old.field.conventions, finding.field.conventions
    if finding.best is None or (old.unit, old.currency) == (new.unit, new.currency):
        return False
    column = finding.best.column
    spec = replace(column.field, conventions=old)
    return not column.equals(Column.of(spec, column.rule, case.failing, case.ontology))


def _joined(old: Field, new: Field, is_drift: bool) -> Field:
    finds = tuple(dict.fromkeys((*old.finds[: _MAX_FINDS - 1], *new.finds)))[:_MAX_FINDS]
    profile = old.profile and replace(old.profile, digest=None)
    return replace(new if is_drift else old, finds=finds, profile=profile)


def _relearned(wrapper: Wrapper, case: Case, batch: Batch) -> "Lesson | None":
    taught = {each.page for each in wrapper.taught}
    known = case.known.keys() | case.entries.keys()
    documents = sorted(
        case.failing, key=lambda d: ((d.url or d.source) not in taught, d not in known)
    )
    documents = documents[:SAMPLE]
    lists = any(rule.repeats for rule in wrapper.records)
    lessons = batch.learn(documents, batch.examples(documents, wrapper), lists=lists)
    return next((lesson for lesson in lessons if is_like(lesson.wrapper, wrapper)), None)


def _is_shifted(finding: Finding, drifted: Mapping[Key, int]) -> bool:
    """Whether a redesign that broke other fields has moved this one, though it shows no fault."""
    if is_edited(finding.old.field) and finding.old.reads:
        return False  # that the learner disagrees is why a person edited it
    return finding.is_displaced or (
        bool(drifted) and finding.recovery not in (Recovery.KEPT, Recovery.LOST)
    )


def _is_lost(
    key: Key, finding: Finding, usable: Sequence[Recovery], failing: Sequence[Visit], batch: Batch
) -> bool:
    """Whether the field is broken, and not merely absent from these pages."""
    if finding.recovery in usable:
        return False
    faults = [visit.faults[key] for visit in failing if key in visit.faults]
    if finding.old.reads and faults and set(faults) == {Fault.ABSENT} and finding.old.rule.repeats:
        return False  # some entries lack it
    if finding.old.reads and not LACKING.issuperset(faults):
        is_odd = strangeness(finding.old.field.profile, finding.old.firsts) >= ODD
        return (
            finding.best is not None
            or is_odd
            or 2 * sum(f not in MILD for f in faults) >= len(faults)
        )
    if all(fault is Fault.MOVED for fault in faults):
        return False
    before = [batch.known[v.page].get(key[1]) for v in failing if v.page in batch.known]
    if before and not any(before):
        return False
    if any(find.part for find in finding.old.field.finds) and not any(finding.old.unread):
        return True  # the line has fewer parts than it had
    # `Call for price`, or an empty place, on page after page.
    return not (finding.old.unread and len(set(finding.old.unread)) <= 2)
