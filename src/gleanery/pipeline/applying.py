"""Reading pages with given wrappers, and learning nothing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gleanery.documents import Document, Unreadable
from gleanery.pipeline.outcome import Outcome, Status, guarded, without_records
from gleanery.wrappers.replay import Replay, Replayer
from gleanery.wrappers.states import served_state, shown_state


def apply_wrappers(
    replayers: Sequence[Replayer], documents: Iterable[Document | Unreadable]
) -> Iterator[Outcome]:
    """Each class's records come from the first wrapper that finds any on the page.

    A page that several wrappers read has an outcome for each.
    """
    for document in documents:
        earlier: list[Outcome] = []
        last = guarded(document, partial(_read, replayers, earlier))
        yield from earlier
        yield last


def _read(replayers: Sequence[Replayer], earlier: list[Outcome], document: Document) -> Outcome:
    if state := served_state(document.status):
        return without_records(document, Status(state.name), state.reason)
    reason = f"its {'address' if document.url else 'path'} matches no wrapper's <resources>"
    found: list[Outcome] = []
    taken: set[str] = set()
    for replayer in replayers:
        if (taken and replayer.classes <= taken) or not replayer.admits(document):
            continue
        wrapper, replay = replayer.wrapper, replayer.replay(document)
        if replay is None:
            reason = (
                f"it does not fit the {'<htmlbody>' if wrapper.body else 'marks'} of {wrapper.id}"
            )
        elif records := [record for record in replay.records() if record["@type"] not in taken]:
            taken.update(record["@type"] for record in records)
            outcome = Outcome(document.source, document.site, document.url, records=records)
            outcome.wrapper, outcome.more = wrapper.id, True
            found.append(outcome)
        else:
            reason = f"it lacks {_lacking(replay)} that {wrapper.id} looks for"
    if found:
        earlier += found[:-1]
        found[-1].more = False
        return found[-1]
    if state := shown_state(document):
        return without_records(document, Status(state.name), state.reason)
    return without_records(document, Status.REJECTED, reason)


def _lacking(replay: Replay) -> str:
    for draft in replay.drafts:
        required = (name for name, prop in draft.cls.properties.items() if prop.required)
        if draft.evidence and (names := [n for n in required if n not in draft.evidence]):
            return f"the required {' and '.join(names)}"
    return "the values" if replay.drafts else "the records"
