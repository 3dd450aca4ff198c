"""The extractors of the classes that are read from each document alone, with no wrapper."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

from gleanery.documents import Document, Unreadable
from gleanery.ontology import Ontology
from gleanery.pipeline.outcome import Outcome, Status, guarded, without_records
from gleanery.pipeline.parcels import Parcel
from gleanery.pipeline.routing import in_state
from gleanery.records import Record
from gleanery.wrappers.states import served_state, shown_state

Reading = tuple[Document | Unreadable, Outcome | None]
"""A document, with what the extractors before have made of it."""

_Extractor = Callable[[Document, list[Record]], list[Record] | str]
"""Given the document's records so far, it gives more, or the reason that it has none."""


def _prose(ontology: Ontology) -> _Extractor:
    from gleanery.prose import ProseExtractor

    prose = ProseExtractor(ontology)

    def extract(document: Document, records: list[Record]) -> list[Record] | str:
        bodies = [r for r in records if prose.reads_fields and _has_body(r, ontology)]
        found = prose.extract(document, facts=not bodies)
        found += [fact for record in bodies for fact in prose.extract_within(record, document)]
        return found or prose.why_nothing(document)

    return extract


# In the order in which they run: facts can be read from the posts that were found before.
_EXTRACTORS: dict[tuple[str, ...], Callable[[Ontology], _Extractor]] = {
    ("article", "prose"): _prose,
}


def reads_by_document(origins: Collection[str]) -> bool:
    return any(origin in origins for group in _EXTRACTORS for origin in group)


def add_to(ontology: Parcel[Ontology], reading: Reading) -> Outcome:
    """The outcome with these extractors' records added."""
    document, outcome = reading
    if outcome is not None and outcome.status not in (Status.READ, Status.REJECTED):
        return outcome
    added = guarded(document, partial(_read, _extractors(ontology), outcome))
    if outcome is not None and outcome.records and added.status is Status.UNREADABLE:
        outcome.reason = added.reason
        return outcome
    return added


def add_to_all(ontology: Parcel[Ontology], readings: list[Reading]) -> list[Outcome]:
    return [add_to(ontology, reading) for reading in readings]


@lru_cache(maxsize=8)
def _extractors(ontology: Parcel[Ontology]) -> list[_Extractor]:
    origins = {cls.origin for cls in ontology.value.concrete}
    return [make(ontology.value) for group, make in _EXTRACTORS.items() if origins & set(group)]


def _read(extractors: list[_Extractor], outcome: Outcome | None, document: Document) -> Outcome:
    if outcome is None:
        state = served_state(document.status)
        if state := state or (shown_state(document) if document.kind == "html" else None):
            return in_state(document, state)
        outcome = without_records(
            document, Status.REJECTED, "" if extractors else "it is not geodata"
        )
    for extract in extractors:
        found = extract(document, outcome.records)
        if not isinstance(found, str):
            outcome.reason = outcome.reason if outcome.records else None
            outcome.status, outcome.records = Status.READ, outcome.records + found
        elif not outcome.records:
            outcome.reason = outcome.reason or found
    return outcome


def _has_body(record: Record, ontology: Ontology) -> bool:
    properties = ontology.classes[record["@type"]].properties.values()
    return any(prop.type == "longtext" and record[prop.name] for prop in properties)
