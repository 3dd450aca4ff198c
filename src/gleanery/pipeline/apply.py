"""Reading pages with given wrappers: each page is verified, and nothing is learned."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gleanery.documents import Document, Unreadable
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.outcome import Outcome, Status, guarded, without_records
from gleanery.lifecycle.routing import Audit, Health, Router, withhold_doubtful
from gleanery.ontology import Ontology
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.replay import Replayer


def apply_wrappers(
    wrappers: Sequence[Wrapper], ontology: Ontology, documents: Iterable[Document | Unreadable]
) -> Iterator[Outcome]:
    """Each class's records come from the first wrapper that finds any on the page.

    A page that several wrappers read has an outcome for each. If the run as a whole shows a field
    to be broken, a last outcome has only the notices of that.
    """
    routers = [Router(Broadcast(ontology), [wrapper], 0) for wrapper in wrappers]
    audits = {wrapper.id: Audit(wrapper) for wrapper in wrappers}
    held: Outcome | None = None
    for document in documents:
        earlier: list[Outcome] = []
        last = guarded(document, partial(_read, routers, earlier))
        for outcome in (*earlier, last):
            if outcome.wrapper and isinstance(document, Document):
                audits[outcome.wrapper].add(document, outcome)
                held = outcome
            yield outcome
    if held and (notices := [n for audit in audits.values() for n in audit.notices()]):
        yield Outcome(held.source, held.site, held.url, notices=notices, more=True)


def _read(routers: Sequence[Router], earlier: list[Outcome], document: Document) -> Outcome:
    found: list[Outcome] = []
    taken: set[str] = set()
    missed = None
    for router in routers:
        replayer = router.verifiers[0].replayer
        if (taken and replayer.classes <= taken) or not replayer.admits(document):
            continue
        visit = router.visit(document)
        if visit.faults:
            withhold_doubtful([visit], Health(), router.ontology.value)
        outcome = visit.outcome
        outcome.records = [record for record in outcome.records if record["@type"] not in taken]
        if outcome.records:
            taken.update(record["@type"] for record in outcome.records)
            found.append(outcome)
        else:
            missed = visit, replayer
    if found:
        for outcome in found[:-1]:
            outcome.more = True
            earlier.append(outcome)
        return found[-1]
    if missed is None:
        reason = f"its {'address' if document.url else 'path'} matches no wrapper's <resources>"
        return without_records(document, Status.REJECTED, reason)
    visit, replayer = missed
    if visit.is_stray:
        visit.reject(_objection(replayer, document))
    return visit.outcome


def _objection(replayer: Replayer, document: Document) -> str:
    wrapper, replay = replayer.wrapper, replayer.replay(document)
    if replay is None:
        return f"it does not fit the {'<htmlbody>' if wrapper.body else 'marks'} of {wrapper.id}"
    for draft in replay.drafts:
        required = (name for name, prop in draft.cls.properties.items() if prop.required)
        if draft.evidence and (names := [n for n in required if n not in draft.evidence]):
            return f"{wrapper.id} finds no {' or '.join(names)}, which {draft.cls.name} requires"
    return f"{wrapper.id} finds no {'values' if replay.drafts else 'records'} on it"
