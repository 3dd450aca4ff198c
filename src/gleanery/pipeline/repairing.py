"""The ways in which a wrapper gets its next revision."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.ontology import Ontology
from gleanery.pipeline.bench import Bench
from gleanery.pipeline.columns import Column
from gleanery.pipeline.fitting import profiled, told_apart, with_fields
from gleanery.pipeline.mending import Case, Finding, Way, examine
from gleanery.pipeline.routing import Router, Visit, is_fixed, is_list, shape_of
from gleanery.pipeline.scouting import lacking
from gleanery.pipeline.watch import SAMPLE, fresh, spread
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Field, Wrapper
from gleanery.wrappers.profiles import ENOUGH, USUAL
from gleanery.wrappers.verification import LACKING, MILD, ODD, Fault, Key, strangeness

if TYPE_CHECKING:
    from gleanery.learning.learner import Lesson

_PROOF = 2 * SAMPLE  # failing pages on which a repair is tried; the learner sees half of them
_MAX_FINDS = 5
_RETIRED = 4
_GONE = "it is no longer where it was on this site, and could not be found again"
_WRONG = "its place on this site now holds something else, and it could not be found again"
_PINNED = "it fails its check, and the wrapper is pinned"


def improve(wrapper: Wrapper, bench: Bench) -> None:
    """Learn a thinly sampled wrapper again, from all the pages of it that are at hand."""
    watch = bench.site.watches[wrapper.id]
    visits = spread(bench.read_by(wrapper))
    pages = {**watch.healthy, **watch.ailing, **{v.page: v.document for v in visits}}
    documents = fresh(list(pages.values())[-SAMPLE:])
    watch.studied = len(documents)
    lessons = bench.learn(documents, {})
    lesson = next((each for each in lessons if _is_like(each.wrapper, wrapper)), None)
    if lesson and lesson.wrapper and len(lesson.documents) > (wrapper.sampled or 0):
        better = replace(lesson.wrapper, id=wrapper.id, sampled=len(lesson.documents))
        others = [
            d for w in bench.site.watches.values() if w is not watch for d in w.healthy.values()
        ]
        better = told_apart(better, lesson.documents, fresh(others[:SAMPLE]))
        better = profiled(better, lesson.documents, bench.site.ontology)
        bench.adopt(better, "improved", f"learned again from {len(lesson.documents)} pages")
        bench.read_again(bench.read_by(wrapper))


def extend(wrapper: Wrapper, leads: Sequence[Visit], bench: Bench) -> None:
    """Add fields for the properties that the sample lacked, where these pages label them."""
    ontology = bench.site.ontology
    others = [v for v in spread(bench.read_by(wrapper)) if not any(v is lead for lead in leads)]
    documents = fresh(visit.document for visit in [*leads, *others[: max(2, len(leads) // 2)]])
    lessons = bench.learn(documents, {})
    new = next((each.wrapper for each in lessons if _is_like(each.wrapper, wrapper)), None)
    wanted, olds = dict(lacking(wrapper, ontology)), {r.name: r for r in wrapper.records}
    fields = {}
    for rule in new.records if new else ():
        taken = [Column.of(spec, rule, documents, ontology) for spec in olds[rule.name].fields]
        for spec in rule.fields:
            finds = tuple(find for find in spec.finds if find.is_anchored)
            if (rule.name, spec.name) in wanted and finds:
                column = Column.of(replace(spec, finds=finds), rule, documents, ontology)
                if column.reads and not any(map(column.equals, taken)):
                    # The pages were picked for having it, so they do not say how usual it is.
                    fields[rule.name, spec.name] = replace(column.field, filled=None)
    if fields:
        message = "; ".join(f"{f.name} was found ({f.finds[0]})" for f in fields.values())
        bench.adopt(with_fields(wrapper, fields), "improved", message)
        bench.read_again(bench.read_by(wrapper))


def revive(bench: Bench) -> None:
    """Take back a replaced wrapper whose template is still served, so that the two never flap."""
    site = bench.site
    for old in list(site.retired):
        router = Router(site.router.ontology, [old], 0)
        failing = [v for v in bench.visits if v.is_stray or _misreads(v)]
        trials = [(v, router.visit(replace(v.document), audit=True)) for v in spread(failing)]
        if any(_fills(trial) >= max(1, _fills(v)) and not trial.is_troubled for v, trial in trials):
            site.retired.remove(old)
            bench.adopt(
                site.named(old), "learned", f"the earlier design of {old.id} is still in use"
            )
            bench.read_again(failing)


def succeed(
    old: Wrapper, new: Wrapper | None, lesson: "Lesson", bench: Bench, *, is_runner_up: bool = False
) -> bool:
    """Replace a wrapper whose template was redesigned beyond recognition; False if that fails.

    A list that the learner did not choose must have all the usual fields.
    """
    site, documents = bench.site, lesson.documents
    findings = _findings(old, new, lesson, _case(old, documents, (), bench))
    found = sum(finding.best is not None for finding in findings.values())
    if new is None and (found < 2 or 2 * found <= len(findings)):
        return False
    # A profile of a page or two is no ground for refusing what the learner offers.
    findings = {
        key: finding
        for key, finding in findings.items()
        if finding.best or _is_settled(finding.old.field) or not _offers(new, key)
    }
    lost = {
        k: _GONE for k, f in findings.items() if not f.best and (f.old.field.filled or 0) >= USUAL
    }
    properties = {key: site.ontology.classes[key[0]].properties[key[1]] for key in lost}
    has_lost_links = any(prop.type == "url" for prop in properties.values())
    if is_list(old) and (has_lost_links or 2 * len(lost) > len(findings)):
        return False  # the learner has found another list
    if is_runner_up and (lost or not _is_recognised(findings, site.ontology)):
        return False
    base = new or told_apart(replace(old, marks=()), documents, ())
    wrapper = with_fields(base, {key: finding.field for key, finding in findings.items()})
    wrapper = replace(wrapper, taught=old.taught, sampled=max(old.sampled or 0, len(documents)))
    wrapper = profiled(wrapper, documents, site.ontology, lost)
    message = "; ".join(["the template was redesigned", *_changes(findings)])
    wrapper = _supersede(old, wrapper, message, bench, beside=bool(bench.read_by(old)))
    site.watches[wrapper.id].broken = lost
    _report(wrapper, lost, bench)
    return True


def repair(wrapper: Wrapper, bench: Bench) -> None:
    """Mend the fields that fail on pages that the wrapper still knows for its own."""
    site, visits = bench.site, bench.read_by(wrapper)
    watch = site.watches[wrapper.id]
    drifted = watch.drifted(wrapper, visits)
    failing = [v for v in visits if v.is_troubled or drifted.keys() & v.faults.keys()]
    keys = {*drifted, *(k for v in failing for k, f in v.faults.items() if f not in MILD)}
    pages = {**watch.ailing, **{v.page: v.document for v in spread(failing, _PROOF)}}
    documents = fresh(list(pages.values())[::-1][:_PROOF])
    sound = [v for v in visits if not keys & v.faults.keys()]
    held = [d for page, d in watch.healthy.items() if page not in pages]
    case = _case(
        wrapper, documents, fresh([*(v.document for v in spread(sound)), *held][:SAMPLE]), bench
    )
    lesson = None if is_fixed(wrapper) else _relearned(wrapper, case, bench)
    new = lesson.wrapper if lesson else None
    findings = {
        k: f
        for k, f in _findings(wrapper, new, lesson, case).items()
        if k in keys or _is_shifted(f, drifted)
    }
    usable = (Way.KEPT,) if is_fixed(wrapper) else tuple(way for way in Way if way is not Way.LOST)
    mended = {
        k: f for k, f in findings.items() if f.way in usable and f.field.finds != f.old.field.finds
    }
    lost = {
        key: _PINNED if is_fixed(wrapper) else _WRONG if finding.old.reads else _GONE
        for key, finding in findings.items()
        if key in drifted and _is_lost(key, finding, usable, failing, bench)
    }
    _report(wrapper, {key: why for key, why in lost.items() if key not in watch.broken}, bench)
    watch.broken = {**{k: why for k, why in watch.broken.items() if k not in mended}, **lost}
    watch.excused |= drifted.keys() - lost.keys() - mended.keys()
    if mended and not is_fixed(wrapper):
        _revise(wrapper, new, mended, case, bool(drifted), bench)
        bench.read_again(visits)
    watch.after_study(bench.read_by(wrapper), mended=bool(mended) and not lost)


def carry_over(
    old: Wrapper, new: Wrapper, documents: Sequence[Document], ontology: Ontology
) -> Wrapper:
    """A wrapper learned for a changed ontology, with what people did to the old one."""
    taught = {lesson.name for lesson in old.taught}
    kept = {
        (rule.name, spec.name): spec
        for rule in old.records
        for spec in rule.fields
        if (spec.name in taught or is_edited(spec))
        and spec.name in ontology.classes[rule.name].properties
        and Column.of(spec, rule, documents, ontology).reads
    }
    return replace(with_fields(new, kept), id=old.id, taught=old.taught)


def _revise(
    old: Wrapper,
    new: Wrapper | None,
    mended: Mapping[Key, Finding],
    case: Case,
    is_drift: bool,
    bench: Bench,
) -> None:
    """Where the old finds give nothing, the new become alternatives. Where they give something
    else, no one wrapper can read both designs."""
    site = bench.site
    message = "; ".join(_changes(mended)) or "more places were added"
    is_misread = any(
        f.old.reads and f.way is not Way.KEPT and 2 * len(f.old.reads) > len(f.best.column.reads)
        for f in mended.values()
        if f.best
    )
    if not is_misread:
        fields = {
            key: _joined(finding.old.field, finding.field, is_drift)
            for key, finding in mended.items()
        }
        bench.adopt(with_fields(old, fields), "repaired" if is_drift else "improved", message)
        return
    wrapper = with_fields(old, {key: finding.field for key, finding in mended.items()})
    wrapper = profiled(wrapper, case.failing, site.ontology, site.watches[old.id].broken)
    is_in_use = any(
        not visit.is_troubled and not mended.keys() & visit.faults.keys()
        for visit in bench.read_by(old)
    )
    beside = is_in_use or bool(case.sound and not is_drift)
    if beside:
        wrapper = replace(wrapper, marks=new.marks if new else old.marks)
        wrapper = told_apart(wrapper, case.failing, case.sound)
    _supersede(old, wrapper, message, bench, beside=beside)


def _supersede(old: Wrapper, new: Wrapper, message: str, bench: Bench, *, beside: bool) -> Wrapper:
    """As the next revision; or, while the old design is still being served, `beside` it."""
    site = bench.site
    if beside:
        new, message = site.named(new), f"in place of {old.id}, where that fails: {message}"
    else:
        new = replace(new, id=old.id)
        site.retired = [old, *site.retired[: _RETIRED - 1]]
        site.watches[old.id].healthy.clear()
    bench.adopt(new, "repaired", message)
    return new


def _joined(old: Field, new: Field, is_drift: bool) -> Field:
    finds = tuple(dict.fromkeys((*old.finds[: _MAX_FINDS - 1], *new.finds)))[:_MAX_FINDS]
    profile = old.profile and replace(old.profile, digest=None)
    return replace(new if is_drift else old, finds=finds, profile=profile)


def _case(
    wrapper: Wrapper, failing: Sequence[Document], sound: Sequence[Document], bench: Bench
) -> Case:
    taught = frozenset(lesson.name for lesson in wrapper.taught)
    return Case(bench.site.ontology, failing, sound, bench.recalled(failing, wrapper), taught)


def _relearned(wrapper: Wrapper, case: Case, bench: Bench) -> "Lesson | None":
    documents = sorted(case.failing, key=lambda document: document not in case.known)
    lessons = bench.learn(documents[:SAMPLE], case.known)
    return next((lesson for lesson in lessons if _is_like(lesson.wrapper, wrapper)), None)


def _findings(
    old: Wrapper, new: Wrapper | None, lesson: "Lesson | None", case: Case
) -> dict[Key, Finding]:
    if new is not None and lesson is not None:
        from gleanery.learning.runners_up import runners_up

        case = replace(case, runners_up=partial(runners_up, lesson))
    rules = {rule.name: rule for rule in new.records} if new else {}
    return {
        (rule.name, name): finding
        for rule in old.records
        for name, finding in examine(rule, rules.get(rule.name), case).items()
    }


def _is_recognised(findings: Mapping[Key, Finding], ontology: Ontology) -> bool:
    """Any menu has words, links and icons. It takes links like the old, or a price or the like."""
    types = {
        ontology.classes[k].properties[n].type: f.way for (k, n), f in findings.items() if f.best
    }
    has_old_links = types.get("url") in (Way.KEPT, Way.SPARE)
    return has_old_links or not types.keys() <= {"title", "text", "longtext", "url", "image"}


def _is_shifted(finding: Finding, drifted: Mapping[Key, int]) -> bool:
    """A redesign that broke some fields has moved this one too, without a fault to show for it."""
    return bool(drifted) and finding.way not in (Way.KEPT, Way.LOST)


def _is_lost(
    key: Key, finding: Finding, usable: Sequence[Way], failing: Sequence[Visit], bench: Bench
) -> bool:
    """Whether the field is broken, as against these pages just having no such value."""
    if finding.way in usable:
        return False
    faults = [visit.faults[key] for visit in failing if key in visit.faults]
    if finding.old.reads and not LACKING.issuperset(faults):
        is_odd = strangeness(finding.old.field.profile, finding.old.firsts) >= ODD
        return (
            finding.best is not None
            or is_odd
            or 2 * sum(f not in MILD for f in faults) >= len(faults)
        )
    if all(fault is Fault.MOVED for fault in faults):
        return False
    before = [bench.known[v.page].get(key[1]) for v in failing if v.page in bench.known]
    if before and not any(before):
        return False
    # `Call for price`, or an empty place, on page after page.
    return not (finding.old.unread and len(set(finding.old.unread)) <= 2)


def _changes(findings: Mapping[Key, Finding]) -> list[str]:
    return [
        f"{name} {finding.way.value} ({finding.field.finds[0]})"
        for (_, name), finding in findings.items()
        if finding.way not in (Way.KEPT, Way.LOST)
    ]


def _report(wrapper: Wrapper, lost: Mapping[Key, str], bench: Bench) -> None:
    if lost:
        bench.report_failure(
            wrapper, "; ".join(f"{name}: {why}" for (_, name), why in lost.items())
        )


def _is_like(wrapper: Wrapper | None, other: Wrapper) -> bool:
    return wrapper is not None and shape_of(wrapper) == shape_of(other)


def _is_settled(spec: Field) -> bool:
    return spec.profile is not None and spec.profile.values >= ENOUGH


def _offers(wrapper: Wrapper | None, key: Key) -> bool:
    rules = wrapper.records if wrapper else ()
    return any((rule.name, spec.name) == key for rule in rules for spec in rule.fields)


def _misreads(visit: Visit) -> bool:
    return not (MILD | LACKING).issuperset(visit.faults.values())


def _fills(visit: Visit) -> int:
    return sum(len(record.evidence) for record in visit.outcome.records)
