"""Learning a forum's wrapper from one page, with the list learner and the post rubric."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gleanery.documents import Document
from gleanery.forums.bodies import BODY, BodyStudy, read_in_full
from gleanery.forums.knowledge import says
from gleanery.forums.openings import opening
from gleanery.forums.post_clues import HEAD_FIELDS, POST, HeadStudy, add_guests
from gleanery.forums.ranking import PostProminence
from gleanery.forums.signs import Signs
from gleanery.forums.topic_lists import lists_topics
from gleanery.forums.trimmings import trimmings_of
from gleanery.learning.assignment import Choice, assign
from gleanery.learning.entry_clues import ENTRY
from gleanery.learning.entry_selectors import Matcher, entry_selectors
from gleanery.learning.finding import field_for
from gleanery.learning.layout import CONTROL, LINK, Layout, align
from gleanery.learning.markup import lasting_part
from gleanery.learning.regions import Region, find_regions, region_at
from gleanery.learning.scopes import Scope
from gleanery.learning.selectors import names_of
from gleanery.learning.study import Study, Target
from gleanery.ontology import Class, Ontology, Property
from gleanery.values import Conventions, PropertyReader
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.anchors import css_string
from gleanery.wrappers.model import Field, RecordRule

_REGIONS = 3
_POSTS = 8  # that are studied
_LEAST_SHARE = 0.05
_SURE_OF_A_NAME = ("profile link", "named in markup", "labelled")


@dataclass
class _Proposal:
    rule: RecordRule
    region: Region
    choices: dict[str, Choice]

    def first(self, name: str) -> object:
        hit = self.choices[name].hits.get(self.region.sample(1)[0])
        return hit and hit.values


class Inducer:
    """Studies one page. `extras` are the class's properties that `forum.Post` does not have."""

    def __init__(
        self, document: Document, ontology: Ontology, cls: Class, extras: Sequence[Property]
    ) -> None:
        layout = Layout(document)
        align([layout])
        self._cls, self._page = cls, Scope.page(layout)
        self._signs = Signs(layout, PropertyReader(ontology, cls, cls.properties["date"]))
        site = site_conventions(
            (text.text for text in layout.texts), document.language, document.site
        )
        # Each page settles its own order of day and month, with more to go by than a sample.
        site = Conventions(site.language, site.decimal, currency=site.currency)
        self._body = Target(ontology, cls, cls.properties["body"], site)
        self._head = [Target(ontology, cls, cls.properties[name], site) for name in HEAD_FIELDS]
        self._extras = [Target(ontology, cls, prop, site) for prop in extras]

    def rules(self, *, is_thread: bool) -> list[RecordRule]:
        """Empty if the page shows no posts. `is_thread` if its address says that it has some."""
        rank = PostProminence(self._signs)
        for region in find_regions([self._page], rank, _REGIONS, least_share=_LEAST_SHARE):
            if lists_topics(self._sample(region), self._signs, is_thread=is_thread):
                if not is_thread:  # beside a short thread, it is a strip of similar ones
                    return []
            elif replies := self._propose(region) or self._propose(self._enlarged(region)):
                replies = self._widened(replies)
                return [*self._opening(replies), replies.rule]
        return self._opening(None) if is_thread or self._invites_replies() else []

    def completed(self, rule: RecordRule) -> RecordRule:
        """A stock wrapper's rule, with the fields that only the user's class has."""
        region = region_at([self._page], rule.select or "body", rule.span)
        return replace(rule, fields=(*rule.fields, *self._extra_fields(self._sample(region))))

    def _sample(self, region: Region) -> list[Scope]:
        """Without adverts: the first few, which one person may have written, and some others."""
        entries = region.entries[self._page]
        dated = [e for e in entries if self._signs.has_date(e.roots[0], e.roots[-1])]
        posts = dated if 2 * len(dated) > len(entries) else entries
        rest, half = posts[_POSTS // 2 :], _POSTS // 2
        return posts[:half] + rest[:: -max(1, len(rest) // half)][:half][::-1]

    def _enlarged(self, region: Region) -> Region | None:
        """The largest box around each entry alone: the writer may stand beside what was found."""
        roots = [entry.roots[0] for entry in region.entries[self._page]]
        holding = Counter(box for root in roots for box in root.lineage())
        boxes = [[box for box in root.lineage() if holding[box] == 1][-1] for root in roots]
        if len(roots) < 2 or all(
            box.size == root.size for box, root in zip(boxes, roots, strict=True)
        ):
            return None
        selectors = entry_selectors(boxes, Matcher(self._page))
        return region_at([self._page], selectors[0].css) if selectors else None

    def _propose(self, region: Region | None) -> _Proposal | None:
        if region is None or not region.entries[self._page]:
            return None
        posts = self._sample(region)
        # A class that only some posts have, such as a moderator's colour, is no part of a role.
        align(posts)
        if (body := self._body_of(posts)) is None:
            return None
        text, written = body
        heads = HeadStudy(self._cls, posts, self._head, signs=self._signs, written=written)
        choices = {c.target.prop.name: c for c in assign(heads, POST)}
        add_guests(choices["author"], heads)
        found = [field_for(c, heads, spare=False) for c in choices.values() if c.chosen]
        fields = {field.name: _unsettled(field) for field in (*found, text) if field}
        if not self._is_post(fields, choices):
            return None
        rule = RecordRule(
            self._cls.name,
            (*fields.values(), *self._extra_fields(posts)),
            region.select,
            region.span,
        )
        return _Proposal(rule, region, choices)

    def _body_of(self, posts: list[Scope]) -> tuple[Field, dict[Scope, set[int]]] | None:
        """The field, and the text nodes that it takes in each post."""
        study = BodyStudy(self._cls, posts, [self._body], signs=self._signs)
        (choice,) = assign(study, BODY)
        read_in_full(choice)
        if not choice.chosen or (field := field_for(choice, study, spare=False)) is None:
            return None
        boxes = {post: hit.cell.element for post, hit in choice.hits.items() if hit.cell.element}
        trimmings = trimmings_of([*boxes.values()], study)
        outside = {at for part in trimmings.parts for at in range(part.start, part.end)}
        written = {post: set[int]() for post in posts}
        written |= {post: set(range(box.start, box.end)) - outside for post, box in boxes.items()}
        return replace(field, finds=tuple(map(trimmings.cut_from, field.finds))), written

    def _is_post(self, fields: dict[str, Field], choices: dict[str, Choice]) -> bool:
        """It has a writer, and a date unless the writer's link vouches for it."""
        if "author" not in fields:
            return False
        return "date" in fields or "profile link" in choices["author"].chosen[0].findings

    def _extra_fields(self, posts: Sequence[Scope]) -> list[Field]:
        if not self._extras or not posts:
            return []
        study = Study(self._cls, posts, self._extras)
        found = (
            field_for(choice, study, spare=False)
            for choice in assign(study, ENTRY)
            if choice.chosen
        )
        return [field for field in found if field]

    def _widened(self, replies: _Proposal) -> _Proposal:
        """Replies to replies lie deeper than the list that was found, in the same markup."""
        best, most = None, self._count(replies.rule, replies.region)
        for select in self._plain_selectors(replies.region):
            region = region_at([self._page], select, replies.region.span)
            if (count := self._count(replies.rule, region)) > most:
                best, most = region, count
        return self._propose(best) or replies

    def _plain_selectors(self, region: Region) -> Iterator[str]:
        first, *others = [post.roots[0] for post in self._sample(region)]
        for name in names_of(first)[:3]:
            if all(name in names_of(other) for other in others):
                yield name.css
        generated = (name for name in first.classes[:3] if not lasting_part(name))
        yield from (f"[class~={css_string(name)}]" for name in generated)

    def _count(self, rule: RecordRule, region: Region) -> int:
        """The entries with a text and a writer of their own; none if two share a text."""
        wanted = [f.finds[0].select or "*" for f in rule.fields if f.name in ("body", "author")]
        found = [
            tuple(
                next(filter(None, (root.node.css_first(css) for root in post.roots)), None)
                for css in wanted
            )
            for post in region.entries[self._page]
        ]
        whole = [nodes for nodes in found if None not in nodes]
        return len(whole) if len(set(whole)) == len(whole) else 0

    def _opening(self, replies: _Proposal | None) -> list[RecordRule]:
        region = opening(
            self._page, self._signs, replies.region.sample(1)[0].roots[0] if replies else None
        )
        topic = self._propose(region)
        if topic is None or not topic.choices["date"].chosen:
            return []
        # With no other post to compare, any bold word would do as a name.
        if topic.choices["author"].chosen[0].findings.keys().isdisjoint(_SURE_OF_A_NAME):
            return []
        # A thread's header names the first post's writer and date too.
        if replies and all(topic.first(n) == replies.first(n) for n in ("author", "date")):
            return []
        return [topic.rule]

    def _invites_replies(self) -> bool:
        texts = self._page.layout.texts
        return any(t.parent.flags & (LINK | CONTROL) and says("replying", t.text) for t in texts)


def _unsettled(field: Field) -> Field:
    return replace(field, conventions=replace(field.conventions, date_order=None))
