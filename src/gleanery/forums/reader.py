"""The one way in: a page's posts by the first wrapper that passes its checks, or by a new one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gleanery.documents import Document
from gleanery.documents.emoji import spell_out_emoji
from gleanery.forums.engines import Engine, Stock, bound_to, identify, stock_wrappers
from gleanery.forums.pages import PageKind, kind_of
from gleanery.forums.posts import Post, PostVerifier, finished
from gleanery.ontology import Class, Ontology
from gleanery.ontology.builtins import load_builtin
from gleanery.records import Record
from gleanery.values import PropertyReader
from gleanery.wrappers.model import RecordRule, Wrapper
from gleanery.wrappers.rules import Draft

if TYPE_CHECKING:
    from gleanery.forums.induction import Judge


@dataclass
class Attempt:
    """What the wrappers at hand make of a page."""

    document: Document
    engine: Engine | None
    wrapper: Wrapper | None = None
    """The first that passed its checks; else the first that found anything."""
    posts: list[Draft] = field(default_factory=list)
    objection: str | None = None
    is_partial: bool = False

    @property
    def is_sound(self) -> bool:
        return bool(self.posts) and self.objection is None


class PostReader:
    """Reads one class. Those of `forum.Post`'s properties that it lacks are read and dropped."""

    def __init__(
        self,
        ontology: Ontology,
        cls: Class,
        stock: Stock | None = None,
        judge: "Judge | None" = None,
    ) -> None:
        builtin = load_builtin("forum")
        usual = builtin.classes["Post"].properties
        self._wanted = cls
        self.extras = [prop for prop in cls.properties.values() if prop.name not in usual]
        self.cls = replace(cls, properties={**usual, **cls.properties})
        self.ontology = replace(
            ontology, classes={**builtin.classes, **ontology.classes, cls.name: self.cls}
        )
        self.fingerprint = ontology.fingerprint
        self._dates = PropertyReader(self.ontology, self.cls, self.cls.properties["date"])
        self._stock = stock_wrappers() if stock is None else stock
        self._judge = judge
        self._compiled: dict[str, PostVerifier] = {}

    def can_use(self, wrapper: Wrapper) -> bool:
        """Whether the wrapper reads this class, and was written or learned for this ontology."""
        is_current = wrapper.pinned or wrapper.fingerprint in (None, self.fingerprint)
        return is_current and {rule.name for rule in wrapper.records} == {self.cls.name}

    def verifier(self, wrapper: Wrapper) -> PostVerifier:
        return PostVerifier(bound_to(wrapper, self.cls), self.ontology, self.cls)

    def attempt(self, document: Document, own: Sequence[PostVerifier]) -> Attempt:
        """What the first wrapper that fits makes of a page.

        The site's `own` wrappers go first, then the engine's, then other engines'.
        """
        spell_out_emoji(document)
        attempt = Attempt(document, identify(document))
        # A learned selector can be as loose as `tr:has(span)`, which a board's rows match too.
        is_board = kind_of(document.url or "") is PageKind.BOARD
        self.retry(attempt, (v for v in own if not (is_board and v.wrapper.fingerprint)))
        if not attempt.is_sound and not (attempt.wrapper and attempt.wrapper.pinned):
            self.retry(attempt, self._stock_for(attempt))
        return attempt

    def retry(self, attempt: Attempt, verifiers: Iterable[PostVerifier]) -> None:
        for verifier in verifiers:
            if (checked := verifier.check(attempt.document)) is None:
                continue
            is_fuller = not attempt.is_sound or len(checked.posts) > len(attempt.posts)
            if (checked.objection is None and is_fuller) or not attempt.posts:
                attempt.wrapper, attempt.posts = verifier.wrapper, checked.posts
                attempt.objection, attempt.is_partial = checked.objection, checked.is_partial
            if (attempt.is_sound and not attempt.is_partial) or (
                verifier.wrapper.pinned and attempt.posts
            ):
                return

    def _stock_for(self, attempt: Attempt) -> Iterator[PostVerifier]:
        engine = attempt.engine.key if attempt.engine else None
        for key in sorted(self._stock, key=lambda key: key != engine):
            for wrapper in self._stock[key]:
                if all(attempt.document.tree.css_first(mark) for mark in wrapper.marks):
                    if wrapper.id not in self._compiled:
                        self._compiled[wrapper.id] = self.verifier(wrapper)
                    yield self._compiled[wrapper.id]

    def is_stock(self, wrapper: Wrapper) -> bool:
        return wrapper.id in self._compiled and self._compiled[wrapper.id].wrapper is wrapper

    def has_stock(self, engine: Engine) -> bool:
        return engine.key in self._stock

    def learn(self, attempt: Attempt) -> Iterator[Wrapper]:
        """Wrappers to try, likeliest first; for a stock one, itself with the class's own fields."""
        from gleanery.forums.induction import Inducer

        document = attempt.document
        kind = kind_of(document.url or "")
        if kind in (PageKind.BOARD, PageKind.PROFILE) and not attempt.posts:
            return
        inducer = Inducer(document, self.ontology, self.cls, self.extras, self._judge)
        ways: Iterable[list[RecordRule]]
        if attempt.is_sound and attempt.wrapper and self.is_stock(attempt.wrapper):
            ways = [[inducer.completed(rule) for rule in attempt.wrapper.records]]
        else:
            ways = inducer.rules(is_thread=kind in (PageKind.THREAD, PageKind.POST))
        for rules in ways:
            yield Wrapper("", tuple(rules), fingerprint=self.fingerprint, sampled=1)

    def may_gain(self, attempt: Attempt) -> bool:
        """Whether learning could add to what a wrapper that passed its checks has read."""
        if attempt.wrapper is None or self.is_stock(attempt.wrapper):
            return bool(self.extras)
        # The opening post is still found where the replies are in markup that was not seen yet.
        is_short = len(attempt.posts) == 1 or attempt.is_partial
        return attempt.wrapper.fingerprint is not None and is_short

    def posts(self, attempt: Attempt) -> list[Post]:
        posts, engine = finished(attempt.posts, self._dates), self._engine(attempt)
        for post in posts:
            post.values["engine"] = post.values["engine"] or (engine and str(engine))
        return posts

    def _engine(self, attempt: Attempt) -> Engine | None:
        """The page's engine, by its signature or by a stock wrapper that passed its checks."""
        if attempt.engine or attempt.wrapper is None or not self.is_stock(attempt.wrapper):
            return attempt.engine
        owners = (
            key for key, found in self._stock.items() if attempt.wrapper.id in (w.id for w in found)
        )
        return Engine(next(owners))

    def records(self, posts: Iterable[Post]) -> list[Record]:
        return [self._record(post) for post in posts if self._wanted.has_required(post.values)]

    def _record(self, post: Post) -> Record:
        wanted = self._wanted.properties
        values = {name: post.values[name] for name in wanted}
        warnings = {name: text for name, text in post.warnings.items() if name in wanted}
        evidence = {name: found for name, found in post.evidence.items() if name in wanted}
        return Record.assemble(self.cls.name, post.source, post.url, values, evidence, warnings)
