"""Learning the fields of some posts: first their text, then what stands around it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gleanery.forums.candidates import (
    HEAD_FIELDS,
    USUALLY,
    BodyStudy,
    HeadStudy,
    PostSignals,
    boxes_of,
    leads_to_profile,
    read_in_full,
)
from gleanery.forums.features import (
    holds_the_author,
    holds_the_date,
    name_in_its_link,
    profile_link,
)
from gleanery.forums.induction.exclusions import trimmings_of
from gleanery.forums.induction.guests import add_guests, with_guests
from gleanery.forums.induction.model import Judge, choose
from gleanery.learning.assign import assess
from gleanery.learning.page import Scope, align
from gleanery.learning.readings import Region
from gleanery.learning.selectors import field_for
from gleanery.learning.study import Choice, Study
from gleanery.learning.targets import Target
from gleanery.ontology import Class, Ontology, Property
from gleanery.values import Conventions
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.model import Field, RecordRule

_POSTS = 8  # that are studied


@dataclass
class PostFields:
    rule: RecordRule
    region: Region
    posts: list[Scope]
    """Those that were studied."""
    choices: dict[str, Choice]

    def values(self, name: str) -> list[str]:
        hits = self.choices[name].hits
        return [str(hits[post].values[0]) for post in self.posts if post in hits]

    def has(self, name: str) -> bool:
        return any(field.name == name for field in self.rule.fields)


class FieldLearner:
    """Learns the fields of a region's posts.

    `extras` are the class's properties that `forum.Post` does not have.
    """

    def __init__(
        self,
        signs: PostSignals,
        ontology: Ontology,
        cls: Class,
        extras: Sequence[Property],
        judge: Judge | None,
    ) -> None:
        self._cls, self._signs, self._judge = cls, signs, judge
        document, texts = signs.layout.document, (text.text for text in signs.layout.texts)
        site = site_conventions(texts, document.language, document.site)
        # Each page settles its own order of day and month, with more to go by than a sample.
        site = Conventions(site.language, site.decimal, currency=site.currency)
        self._body = Target(ontology, cls, cls.properties["body"], site)
        self._head = [Target(ontology, cls, cls.properties[name], site) for name in HEAD_FIELDS]
        self._extras = [Target(ontology, cls, prop, site) for prop in extras]

    def sample(self, region: Region) -> list[Scope]:
        """The posts to learn from, without adverts: the first few, and some others.

        One person may have written all of the first few.
        """
        (entries,) = region.entries.values()
        dated = [e for e in entries if self._signs.has_post_date(e.roots[0], e.roots[-1])]
        posts = dated if 3 * len(dated) > len(entries) else entries
        rest, half = posts[_POSTS // 2 :], _POSTS // 2
        chosen = {*posts[:half], *rest[:: -max(1, len(rest) // half)][:half]}
        guests = [post for post in posts if not any(map(leads_to_profile, post.elements))]
        chosen.update(guests[:1])
        return [post for post in posts if post in chosen]

    def propose(self, region: Region | None) -> PostFields | None:
        if region is None or not (posts := self.sample(region)):
            return None
        # A class that only some posts have, such as a moderator's colour, is no part of a role.
        align(posts)
        if (body := self._body_of(posts)) is None:
            return None
        words, text, written = body
        heads = HeadStudy(self._cls, posts, self._head, signs=self._signs, written=written)
        choices = choose(heads, self._judge)
        if not _is_post(choices):
            return None
        add_guests(choices["author"], heads)
        found = [field_for(c, heads, spare=False) for c in choices.values() if c.chosen]
        fields = {field.name: _unsettled(field) for field in (*found, text) if field}
        if "author" not in fields:
            return None
        if "position" in fields and (fields["position"].filled or 0) < USUALLY:
            del fields["position"]  # its selector leads to something else in most posts
        fields["author"] = with_guests(fields["author"], choices["author"])
        every = (*fields.values(), *self.extra_fields(posts))
        rule = RecordRule(self._cls.name, every, region.select, region.span)
        return PostFields(rule, region, posts, choices | {"body": words})

    def _body_of(self, posts: list[Scope]) -> tuple[Choice, Field, dict[Scope, set[int]]] | None:
        """The choice, its field, and the text nodes that it takes in each post."""
        study = BodyStudy(self._cls, posts, [self._body], signs=self._signs)
        choice = choose(study, self._judge)["body"]
        _settle_the_rest(choice, study)
        read_in_full(choice)
        if not choice.chosen or (field := field_for(choice, study, spare=False)) is None:
            return None
        boxes = {post: hit.cell.element for post, hit in choice.hits.items() if hit.cell.element}
        with_words = sum(map(self._signs.has_words, boxes.values()))
        if with_words < max(min(2, len(posts)), len(posts) / 3):
            return None
        trimmings = trimmings_of([*boxes.values()], study)
        outside = {at for part in trimmings.parts for at in range(part.start, part.end)}
        written = {post: set[int]() for post in posts}
        written |= {post: set(range(box.start, box.end)) - outside for post, box in boxes.items()}
        return choice, replace(field, finds=tuple(map(trimmings.cut_from, field.finds))), written

    def extra_fields(self, posts: Sequence[Scope]) -> list[Field]:
        if not self._extras or not posts:
            return []
        study = Study(self._cls, posts, self._extras)
        found = (
            field_for(choice, study, spare=False)
            for choice in assess(study).choices
            if choice.chosen
        )
        return [field for field in found if field]


def _settle_the_rest(choice: Choice, study: BodyStudy) -> None:
    """Correct the choice of text for the posts that lack the usual box in the usual place.

    A box with a name in it too is an advert's. The usual kind in another place is the text, as
    where the opening post has a frame of its own.
    """
    for candidate in choice.chosen[1:]:
        if holds_the_author(candidate) or holds_the_date(candidate):
            choice.hits = {s: hit for s, hit in choice.hits.items() if hit not in candidate.hits}
    roles = (
        {box.role for box in boxes_of(choice.chosen[0]) if "." in box.role} if choice.chosen else ()
    )
    for scope in (scope for scope in study.scopes if scope not in choice.hits):
        like = (c for c in study.cells[scope] if c.element and c.element.role in roles)
        if hit := next(filter(None, map(choice.target.hit, like)), None):
            choice.hits[scope] = hit


def _is_post(choices: dict[str, Choice]) -> bool:
    """Whether the fields make a post: a writer, and a date unless the writer links to a profile."""
    authors = choices["author"].chosen
    is_linked = any(profile_link(author) or name_in_its_link(author) for author in authors[:1])
    return bool(authors and (choices["date"].chosen or is_linked))


def _unsettled(field: Field) -> Field:
    return replace(field, conventions=replace(field.conventions, date_order=None))
