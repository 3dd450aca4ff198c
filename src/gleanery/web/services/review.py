"""A site's doubtful and missing properties, as questions that one click can answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from gleanery.advice import Rival, Rivals
from gleanery.crawler import archived, archived_sample
from gleanery.documents import Document
from gleanery.records import Value
from gleanery.store.db import Database
from gleanery.store.records import alias_store_for
from gleanery.store.wrappers import DatabaseRepository
from gleanery.web.services.evidence import drafts_on
from gleanery.web.services.ontologies import ontologies_for, ontology_named
from gleanery.web.services.reports import site_summary, stored_classes
from gleanery.web.services.teaching import title_of_entry
from gleanery.wrappers.rules import LIKELY

_PAGES = 8
"""That are looked through for the record on which the candidates differ most."""
_A_CANDIDATE = 0.01  # the risk of a property that was never found, but for which a page has one


@dataclass(frozen=True)
class Question:
    type: str
    property: str
    state: Literal["doubtful", "withheld", "missing"]
    risk: float
    """The chance that the records are wrong or lack a value, plus 1 if the property is required."""
    warning: str | None = None
    source: str | None = None
    confidence: float | None = None
    ontology: str | None = None
    """None if no archived page shows it, so that it cannot be answered here."""
    entry: int | None = None
    title: str | None = None
    """With `entry`, which of a list's records is asked about."""
    candidates: list[Rival] = field(default_factory=list)


def questions_for(database: Database, site: str) -> list[Question]:
    """The worst first: what is required, lost or withheld, then the doubtful, the least sure
    first, and last what was never found."""
    report, classes = site_summary(database, site), stored_classes(database).classes
    asked = [*map(_of_doubt, report["doubts"]), *map(_of_lack, report["missing"])]
    named_pages = (archived(database, s) for s in {q.source for q in asked} if s)
    sample = archived_sample(database, site, _PAGES) if asked else []
    pages = list({page.source: page for page in (*sample, *named_pages) if page}.values())
    questions = [
        replace(question, risk=question.risk + classes[type].properties[question.property].required)
        for type in dict.fromkeys(question.type for question in asked)
        for own in [[q for q in asked if q.type == type and q.property in classes[type].properties]]
        for question in _with_rivals(database, site, own, pages)
    ]
    return sorted(questions, key=lambda question: -question.risk)


def _of_doubt(doubt: dict[str, Value]) -> Question:
    head = doubt["type"], doubt["property"]
    return Question(*head, "doubtful", 1 - LIKELY, doubt["warning"], doubt["source"])


def _of_lack(lack: dict[str, Value]) -> Question:
    return Question(lack["type"], lack["property"], "missing", float(lack["was_filled"]))


def _with_rivals(
    database: Database, site: str, questions: Sequence[Question], pages: Sequence[Document]
) -> Iterator[Question]:
    """Those of one class, each with the first of the site's ontologies that has its property."""
    waiting = list(questions)
    for name in ontologies_for(database, site, waiting[0].type) if waiting else ():
        ontology = ontology_named(database, name)
        repository = DatabaseRepository(database, ontology)
        on_pages = {page: drafts_on(ontology, repository, page) for page in pages}
        drafts = [d for some in on_pages.values() for d in some if d.cls.name == questions[0].type]
        if not drafts or alias_store_for(database, [ontology], asked=False):
            continue
        rivals = Rivals(drafts, ontology)
        for question in [q for q in waiting if q.property in drafts[0].cls.properties]:
            waiting.remove(question)
            draft, candidates = rivals.of(question.property)
            entries = on_pages[draft.page.document]
            found = replace(question, ontology=name, source=draft.page.document.source)
            if len(entries) > 1:
                found = replace(found, entry=entries.index(draft), title=title_of_entry(draft))
            sureness = next((e.confidence for e in draft.evidence.get(found.property, ())), None)
            yield _weighed(replace(found, candidates=candidates), sureness)
    yield from waiting


def _weighed(question: Question, confidence: float | None) -> Question:
    if question.state == "missing" or confidence is None:
        return replace(question, risk=question.risk or _A_CANDIDATE * bool(question.candidates))
    if confidence < LIKELY:
        return replace(question, state="withheld", confidence=confidence, risk=1)
    return replace(question, confidence=confidence, risk=round(1 - confidence, 2))
