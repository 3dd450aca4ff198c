"""Pages that no wrapper reads: a new template, an old one redesigned, or pages of another kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.errors import UsageError
from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.completion import profiled, told_apart, with_edits
from gleanery.lifecycle.outcome import Status, failure, guarded
from gleanery.lifecycle.repair import succeed
from gleanery.lifecycle.routing import (
    SAMPLE,
    Visit,
    fresh,
    hold,
    in_state,
    is_fixed,
    shape_of,
    spread,
)
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import ENOUGH
from gleanery.wrappers.verify import SHELL, Verifier, is_shell, shown_state

if TYPE_CHECKING:
    from gleanery.learning.learn import Lesson

_UNSTUDIED = "it fits no wrapper, and the site's pages of other kinds have used up their studies"
_MISSED = 3  # pages in a row at a wrapper's addresses that nothing reads, before it counts as lost


def place_strays(batch: Batch) -> None:
    """Study the pages that no wrapper reads, a sample at a time, until each is read or refused."""
    site = batch.site
    strays = [visit for visit in batch.visits if visit.is_stray]
    site.refusals.met += len(strays)
    while waiting := [visit for visit in strays if visit.is_stray]:
        if site.refusals.kinds:
            waiting = [visit for visit in waiting if not _is_explained(visit, batch)]
        if site.refusals.may_study:
            _study(_sample(waiting, batch), batch)
        else:
            for visit in waiting:
                visit.reject(_UNSTUDIED)
    unread = [visit for visit in strays if visit.outcome.status is Status.REJECTED]
    hold(site.unread, unread)
    if unread:
        _note_losses(unread, batch)


def _is_explained(visit: Visit, batch: Batch) -> bool:
    document = replace(visit.document)
    if visit.page not in batch.known and (reason := batch.site.refusals.reason_for(document)):
        _refuse(visit, document, reason)
    return not visit.is_stray


def _refuse(visit: Visit, document: Document, reason: str) -> None:
    if _is_content(visit, document):
        visit.reject(*((SHELL.reason, Status.SHELL) if is_shell(document) else (reason,)))


def _is_content(visit: Visit, document: Document) -> bool:
    """Whether the page can be parsed and is no error page. If not, the visit gets that outcome."""
    outcome = guarded(
        document, lambda d: in_state(d, s) if (s := shown_state(d)) else visit.outcome
    )
    if outcome is not visit.outcome:
        visit.outcome, visit.is_stray = outcome, False
    return visit.is_stray


def _sample(waiting: Sequence[Visit], batch: Batch) -> dict[Document, Visit]:
    """Working copies of the next pages to study, preferring those whose values are known."""
    site = batch.site
    taught = {t.page for wrapper in (*site.wrappers, *site.outdated) for t in wrapper.taught}
    first = [visit for visit in waiting if visit.page in taught][: SAMPLE // 2]
    known = batch.known.keys() | batch.entries.keys()
    first += spread([visit for visit in waiting if visit.page in known], SAMPLE // 2)
    rest = spread(
        [v for v in waiting if not any(v is f for f in first)], max(2, SAMPLE - len(first))
    )
    chosen = {id(visit) for visit in (*first, *rest)}
    copies = {replace(visit.document): visit for visit in waiting if id(visit) in chosen}
    batch.parsed = {visit.document: document for document, visit in copies.items()}
    return {document: visit for document, visit in copies.items() if _is_content(visit, document)}


def _study(sample: dict[Document, Visit], batch: Batch) -> None:
    site = batch.site
    lessons = batch.learn(list(sample), batch.examples(list(sample), *site.wrappers))
    for lesson in lessons:
        try:
            _take(lesson, sample, batch)
        except UsageError:
            raise
        except Exception as error:
            batch.failures |= {document: failure(document, error) for document in lesson.documents}
    if any(visit.edition != site.router.edition for visit in sample.values()):
        batch.read_again(v for v in batch.visits if v.is_stray or v.is_troubled)
    for document, visit in sample.items():
        if document in batch.failures:
            visit.outcome, visit.is_stray = batch.failures[document], False
        elif visit.is_stray:
            site.refusals.in_vain += 1
            visit.reject("it lacks the values that pages of its template have")


def _take(lesson: "Lesson", sample: dict[Document, Visit], batch: Batch) -> None:
    visits = [sample[document] for document in lesson.documents]
    if lesson.wrapper is not None:
        if not _is_covered(lesson.wrapper, lesson.documents, batch):
            _adopt(lesson, visits, [d for d in sample if d not in lesson.documents], batch)
    elif not _mend_blindly(lesson, visits, batch):
        _refuse_all(lesson, visits, lesson.objection, batch)


def _refuse_all(lesson: "Lesson", visits: Sequence[Visit], reason: str, batch: Batch) -> None:
    batch.site.refusals.add(lesson.documents, reason)
    for document, visit in zip(lesson.documents, visits, strict=True):
        _refuse(visit, document, reason)


def _is_a_guess(new: Wrapper, others: Sequence[Wrapper]) -> bool:
    """Whether all of its few fields are in doubt, on a site whose real pages have far more.

    The learner compares the templates that it sees together, and these may come alone.
    """
    fields = [spec for rule in new.records for spec in rule.fields]
    like = (other for other in others if shape_of(other) == shape_of(new))
    sure = (sum(not f.doubtful for rule in other.records for f in rule.fields) for other in like)
    return all(spec.doubtful for spec in fields) and max(sure, default=0) >= max(2, 2 * len(fields))


def _is_covered(wrapper: Wrapper, documents: Sequence[Document], batch: Batch) -> bool:
    """Whether the site's present wrappers read these pages as fully as this new one would."""
    verifier = Verifier(wrapper, batch.site.ontology)
    for document in documents:
        visit = batch.site.router.visit(document)
        values = sum(len(record.evidence) for record in visit.outcome.records)
        if not values or visit.is_troubled:
            return False
        own = verifier.verify(document)
        if own and values < sum(len(record.evidence) for record in own.records):
            return False
    return True


