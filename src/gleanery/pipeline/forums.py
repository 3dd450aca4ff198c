"""Reading forums: the stock and learned wrappers of each site, and its threads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from gleanery.documents import Document
from gleanery.forums.fallbacks import fallback_of
from gleanery.forums.paging import paging_of
from gleanery.forums.pseudonyms import Pseudonyms
from gleanery.forums.reader import Attempt, PostReader
from gleanery.forums.threads import ThreadPage, Threads
from gleanery.pipeline.fitting import profiled
from gleanery.pipeline.origins import Reading
from gleanery.pipeline.outcome import Notice, Outcome, Status, guarded, without_records
from gleanery.pipeline.routing import in_state, is_fixed
from gleanery.pipeline.shelves import Shelf
from gleanery.pipeline.sites import wrapper_id
from gleanery.wrappers.states import SHELL, is_shell, served_state, shown_state

_WINDOW = 128  # documents held at once, so that a thread's pages can come in any order
_MAX_WRAPPERS = 12  # for one site; more would mean that none of them describes its template
_NO_POSTS = "it shows no posts"


class Forums:
    """With a `key`, authors' names are replaced by aliases."""

    def __init__(self, reader: PostReader, shelf: Shelf | None, key: bytes | None = None) -> None:
        self._new_forum = partial(_Forum, reader=reader, shelf=shelf, key=key)
        self._forums: dict[str, _Forum] = {}

    def run(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        stream = iter(readings)
        while window := list(islice(stream, _WINDOW)):
            outcomes = {id(document): guarded(document, _screened) for document, _ in window}
            by_site: dict[str, dict[Document, Outcome]] = defaultdict(dict)
            for document, _ in window:
                outcome = outcomes[id(document)]
                if outcome.status is Status.READ and isinstance(document, Document):
                    by_site[outcome.site][document] = outcome
            for name, pages in by_site.items():
                if name not in self._forums:
                    self._forums[name] = self._new_forum(name)
                self._forums[name].read(pages)
                outcomes |= {id(document): outcome for document, outcome in pages.items()}
            for document, earlier in window:
                yield document, _merged(earlier, outcomes[id(document)])


def _screened(document: Document) -> Outcome:
    if state := served_state(document.status):
        return in_state(document, state)
    if document.kind != "html":
        return without_records(document, Status.REJECTED, f"it is {document.kind}, not HTML")
    return Outcome(document.source, document.site, document.url, is_list=True)


def _merged(earlier: Outcome | None, outcome: Outcome) -> Outcome:
    if earlier is None:
        return outcome
    main, other = (outcome, earlier) if outcome.records else (earlier, outcome)
    return replace(main, records=other.records + main.records, notices=other.notices + main.notices)


class _Forum:
    def __init__(
        self, name: str, reader: PostReader, shelf: Shelf | None, key: bytes | None
    ) -> None:
        self._name, self._reader, self._shelf = name, reader, shelf
        self._threads = Threads()
        self._pseudonyms = Pseudonyms(key) if key else None
        kept = shelf.load(name) if shelf else []
        self._ids = {wrapper.id for wrapper in kept}
        newest = {w.id: w for w in sorted(kept, key=lambda w: w.revision) if reader.can_use(w)}
        self._own = [
            reader.verifier(w) for w in sorted(newest.values(), key=lambda w: not is_fixed(w))
        ]

    def read(self, pages: dict[Document, Outcome]) -> None:
        """Replace each page's outcome with the one that has its posts."""
        threads: dict[Document, ThreadPage] = {}

        def locate(document: Document) -> Outcome:
            threads[document] = ThreadPage(document, paging_of(document), [])
            return pages[document]

        def read(document: Document) -> Outcome:
            return self._read(threads[document], pages[document])

        for document in pages:
            pages[document] = guarded(document, locate)
        # A first page shows the opening post, and a long one teaches most.
        for document in sorted(
            threads, key=lambda d: (not threads[d].paging.is_first, -len(d.markup))
        ):
            pages[document] = guarded(document, read)
        self._conclude([threads[d] for d in pages if d in threads and threads[d].posts], pages)

    def _read(self, page: ThreadPage, outcome: Outcome) -> Outcome:
        document, reader = page.document, self._reader
        attempt = reader.attempt(document, self._own)
        if not attempt.posts and (fallback := fallback_of(document)):
            page.paging = paging_of(document := fallback)
            attempt = reader.attempt(document, self._own)
        if not attempt.posts and (state := SHELL if is_shell(document) else shown_state(document)):
            return in_state(document, state)
        is_partial = reader.extras and attempt.wrapper and reader.is_stock(attempt.wrapper)
        if not attempt.is_sound or is_partial:
            outcome.notices += self._learn(attempt)
        if not attempt.posts or attempt.wrapper is None:
            return replace(outcome, status=Status.REJECTED, reason=_NO_POSTS)
        if attempt.objection:
            outcome.reason = f"{attempt.wrapper.id} failed its check: {attempt.objection}"
            outcome.notices.append(Notice("repair failed", attempt.wrapper.id, outcome.reason))
        outcome.wrapper, page.posts = attempt.wrapper.id, reader.posts(attempt)
        return outcome

    def _learn(self, attempt: Attempt) -> list[Notice]:
        if attempt.wrapper and attempt.wrapper.pinned and attempt.posts:
            return []
        if (wrapper := self._reader.learn(attempt)) is None:
            return []
        wrapper = replace(wrapper, id=wrapper_id(self._name, self._ids), site=self._name)
        if len(wrapper.records) == 1:
            wrapper = profiled(wrapper, [attempt.document], self._reader.ontology)
        verifier, message = self._reader.verifier(wrapper), self._why_learned(attempt)
        self._reader.retry(attempt, [verifier])
        if attempt.wrapper is not verifier.wrapper or not attempt.is_sound:
            if attempt.wrapper is verifier.wrapper:
                attempt.posts = []
            return []
        # What finds a lone post might find only the first of many, and pass its checks.
        if len(attempt.posts) < 2 or len(self._own) >= _MAX_WRAPPERS:
            return []
        self._own.append(verifier)
        self._ids.add(wrapper.id)
        if self._shelf:
            self._shelf.save(wrapper, message)
        return [Notice("learned", wrapper.id, message)]

    def _why_learned(self, attempt: Attempt) -> str:
        wrapper, engine = attempt.wrapper, attempt.engine
        if wrapper and attempt.objection:
            kind = "stock wrapper" if self._reader.is_stock(wrapper) else "wrapper"
            return f"the {kind} {wrapper.id} failed its check: {attempt.objection}"
        if not wrapper and engine and self._reader.has_stock(engine):
            return f"the stock wrappers for {engine} failed their check on this theme"
        return "learned from 1 page"

    def _conclude(self, read: Sequence[ThreadPage], pages: dict[Document, Outcome]) -> None:
        self._threads.place(read)
        outcomes = [pages[page.document] for page in read]
        for page, outcome in zip(read, outcomes, strict=True):
            if page.posts[0].values["position"] is None:
                outcome.doubted = frozenset({"position"})
            outcome.records = self._reader.records(page.posts)
        if self._pseudonyms:
            self._pseudonyms.note(post for outcome in outcomes for post in outcome.records)
            for outcome in outcomes:
                outcome.records = [self._pseudonyms.conceal(post) for post in outcome.records]
