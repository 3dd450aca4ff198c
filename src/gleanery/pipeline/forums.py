"""Reading forums: each site's pages in batches, its wrappers, and its threads."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gleanery.documents import Document
from gleanery.forums.pages import is_first_page
from gleanery.forums.pseudonyms import AliasStore, Pseudonyms
from gleanery.forums.reader import PostReader
from gleanery.forums.threads import ThreadPage, Threads
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.forums import ForumBatch, ForumWrappers, read_batch
from gleanery.lifecycle.outcome import Outcome, Status, guarded, without_records
from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.routing import in_state
from gleanery.pipeline.origins import Reading
from gleanery.pipeline.workers import Task, Workers
from gleanery.wrappers.verify import served_state

_WINDOW = 128  # documents held at once, so that a thread's pages can come in any order
_BATCH = 8


class Forums:
    """With an `alias_store`, authors' names are replaced by aliases."""

    def __init__(
        self,
        reader: Broadcast[PostReader],
        repository: Repository | None = None,
        workers: Workers | None = None,
        alias_store: AliasStore | None = None,
    ) -> None:
        self._reader, self._repository, self._alias_store = reader, repository, alias_store
        self._workers = workers or Workers()
        self._forums: dict[str, _Forum] = {}

    def run(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        stream = iter(readings)
        while window := list(islice(stream, _WINDOW)):
            outcomes = {id(document): guarded(document, _screened) for document, _ in window}
            by_site: dict[_Forum, list[Document]] = {}
            for document, _ in window:
                outcome = outcomes[id(document)]
                if outcome.status is Status.READ and isinstance(document, Document):
                    by_site.setdefault(self._forum(outcome.site), []).append(document)
            for forum, documents in by_site.items():
                forum.take(documents)
            self._read([*by_site])
            for forum, documents in by_site.items():
                outcomes |= zip(map(id, documents), forum.conclude(documents), strict=True)
            for document, earlier in window:
                yield document, _merged(earlier, outcomes[id(document)])

    def _forum(self, site: str) -> "_Forum":
        if site not in self._forums:
            self._forums[site] = _Forum(
                site, self._reader.value, self._repository, self._alias_store
            )
        return self._forums[site]

    def _read(self, forums: Sequence["_Forum"]) -> None:
        """The result is that of reading each site's batches in turn, with any number of workers.

        So batches that were sent ahead are read again if an earlier one learned a wrapper.
        """
        while forums := [forum for forum in forums if forum.waiting]:
            for forum, tasks in [(forum, self._send(forum)) for forum in forums]:
                for task in tasks:
                    forum.accept(task.result())
                    if not forum.is_settled:
                        break

    def _send(self, forum: "_Forum") -> list[Task[ForumBatch]]:
        ahead = None if forum.is_settled and self._workers.is_parallel else 1
        return [
            self._workers.submit(read_batch, self._reader, forum.known, documents)
            for documents in islice(forum.waiting, ahead)
        ]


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
        self,
        site: str,
        reader: PostReader,
        repository: Repository | None,
        alias_store: AliasStore | None,
    ) -> None:
        self._reader, self._repository = reader, repository
        self._threads = Threads()
        self._pseudonyms = Pseudonyms(alias_store, site) if alias_store else None
        self.known = ForumWrappers.load(site, repository, reader)
        self.is_settled = False
        """Its last batch needed no new wrapper."""
        self.waiting = deque[list[Document]]()
        self._read: dict[Document, tuple[Outcome, ThreadPage | None]] = {}

    def take(self, documents: Sequence[Document]) -> None:
        # A first page shows the opening post, and a long one teaches most.
        ordered = sorted(documents, key=lambda d: (not is_first_page(d.url or ""), -len(d.markup)))
        self.waiting += (ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH))

    def accept(self, batch: ForumBatch) -> None:
        """The result of the first batch that was waiting."""
        for at, document in enumerate(self.waiting.popleft()):
            self._read[document] = batch.outcomes[at], batch.pages.get(at)
        self.is_settled = not batch.learned
        for wrapper, reason in batch.learned:
            self.known = self.known.with_(wrapper)
            if self._repository:
                self._repository.save(wrapper, reason)

    def conclude(self, documents: Sequence[Document]) -> list[Outcome]:
        """Their outcomes, with each post in its place in its thread."""
        read, self._read = self._read, {}
        found = [(outcome, page) for outcome, page in map(read.__getitem__, documents) if page]
        self._threads.place([page for _, page in found])
        for outcome, page in found:
            if page.posts[0].values["position"] is None:
                outcome.doubted = frozenset({"position"})
            outcome.records = self._reader.records(page.posts)
        if self._pseudonyms:
            self._pseudonyms.note(post for outcome, _ in found for post in outcome.records)
            for outcome, _ in found:
                outcome.records = [self._pseudonyms.conceal(post) for post in outcome.records]
        return [read[document][0] for document in documents]