def _adopt(lesson: "Lesson", visits: list[Visit], others: list[Document], batch: Batch) -> None:
    site, documents = batch.site, lesson.documents
    assert lesson.wrapper is not None
    before = _predecessor(lesson.wrapper, documents, visits, batch)
    if before is not None and is_fixed(before):
        _give_up(before, "it is pinned; unpin or edit it", documents, visits, batch)
        return
    for other in site.wrappers:
        if other is not before:
            read = [*site.health[other.id].healthy.values()][-2:]
            others = others + fresh([*read, *(v.document for v in batch.read_by(other)[:2])])
    if before is not None:
        if not any(
            succeed(before, _fitted(each, others), each, batch, is_runner_up=each is not lesson)
            for each in _successors(before, lesson, batch)
        ):
            _give_up(before, "its list was not found again", documents, visits, batch)
        return
    if _is_a_guess(lesson.wrapper, site.wrappers):
        _refuse_all(
            lesson, visits, "it has none of the values that the site's other pages have", batch
        )
        return
    wrapper = profiled(_fitted(lesson, others), documents, site.ontology)
    message = f"learned from {len(documents)} page{'s' * (len(documents) > 1)}"
    if outdated := next((w for w in site.outdated if shape_of(w) == shape_of(wrapper)), None):
        site.outdated.remove(outdated)
        wrapper = replace(with_edits(outdated, wrapper, documents, site.ontology), id=outdated.id)
        batch.adopt(wrapper, "learned", f"{message}, since the ontology has changed")
    else:
        batch.adopt(site.named(wrapper), "learned", message)


def _fitted(lesson: "Lesson", others: Sequence[Document]) -> Wrapper:
    assert lesson.wrapper is not None
    wrapper = replace(lesson.wrapper, sampled=len(lesson.documents))
    return told_apart(wrapper, lesson.documents, others)


def _successors(old: Wrapper, lesson: "Lesson", batch: Batch) -> Iterator["Lesson"]:
    """The lessons that might replace `old`: the learner's choice, then the pages' other lists.

    A redesign can hide which list is the main one, but the old wrapper knows its entries.
    """
    from gleanery.learning.alternatives import other_lists

    spans = {rule.span for rule in old.records}
    yield lesson
    for other in other_lists(lesson, batch.site.ontology):
        if other.wrapper and other.wrapper.records[0].span in spans:
            yield other


def _give_up(
    wrapper: Wrapper, why: str, documents: list[Document], visits: list[Visit], batch: Batch
) -> None:
    reason = f"it no longer fits the wrapper {wrapper.id}"
    batch.site.refusals.add(documents, reason)
    health = batch.site.health[wrapper.id]
    if health.missed < _MISSED:
        batch.report_failure(wrapper, f"its pages have changed, and {why}")
    health.missed = _MISSED
    for visit in visits:
        visit.reject(reason)


def _predecessor(
    wrapper: Wrapper | None, documents: Sequence[Document], visits: Sequence[Visit], batch: Batch
) -> Wrapper | None:
    """The wrapper that used to read pages like these, and has read none since they began."""
    site = batch.site
    start = next(n for n, visit in enumerate(batch.visits) if visit is visits[0])
    alive = {v.outcome.wrapper for v in batch.visits[start:] if not v.is_troubled}
    for verifier in site.router.verifiers:
        old = verifier.wrapper
        if old.site != site.name or old.id in (batch.changes.keys() - batch.renewed) | alive:
            continue
        if wrapper is not None and shape_of(old) != shape_of(wrapper):
            continue
        is_proven = (
            old.id in site.inherited
            or site.health[old.id].pages + len(batch.read_by(old)) >= ENOUGH
        )
        claimed = sum(map(verifier.replayer.claims, documents))
        if is_proven and 2 * claimed >= len(documents):
            return old
    return None


def _mend_blindly(lesson: "Lesson", visits: Sequence[Visit], batch: Batch) -> bool:
    """Try an old wrapper's labels and spares where the learner found nothing; True if they work."""
    before = _predecessor(None, lesson.documents, visits, batch)
    return bool(before and not is_fixed(before) and succeed(before, None, lesson, batch))


def _note_losses(unread: Sequence[Visit], batch: Batch) -> None:
    """Report a wrapper whose own pages, known by their addresses, can no longer be read."""
    site = batch.site
    for verifier in site.router.verifiers:
        wrapper, health = verifier.wrapper, site.health[verifier.wrapper.id]
        if wrapper.site != site.name or batch.read_by(wrapper) or health.missed >= _MISSED:
            continue
        lost = [
            visit
            for visit in unread
            if visit.page in batch.known and verifier.replayer.claims(replace(visit.document))
        ]
        health.missed += len(lost)
        if health.missed >= _MISSED:
            batch.report_failure(
                wrapper, f"pages that it used to read fail: {lost[0].outcome.reason}"
            )
