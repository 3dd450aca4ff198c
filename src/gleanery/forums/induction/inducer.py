"""Learning a forum's wrapper from one page: which of its parts are posts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.documents import Document
from gleanery.forums.candidates import PostSignals
from gleanery.forums.features import is_vouched_for
from gleanery.forums.induction.fields import FieldLearner, PostFields
from gleanery.forums.induction.first_post import FirstPostFinder
from gleanery.forums.induction.model import Judge
from gleanery.forums.induction.rank import PostProminence
from gleanery.forums.induction.replies import wider_region
from gleanery.forums.induction.topic_lists import announces_a_topic, is_a_strip, lists_topics
from gleanery.forums.knowledge import says
from gleanery.forums.pages import PageKind, is_an_article, kind_of
from gleanery.learning.page import CONTROL, HEADING, LINK, Element, Layout, Scope, align
from gleanery.learning.readings import Region, find_regions, region_at
from gleanery.learning.selectors import ScopeMatcher, entry_selectors
from gleanery.ontology import Class, Ontology, Property
from gleanery.values import PropertyReader
from gleanery.values.dates import WHOLE_DAY
from gleanery.wrappers.model import RecordRule

_REGIONS = 3
_LEAST_SHARE = 0.05
_A_TOPIC = 15  # characters; less than this beside a name and a date is a page's header
_A_REPLY = 2


class Inducer:
    """Learns a wrapper's rules from one page.

    Studies one page. `extras` are the class's properties that `forum.Post` does not have.
    """

    def __init__(
        self,
        document: Document,
        ontology: Ontology,
        cls: Class,
        extras: Sequence[Property],
        judge: Judge | None = None,
    ) -> None:
        layout = Layout(document)
        align([layout])
        self._page = Scope.page(layout)
        self._signs = PostSignals(layout, PropertyReader(ontology, cls, cls.properties["date"]))
        self._proposer = FieldLearner(self._signs, ontology, cls, extras, judge)
        self._openings = FirstPostFinder(self._page, self._signs)

    def rules(self, *, is_thread: bool) -> Iterator[list[RecordRule]]:
        """The ways to read the page, likeliest first. `is_thread` if its address says so."""
        topics: Element | None = None  # a list of them, which posts can only stand above
        rank = PostProminence(self._signs)
        for region in find_regions([self._page], rank, _REGIONS, least_share=_LEAST_SHARE):
            entries = self._proposer.sample(region)
            if lists_topics(entries, self._signs, is_thread=is_thread):
                if not (is_thread or topics or is_a_strip(entries)):
                    topics = entries[0].roots[0]
            elif topics is None or entries[-1].end <= topics.start:
                if replies := self._listed(region):
                    yield self._with_opening(self._widened(replies))
        if post := self._alone(self._openings.before(topics, _A_TOPIC)):
            if is_thread or self._belongs_to_a_forum(post, is_board=topics is not None):
                yield self._with_neighbour(self._widened(post), topics)

    def completed(self, rule: RecordRule) -> RecordRule:
        """A stock wrapper's rule, with the fields that only the user's class has."""
        posts = self._proposer.sample(region_at([self._page], rule.select or "body", rule.span))
        return replace(rule, fields=(*rule.fields, *self._proposer.extra_fields(posts)))

    def _listed(self, region: Region) -> PostFields | None:
        """The fields of a repeat's posts.

        The writer may stand beside the repeat, so a larger box is tried first.
        """
        roots = [entry.roots[0] for entry in region.entries[self._page]]
        holding = Counter(box for root in roots for box in root.lineage())
        boxes = [[box for box in root.lineage() if holding[box] == 1][-1:] for root in roots]
        if len(roots) > 1 and all(boxes):
            gains = [box.start < root.start for (box,), root in zip(boxes, roots, strict=True)]
            if 2 * sum(gains) > len(gains):
                for selector in entry_selectors(
                    [box for (box,) in boxes], ScopeMatcher(self._page)
                )[:1]:
                    larger = region_at([self._page], selector.css)
                    is_exact = len(larger.entries[self._page]) == len(roots)
                    if is_exact and (found := self._proposer.propose(larger)):
                        return found
        return self._proposer.propose(region)

    def _widened(self, replies: PostFields) -> PostFields:
        return self._proposer.propose(wider_region(replies, self._page)) or replies

    def _with_opening(self, replies: PostFields) -> list[RecordRule]:
        self._note_writers(replies)
        first = replies.region.entries[self._page][0].roots[0]
        topic = self._alone(self._openings.before(first, _A_TOPIC))
        return [topic.rule, replies.rule] if topic and _precedes(topic, replies) else [replies.rule]

    def _with_neighbour(self, post: PostFields, topics: Element | None) -> list[RecordRule]:
        """The rules for a lone post, and for the post before or after it if there is one.

        The longest text of a short thread is its topic or, just as well, its only reply.
        """
        if len(rules := self._with_opening(post)) > 1 or len(post.posts) > 1:
            return rules
        reply = self._alone(self._openings.after(post.posts[0], topics, _A_REPLY))
        return [post.rule, self._widened(reply).rule] if reply and _precedes(post, reply) else rules

    def _note_writers(self, proposal: PostFields) -> None:
        hits = proposal.choices["author"].hits.values()
        self._signs.note_writers([hit.cell.element for hit in hits if hit.cell.element])

    def _alone(self, region: Region | None) -> PostFields | None:
        post = self._proposer.propose(region)
        if post is None or not post.has("date"):
            return None
        # With no other post to compare, any bold word would do as a name.
        return post if is_vouched_for(post.choices["author"].chosen[0]) else None

    def _belongs_to_a_forum(self, post: PostFields, *, is_board: bool) -> bool:
        """Whether the page shows that a lone post is a forum's.

        An article has a writer and a date too, and so may the notice above a board.
        """
        if announces_a_topic(post.posts[0], self._signs):
            return False
        if post.has("author_posts") or post.has("position"):
            return True
        if is_an_article(self._page.layout.document):
            return False
        if any(link[-1].isdigit() and "#" in link for link in post.values("link")):
            return True
        above = self._page.elements[: post.posts[0].roots[0].number]
        in_a_board = any(kind_of(f"/{e.attributes.get('href')}") is PageKind.BOARD for e in above)
        if not is_board and (in_a_board or says("forum", self._page.layout.document.url or "")):
            return True
        return any(
            (text.parent.flags & (LINK | CONTROL) and says("replying", text.text))
            or (text.parent.flags & HEADING and says("counting_replies", text.text))
            for text in self._page.layout.texts
        )


def _precedes(topic: PostFields, replies: PostFields) -> bool:
    """Whether what was found above the replies is an earlier post.

    A thread's header names the first post's writer and date too, and a menu today's date.
    """
    if all(topic.values(name)[:1] == replies.values(name)[:1] for name in ("author", "date")):
        return False
    # An age counts from the time of the file, which may be anything.
    readings = [hit.reads[0].reading for hit in replies.choices["date"].hits.values()]
    days = [reading.value[:WHOLE_DAY] for reading in readings if not reading.precision]
    return not days or topic.values("date")[0][:WHOLE_DAY] <= max(days)
