"""Articles and facts, which are read from each document alone, with no wrapper."""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from gleanery.documents import Document, Unreadable
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.outcome import Outcome, Status, guarded, without_records
from gleanery.lifecycle.routing import in_state
from gleanery.ontology import Ontology
from gleanery.records import Record
from gleanery.wrappers.verify import served_state, shown_state

if TYPE_CHECKING:
    from gleanery.prose import ProseExtractor

Reading = tuple[Document | Unreadable, Outcome | None]
"""A document, with what the extractors before have made of it."""


def reads_by_document(origins: Collection[str]) -> bool:
    return "article" in origins or "prose" in origins


def add_to(ontology: Broadcast[Ontology], reading: Reading) -> Outcome:
    """The outcome with the articles and facts added."""
    document, outcome = reading
    if outcome is not None and outcome.status not in (Status.READ, Status.REJECTED):
        return outcome
    added = guarded(document, partial(_read, ontology, outcome))
    if outcome is not None and outcome.records and added.status is Status.UNREADABLE:
        outcome.reason = added.reason
        return outcome
    return added


def add_to_all(ontology: Broadcast[Ontology], readings: list[Reading]) -> list[Outcome]:
    return [add_to(ontology, reading) for reading in readings]


@lru_cache(maxsize=8)
def _prose(ontology: Broadcast[Ontology]) -> "ProseExtractor | None":
    if not reads_by_document({cls.origin for cls in ontology.value.concrete}):
        return None
    from gleanery.prose import ProseExtractor

    return ProseExtractor(ontology.value)


def _read(ontology: Broadcast[Ontology], outcome: Outcome | None, document: Document) -> Outcome:
    if outcome is None:
        state = served_state(document.status)
        if state := state or (shown_state(document) if document.kind == "html" else None):
            return in_state(document, state)
        outcome = without_records(document, Status.REJECTED, "")
    if (prose := _prose(ontology)) is None:
        outcome.reason = outcome.reason or "it is not geodata"
        return outcome
    bodies = [r for r in outcome.records if prose.reads_fields and _has_body(r, ontology.value)]
    found = prose.extract(document, facts=not bodies)
    found += [fact for record in bodies for fact in prose.extract_within(record, document)]
    if found:
        outcome.reason = outcome.reason if outcome.records else None
        outcome.status, outcome.records = Status.READ, outcome.records + found
    elif not outcome.records:
        outcome.reason = outcome.reason or prose.why_nothing(document)
    return outcome


def _has_body(record: Record, ontology: Ontology) -> bool:
    properties = ontology.classes[record["@type"]].properties.values()
    return any(prop.type == "longtext" and record[prop.name] for prop in properties)
