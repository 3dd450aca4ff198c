"""Things whose required values are spread over a list's entry and the page that it links to.

Neither page gives a whole record, so both are refused. They are read again with nothing required,
and the store keeps the joined record from view until it is whole.
"""

from dataclasses import replace

from gleanery.crawler.lanes.batch import VisitBatch
from gleanery.lifecycle.outcome import Status
from gleanery.ontology import Class, Ontology
from gleanery.pipeline import Outcome, Pipeline
from gleanery.records import Record, is_filled
from gleanery.store.records import IdentityRules


def lenient(ontology: Ontology) -> Ontology | None:
    """The ontology with nothing required, or None if no class can be split over two pages.

    It has another name, and so wrappers of its own.
    """
    split = [cls.name for cls in ontology.concrete if len(_required(cls)) > 1]
    if not split:
        return None
    classes = {
        name: replace(
            cls,
            abstract=name not in split,
            properties={
                key: replace(prop, required=False, min_count=None) if name in split else prop
                for key, prop in cls.properties.items()
            },
        )
        for name, cls in ontology.classes.items()
    }
    return replace(ontology, name=f"{ontology.name}, in halves", classes=classes)


def read_halves(pipeline: Pipeline, ontology: Ontology, batch: VisitBatch) -> None:
    """Read the batch's rejected pages again with the lenient ontology.

    A page that once gave whole records is left rejected, since it is broken.
    """
    refused = []
    for (page, document), parts in zip(batch.due, batch.outcomes, strict=True):
        if isinstance(parts, list) and len(parts) == 1:
            if parts[0].records:
                page.entry.in_halves = False
            elif parts[0].status is Status.REJECTED and document.has_tree:
                if page.entry.in_halves or not page.entry.records:
                    refused.append((page.entry, document, parts))
    outcomes = pipeline.run([document for _, document, _ in refused])
    for (entry, _, parts), outcome in zip(refused, outcomes, strict=True):
        outcome.records = [r for r in outcome.records if _is_half(r, outcome, ontology)]
        if outcome.records:
            outcome.notices += parts[0].notices
            outcome.revised, parts[0], entry.in_halves = parts[0].revised, outcome, True


def _required(cls: Class) -> list[str]:
    """The required values that one of two linked pages could lack."""
    rules = IdentityRules(cls)
    if cls.origin != "page" or not rules.link:
        return []
    shared = rules.link, rules.title
    return [name for name, prop in cls.properties.items() if prop.required and name not in shared]


def _is_half(record: Record, outcome: Outcome, ontology: Ontology) -> bool:
    cls = ontology.classes[record["@type"]]
    is_joinable = not outcome.is_list or IdentityRules(cls).link_of(record)
    return bool(is_joinable) and any(is_filled(record.get(name)) for name in _required(cls))
