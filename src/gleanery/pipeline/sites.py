"""One site's wrappers, and reading its pages with them."""

from collections.abc import Sequence
from dataclasses import replace

from gleanery.documents import Document
from gleanery.ontology import Ontology
from gleanery.pipeline.outcome import Notice, Outcome, Status
from gleanery.pipeline.shelves import Shelf
from gleanery.wrappers.locating import Page
from gleanery.wrappers.replay import Replayer

_STUDIED_AT_ONCE = 12


class Site:
    def __init__(self, name: str, ontology: Ontology, shelf: Shelf | None) -> None:
        self._name = name
        self._ontology = ontology
        self._shelf = shelf
        kept = shelf.load(name) if shelf else []
        self._replayers = [
            Replayer(w, ontology) for w in kept if w.fingerprint == ontology.fingerprint
        ]

    def read(self, documents: Sequence[Document]) -> list[Outcome]:
        """Replay the wrappers, and learn new ones from the pages that none of them fits."""
        outcomes = {d: outcome for d in documents if (outcome := self._replay(d))}
        while waiting := [d for d in documents if d not in outcomes]:
            step = max(1, len(waiting) // _STUDIED_AT_ONCE)
            sample = waiting[::step][:_STUDIED_AT_ONCE]
            outcomes |= self._learn(sample)
            outcomes |= {d: o for d in waiting if d not in outcomes and (o := self._replay(d))}
        return [outcomes[document] for document in documents]

    def _replay(self, document: Document) -> Outcome | None:
        page = Page.whole(document)
        for replayer in self._replayers:
            if replayer.fits(page) and (outcome := self._outcome(replayer, page)).records:
                return outcome
        return None

    def _outcome(self, replayer: Replayer, page: Page) -> Outcome:
        document, wrapper = page.document, replayer.wrapper
        outcome = Outcome(document.source, self._name, document.url, wrapper=wrapper.id)
        outcome.records = replayer.records(page)
        outcome.is_list = all(rule.select for rule in wrapper.records)
        if not outcome.records:
            outcome.status, outcome.reason = Status.REJECTED, "it lacks the template's values"
        return outcome

    def _learn(self, documents: Sequence[Document]) -> dict[Document, Outcome]:
        from gleanery.learning.learner import learn

        outcomes = {}
        for lesson in learn(documents, self._ontology):
            if lesson.wrapper is None:
                for d in lesson.documents:
                    outcomes[d] = Outcome(
                        d.source, d.site, d.url, Status.REJECTED, lesson.objection
                    )
                continue
            wrapper = replace(lesson.wrapper, id=f"{self._name}-{len(self._replayers) + 1}")
            notice = Notice("learned", wrapper.id, f"learned from {len(lesson.documents)} pages")
            if self._shelf:
                self._shelf.save(wrapper, notice.message)
            self._replayers.append(replayer := Replayer(wrapper, self._ontology))
            outcomes |= {d: self._outcome(replayer, Page.whole(d)) for d in lesson.documents}
            outcomes[lesson.documents[0]].notices.append(notice)
        return outcomes
