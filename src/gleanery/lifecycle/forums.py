"""Reading some pages of one forum with its wrappers, and learning more. Any worker can do it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gleanery.documents import Document
from gleanery.forums.pages import fallback_of, paging_of, under_an_article
from gleanery.forums.reader import Attempt, PostReader
from gleanery.forums.threads import ThreadPage
from gleanery.garbage import uncollected
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.lifecycle.completion import profiled
from gleanery.lifecycle.outcome import Notice, Outcome, Status, guarded
from gleanery.lifecycle.repository import Repository, copies_for
from gleanery.lifecycle.routing import in_state, is_fixed
from gleanery.lifecycle.sites import wrapper_id
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import SHELL, is_shell, shown_state

_MAX_WRAPPERS = 12  # for one site; more would mean that none of them describes its template
_FEWER = 0.6  # what failed may have had adverts among its posts
_NO_POSTS = "it shows no posts"


@dataclass(frozen=True)
class ForumWrappers:
    """The wrappers that a forum's pages are read with, in the order in which they are tried."""

    site: str
    wrappers: tuple[Wrapper, ...]
    ids: frozenset[str]
    """The site's wrapper ids that are taken, including those of wrappers for other classes."""

    @classmethod
    def load(cls, site: str, repository: Repository | None, reader: PostReader) -> "ForumWrappers":
        """The site's stored wrappers for this class of posts.

        After an edit of the ontology, a taught wrapper is adapted and saved. Any other is left out,
        to be learned afresh.
        """
        kept = repository.load(site) if repository else []
        newest = {w.id: w for w in sorted(kept, key=lambda w: w.revision)}
        for old in list(newest.values()):
            is_ours = {rule.name for rule in old.records} == {reader.cls.name}
            if repository and old.taught and is_ours and not reader.can_use(old):
                newest[old.id] = _renewed(old, reader, repository)
        own = filter(reader.can_use, newest.values())
        ranked = sorted(own, key=lambda w: (not is_fixed(w), not w.taught))
        return cls(site, tuple(ranked), frozenset(newest))

    def with_(self, wrapper: Wrapper) -> "ForumWrappers":
        return ForumWrappers(self.site, (*self.wrappers, wrapper), self.ids | {wrapper.id})


@dataclass
class ForumBatch:
    outcomes: list[Outcome] = field(default_factory=list)
    """An outcome for each document, as yet without records."""
    pages: dict[int, ThreadPage] = field(default_factory=dict)
    """The pages that have posts, by their index in `outcomes`."""
    learned: list[tuple[Wrapper, str]] = field(default_factory=list)
    """The new wrappers, each with the reason why it was learned."""


def _renewed(old: Wrapper, reader: PostReader, repository: Repository) -> Wrapper:
    from gleanery.lifecycle.corrections import ForumReader, renewed

    new = renewed(old, ForumReader(reader), copies_for([old], repository), ())
    new = replace(new or old, revision=old.revision + 1)
    repository.save(new, "learned again with its examples, as the ontology has changed")
    return new


def read_batch(
    reader: Broadcast[PostReader], known: ForumWrappers, documents: Sequence[Document]
) -> ForumBatch:
    reading = _Reading(reader.value, known)
    for document in documents:
        reading.batch.outcomes.append(guarded(document, reading.read))
    return reading.batch


class _Reading:
    def __init__(self, reader: PostReader, known: ForumWrappers) -> None:
        self._reader, self._known = reader, known
        self._own = list(map(reader.verifier, known.wrappers))
        self.batch = ForumBatch()

    def read(self, document: Document) -> Outcome:
        outcome = Outcome(document.source, document.site, document.url, is_list=True)
        reader = self._reader
        attempt = reader.attempt(document, self._own)
        if not attempt.posts and (fallback := fallback_of(document)):
            attempt = reader.attempt(document := fallback, self._own)
        if not attempt.posts and (state := SHELL if is_shell(document) else shown_state(document)):
            return in_state(document, state)
        is_pinned = attempt.wrapper and attempt.wrapper.pinned and attempt.posts
        if not is_pinned and (not attempt.is_sound or reader.may_gain(attempt)):
            with uncollected():
                attempt = self._learn(attempt, outcome)
        if not attempt.posts or attempt.wrapper is None:
            return replace(outcome, status=Status.REJECTED, reason=_NO_POSTS)
        if attempt.objection:
            outcome.reason = f"{attempt.wrapper.id} failed its check: {attempt.objection}"
            outcome.notices.append(Notice("repair failed", attempt.wrapper.id, outcome.reason))
        outcome.wrapper, paging = attempt.wrapper.id, paging_of(document)
        if paging.is_first and not attempt.engine and under_an_article(attempt.posts):
            paging = replace(paging, offset=1)
        page = ThreadPage(document.source, paging, reader.posts(attempt))
        self.batch.pages[len(self.batch.outcomes)] = page
        return outcome

    def _learn(self, earlier: Attempt, outcome: Outcome) -> Attempt:
        """The attempt of the first new wrapper that does better, or else the earlier one."""
        reader, known = self._reader, self._known
        least = 0.0
        for wrapper in reader.learn(earlier):
            wrapper = replace(wrapper, id=wrapper_id(known.site, known.ids), site=known.site)
            attempt = Attempt(earlier.document, earlier.engine)
            reader.retry(attempt, [reader.verifier(wrapper)])
            # Where the likeliest posts fail a check, the boxes around them must not pass instead.
            least = max(least, len(attempt.posts) * _FEWER)
            if attempt.is_sound and len(attempt.posts) >= least:
                is_own = earlier.wrapper and not reader.is_stock(earlier.wrapper)
                if earlier.is_sound and is_own and len(attempt.posts) <= len(earlier.posts):
                    break
                outcome.notices += self._keep(wrapper, attempt, self._why_learned(earlier))
                return attempt
        return earlier

    def _keep(self, wrapper: Wrapper, attempt: Attempt, reason: str) -> list[Notice]:
        # What finds a lone post might find only the first of many, and pass its checks.
        most = max(Counter(id(post.rule) for post in attempt.posts).values())
        if most < 2 or len(self._own) >= _MAX_WRAPPERS:
            return []
        if len(wrapper.records) == 1:
            wrapper = profiled(wrapper, [attempt.document], self._reader.ontology)
        self._own.append(self._reader.verifier(wrapper))
        self._known = self._known.with_(wrapper)
        self.batch.learned.append((wrapper, reason))
        return [Notice("learned", wrapper.id, reason)]

    def _why_learned(self, attempt: Attempt) -> str:
        wrapper, engine = attempt.wrapper, attempt.engine
        if wrapper and attempt.objection:
            kind = "stock wrapper" if self._reader.is_stock(wrapper) else "wrapper"
            return f"the {kind} {wrapper.id} failed its check: {attempt.objection}"
        if not wrapper and engine and self._reader.has_stock(engine):
            return f"the stock wrappers for {engine} failed their check on this theme"
        return "learned from 1 page"
