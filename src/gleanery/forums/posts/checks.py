"""Whether a wrapper reads a page's posts: every field once in each, and each like its kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.forums.pages import hidden_among
from gleanery.forums.posts.dates import element_of
from gleanery.ontology import Class, Ontology
from gleanery.values import Context, PropertyReader
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.page import lineage
from gleanery.wrappers.rules import Draft, Replay
from gleanery.wrappers.verify import Fault, Verifier

_NEARLY_ALL = 0.7  # a deleted account has no name, and an advert can be dressed as a post
_LONGEST_NAME = 60
_FRAME = ("link", "position", "author_rank", "author_posts")


@dataclass
class CheckedPosts:
    posts: list[Draft]
    objection: str | None = None
    is_partial: bool = False
    """The page seems to have more."""


class PostVerifier:
    def __init__(self, wrapper: Wrapper, ontology: Ontology, cls: Class) -> None:
        self.wrapper = wrapper
        self._verifier = Verifier(wrapper, ontology)
        self._dates = PropertyReader(ontology, cls, cls.properties["date"])

    def check(self, document: Document) -> CheckedPosts | None:
        """The posts that a reader sees, or None if the page is not of the wrapper's template."""
        replay = self._verifier.replayer.replay(document, whole=True)
        if replay is None or not replay.drafts:
            return None
        found = _without_undated(_without_unnumbered(list(filter(_is_post, replay.drafts))))
        posts = _visible(found, document)
        if not posts:
            return CheckedPosts([], "it finds no post with a text and a writer")
        faults = self._verifier.faults(replay)
        swapped = [name for (_, name), fault in faults.items() if fault is Fault.SWAPPED]
        objection = _miscounted(posts) or self._misread(posts)
        objection = objection or (f"{' and '.join(swapped)} are swapped" if swapped else None)
        is_learned = self.wrapper.fingerprint is not None and not self.wrapper.pinned
        return CheckedPosts(posts, objection, is_learned and _omits_posts(replay))

    def _misread(self, posts: Sequence[Draft]) -> str | None:
        names = [name for post in posts if (name := post.values["author"])]
        if sum(map(self._is_name, names)) < _NEARLY_ALL * len(names):
            return "its authors do not look like names"
        is_empty = [post.values["body"] is None for post in posts]
        bodies = {post.values["body"] for post in posts}
        if len(posts) > 2 and self.wrapper.fingerprint and sum(is_empty) > _NEARLY_ALL * len(posts):
            return f"it finds no text in {sum(is_empty)} of {len(posts)} posts"
        if len(posts) > 2 and len(bodies) == 1 and len(set(names)) > 1 and None not in bodies:
            return "every post has the same text"
        return None

    def _is_name(self, text: str) -> bool:
        if len(text) > _LONGEST_NAME:
            return False
        dates = self._dates.read(text, Context()) if not text.isalnum() else []
        return not (dates and dates[0].score >= 0.9)


def _is_post(draft: Draft) -> bool:
    """Whether the draft has a place for a text, and a writer or a date.

    A post may be only a picture; an advert has a text, but neither writer nor date.
    """
    return "body" in draft.sightings and not draft.sightings.keys().isdisjoint(("author", "date"))


def _without_undated(posts: list[Draft]) -> list[Draft]:
    """The posts without adverts that have neither a date nor the rest of a post's frame."""
    dated = [post for post in posts if "date" in post.sightings]
    usual = [name for name in _FRAME if 2 * sum(name in p.sightings for p in dated) > len(dated)]
    if 2 * len(dated) < len(posts) or not usual:
        return posts
    return [
        p for p in posts if p is posts[0] or not p.sightings.keys().isdisjoint(["date", *usual])
    ]


def _without_unnumbered(posts: list[Draft]) -> list[Draft]:
    """The posts without adverts that lack a number where the others have one, and lack more."""
    numbered = [post for post in posts if post.values["position"]]
    if 2 * len(numbered) < len(posts):
        return posts
    usual = [name for name in ("author", "link") if all(post.values[name] for post in numbered)]
    return [
        post
        for post in posts
        if post.values["position"]
        or (post.rule is not numbered[0].rule and post.values["body"])
        or all(post.values[name] for name in ("body", *usual))
    ]


def _miscounted(posts: Sequence[Draft]) -> str | None:
    for name in ("author", "date"):
        expected = [post for post in posts if any(f.name == name for f in post.rule.fields)]
        found = sum(post.values[name] is not None for post in expected)
        if found < _NEARLY_ALL * len(expected):
            return f"it finds the {name} in {found} of {len(expected)} posts"
    return None


def _visible(posts: list[Draft], document: Document) -> list[Draft]:
    """The posts that are not hidden, or all of them if all are.

    A script is then about to show them.
    """
    boxes = [_boxes(post) for post in posts]
    hidden = hidden_among({box for around in boxes for box in around}, document)
    pairs = zip(posts, boxes, strict=True)
    return [post for post, around in pairs if hidden.isdisjoint(around)] or posts


def _boxes(post: Draft) -> set[LexborNode]:
    """The elements around both the text and the author.

    The text alone is hidden in a post that is folded away.
    """
    return {post.roots[0], *(_around("body", post) & _around("author", post))}


def _around(name: str, post: Draft) -> set[LexborNode]:
    return set(takewhile(lambda box: box not in post.roots, lineage(element_of(post, name))))


def _omits_posts(replay: Replay) -> bool:
    """Whether the wrapper found a post's frame with no text in it, or missed some posts' texts."""
    textless = (draft for draft in replay.drafts if "body" not in draft.sightings)
    return any(map(_is_framed, textless)) or _has_further_texts(replay)


def _is_framed(draft: Draft) -> bool:
    has = {field.name for field in draft.rule.fields}
    return all(draft.values[name] for name in has & {"author", "date", "link", "position"})


def _has_further_texts(replay: Replay) -> bool:
    """Whether other boxes are named as the posts' texts are, and lie under the same tags."""
    last = next((draft for draft in reversed(replay.drafts) if "body" in draft.sightings), None)
    body = element_of(last, "body") if last else None
    if last is None or body is None or not (select := last.sightings["body"].find.select):
        return False
    roots = {root for draft in replay.drafts for root in draft.roots}
    path = [box.tag for box in lineage(body)]
    return any(
        roots.isdisjoint(around)
        and [box.tag for box in around] == path
        and around[0].text().strip()
        for around in (list(lineage(box)) for box in replay.page.root.css(select))
    )
