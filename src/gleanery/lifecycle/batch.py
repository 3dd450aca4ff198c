"""A batch of one site's pages while its wrappers are being worked on."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.errors import UsageError
from gleanery.lifecycle.completion import profiled
from gleanery.lifecycle.outcome import Notice, Outcome, Status, failure
from gleanery.lifecycle.routing import Visit, is_list, spread
from gleanery.lifecycle.sites import Memory, Site, Values, values_of
from gleanery.records import Value, is_filled
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.replay import with_cut
from gleanery.wrappers.verify import Fault, Key

if TYPE_CHECKING:
    from gleanery.learning.learn import Example, Lesson

_PROFILED = 40  # pages that a profile is made from; with fewer, sound values seem strange


class Batch:
    def __init__(self, site: Site, visits: Sequence[Visit], memory: Memory, audit: bool) -> None:
        self.site = site
        self.visits = visits
        self.known, self.entries = memory.pages, memory.lists
        self.renewed: set[str] = set()
        """The wrappers that were only fitted to an edited ontology, and may need a repair too."""
        self.changes: dict[str, list[Notice]] = {}
        """For each wrapper that has to be saved, what was done to it."""
        self.failures: dict[Document, Outcome] = {}
        self.parsed: dict[Document, Document] = {}
        """For a visit's page, the copy that was last studied and so has been parsed already."""
        self._audit = audit
        self._notices: list[Notice] = []
        self._earlier = {**site.unread}
        for health in site.health.values():
            self._earlier |= health.ailing
        self._outputs = {w.id: w.output for w in (*site.wrappers, *site.outdated)}
        self._revisions = {w.id: w.revision for w in (*site.wrappers, *site.outdated)}

    def read_by(self, wrapper: Wrapper) -> list[Visit]:
        return self.site.read_by(wrapper, self.visits)

    def read_again(self, visits: Iterable[Visit]) -> None:
        """Read these pages with the wrappers as they now are.

        A page that was refused stays refused, unless a wrapper now fits it.
        """
        for visit in visits:
            if visit.outcome.status in (Status.READ, Status.REJECTED):
                again = self.visit(visit.document, audit=Fault.SHIFTED in visit.faults.values())
                if visit.outcome.wrapper or visit.is_stray or again.outcome.wrapper:
                    visit.become(again)

    def visit(self, document: Document, *, audit: bool = False) -> Visit:
        visit = self.site.router.visit(self._copy(document), audit=audit or self._audit)
        visit.document = document
        note_crossings(visit, self.known.get(visit.page))
        return visit

    def _copy(self, document: Document) -> Document:
        """A copy to work on, so that a page that is held never keeps a tree."""
        return self.parsed.get(document) or replace(document)

    def unsound(self, wrapper: Wrapper) -> set[Key]:
        """The fields whose values on these pages must not go into their profiles."""
        health = self.site.health[wrapper.id]
        faults = (fault for visit in self.read_by(wrapper) for fault in visit.faults.items())
        shifted = {key for key, fault in faults if fault is Fault.SHIFTED}
        return shifted - health.excused | health.broken.keys()

    def recalled(self, documents: Iterable[Document], *wrappers: Wrapper) -> dict[Document, Values]:
        """The values of the pages about one thing: as last seen, or else as they were taught."""
        taught = [each for w in wrappers if not is_list(w) for each in w.taught]
        known: dict[Document, Values] = {}
        for document in documents:
            page = document.url or document.source
            values = self.known.get(page) or {t.name: t.typed for t in taught if t.page == page}
            if values := {name: value for name, value in values.items() if is_filled(value)}:
                known[document] = values
        return known

    def listed(
        self, documents: Iterable[Document], *wrappers: Wrapper
    ) -> dict[Document, list[Values]]:
        """Some entries of the pages that are lists: as last seen, or else as they were taught."""
        taught: dict[str, dict[object, dict[str, Value]]] = defaultdict(dict)
        for each in (each for w in wrappers if is_list(w) for each in w.taught):
            taught[each.page].setdefault(each.example or each, {})[each.name] = each.typed
        pages = ((document, document.url or document.source) for document in documents)
        found = {d: self.entries.get(page) or taught[page].values() for d, page in pages}
        return {
            document: [{n: v for n, v in entry.items() if is_filled(v)} for entry in entries]
            for document, entries in found.items()
            if entries
        }

    def examples(self, documents: Sequence[Document], *wrappers: Wrapper) -> list["Example"]:
        """What is remembered of these pages, and what stands in the places that were taught."""
        from gleanery.learning.examples import Example

        found = [Example(d, v, soft=True) for d, v in self.recalled(documents, *wrappers).items()]
        for document, entries in self.listed(documents, *wrappers).items():
            found += [Example(document, entry, soft=True) for entry in entries if entry]
        for wrapper in (w for w in wrappers if w.taught and w in self.site.wrappers):
            from gleanery.lifecycle.corrections import aligned

            with self.containing_faults(wrapper):
                found += aligned(wrapper, self.site.ontology, self.site.copies, documents)
        return found

    def learn(
        self,
        documents: Sequence[Document],
        examples: Sequence["Example"] = (),
        *,
        lists: bool = True,
    ) -> list["Lesson"]:
        """Learn wrappers from the pages, and record in `failures` any page that makes it raise.

        To find that page, the pages are halved until it is alone.
        """
        from gleanery.learning.alternatives import with_rivals
        from gleanery.learning.learn import learn

        try:
            lessons = (
                learn(documents, self.site.ontology, examples, lists=lists) if documents else []
            )
            return list(map(with_rivals, lessons))
        except Exception as error:
            logging.getLogger("gleanery").debug("learning failed", exc_info=error)
            if len(documents) == 1:
                self.failures[documents[0]] = failure(documents[0], error)
                return []
        half = len(documents) // 2
        halves = documents[:half], documents[half:]
        return [lesson for part in halves for lesson in self.learn(part, examples, lists=lists)]

    def adopt(self, wrapper: Wrapper, kind: str, message: str) -> None:
        """Use a wrapper from now on. However often it changes in a batch, it is one revision."""
        output = wrapper.output or self._outputs.get(wrapper.id)
        wrapper = replace(wrapper, site=self.site.name, cut=None, output=output)
        self.site.put(replace(wrapper, revision=self._revisions.get(wrapper.id, 0) + 1))
        notices = self.changes.setdefault(wrapper.id, [])
        if not notices or notices[0].kind != "learned":
            notices.append(Notice(kind, wrapper.id, message))

    def report_failure(self, wrapper: Wrapper, message: str) -> None:
        self._notices.append(Notice("repair failed", wrapper.id, message))

    @contextmanager
    def containing_faults(self, wrapper: Wrapper) -> Iterator[None]:
        """Report an unexpected exception as a failed repair of the wrapper, so the run goes on."""
        try:
            yield
        except UsageError:
            raise
        except Exception as error:
            self.report_failure(wrapper, failure(self.visits[0].document, error).reason or "")

    def close(self) -> list[tuple[Wrapper, str]]:
        """Finish the wrappers that changed, read their pages again, and return each with why."""
        site = self.site
        changed = [self._finished(w) for w in site.wrappers if w.id in self.changes]
        for wrapper in changed:
            site.put(wrapper)
        if changed:
            self.read_again(v for v in self.visits if v.faults or not v.outcome.wrapper)
            for visit in self.visits:
                if visit.is_stray:
                    visit.reject("it lacks the values that pages of its template have")
        first = next((v.outcome for v in self.visits if v.outcome.site), self.visits[0].outcome)
        first.revised = self._revised() if changed else []
        first.notices += [*(n for w in changed for n in self.changes[w.id]), *self._notices]
        return [(w, "; ".join(n.message for n in self.changes[w.id])) for w in changed]

    def _finished(self, wrapper: Wrapper) -> Wrapper:
        health, ontology = self.site.health[wrapper.id], self.site.ontology
        pages = {
            **health.healthy,
            **{v.page: v.document for v in spread(self.read_by(wrapper), _PROFILED)},
        }
        documents = list(map(self._copy, pages.values()))[::-1]
        with self.containing_faults(wrapper):
            wrapper = profiled(wrapper, documents, ontology, self.unsound(wrapper))
            return with_cut(wrapper, ontology, documents)
        return wrapper

    def _revised(self) -> list[Outcome]:
        """Pages of earlier batches that were unread or at fault, and now read soundly."""
        pages = {visit.page for visit in self.visits}
        visits = [
            self.visit(d, audit=True) for page, d in self._earlier.items() if page not in pages
        ]
        mended = [v for v in visits if v.outcome.wrapper in self.changes and not v.is_troubled]
        for visit in mended:
            for held in (self.site.unread, *(w.ailing for w in self.site.health.values())):
                held.pop(visit.page, None)
        return [visit.outcome for visit in mended]


def note_crossings(visit: Visit, before: Values | None) -> None:
    """Mark two fields as swapped if each has the value that the other had on the last visit."""
    if not before or not (now := values_of(visit.outcome)):
        return
    moved = [n for n, value in now.items() if is_filled(value) and value != before.get(n)]
    for name in moved:
        if any(now[name] == before.get(n) and now[n] == before.get(name) for n in moved):
            visit.faults[visit.outcome.records[0]["@type"], name] = Fault.SWAPPED
