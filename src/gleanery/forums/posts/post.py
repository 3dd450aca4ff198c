"""From what a wrapper read to a page's posts, each once and complete but for its thread."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from gleanery.documents.tracking import without_tracking
from gleanery.forums.pages import absolute
from gleanery.forums.posts.dates import element_of, settle_dates
from gleanery.forums.posts.notes import trim
from gleanery.forums.quotes import Quote, quotes_in
from gleanery.records import Evidence, Value
from gleanery.values import PropertyReader
from gleanery.wrappers.rules import Draft

_ANCHOR = re.compile(r"[\w-]*\d")
_ANCHORS = "[id], a[name]"


@dataclass(slots=True)
class Post:
    """A draft that is free of its page's tree, and so can leave a worker."""

    values: dict[str, Value]
    evidence: dict[str, list[Evidence]]
    warnings: dict[str, str]
    url: str | None
    source: str
    is_apart: bool
    """It is in markup of its own, unlike the page's last post."""


def finished(drafts: Sequence[Draft], dates: PropertyReader) -> list[Post]:
    settle_dates(drafts, dates)
    trim(drafts)
    for draft in drafts:
        _add_quotes(draft)
        _tidy_link(draft)
    document, usual = drafts[0].page.document, drafts[-1].rule
    return [
        Post(d.values, d.evidence, d.warnings, document.url, document.source, d.rule is not usual)
        for d in _distinct(drafts)
    ]


def _add_quotes(post: Draft) -> None:
    if post.values["quotes"] or not post.values["body"]:
        return
    body, found = element_of(post, "body"), post.evidence["body"][0]
    quotes = quotes_in(body) if body is not None else []
    if quotes := [quote for quote in quotes if _is_part_of(post.values["body"], quote)]:
        post.values["quotes"] = [{"author": q.author, "text": q.text} for q in quotes]
        for quote in (quote for quote in quotes if quote.heading):
            # Only the style sheet puts a `cite` on a line of its own.
            joint = f"(?<={re.escape(quote.heading)}) ?(?={re.escape(quote.text[0])})"
            post.values["body"] = re.sub(joint, "\n", post.values["body"])
        post.evidence["quotes"] = [
            Evidence(quote.text, quote.text, found.path, found.confidence) for quote in quotes
        ]


def _is_part_of(body: str, quote: Quote) -> bool:
    """Whether the quote is in the post's text, and not in a signature that was left out."""
    return quote.text.partition("\n")[0] in body


def _tidy_link(post: Draft) -> None:
    """Take the session out of a post's link, or make a link from its anchor if it has none."""
    link, document = post.values["link"], post.page.document
    if not link and document.url and (anchor := _anchor_of(post)):
        link = absolute(document, f"{document.url.partition('#')[0]}#{anchor}")
        post.evidence["link"] = [Evidence(anchor, anchor, "the post's anchor", 1.0)]
    if link:
        post.values["link"] = without_tracking(link)


def _anchor_of(post: Draft) -> str | None:
    root = post.roots[0]
    is_alone = root.parent is not None and len(list(islice(root.parent.iter(), 2))) == 1
    for element in (*root.css(_ANCHORS)[:2], *([root.parent] if is_alone and root.parent else [])):
        name = element.attrs.get("id") or element.attrs.get("name") or ""
        if _ANCHOR.fullmatch(name):
            return name
    return None


def _distinct(posts: Sequence[Draft]) -> list[Draft]:
    """The posts without second printings of the opening post or of an accepted answer."""
    kept: dict[Draft, None] = {}
    alike: dict[object, Draft] = {}
    for post in posts:
        key = post.values["author"], post.values["body"]
        if (earlier := alike.get(key)) is not None and _is_same(earlier, post):
            if len(post.evidence) < len(earlier.evidence):
                continue
            del kept[earlier]
        alike[key], kept[post] = post, None
    return list(kept)


def _is_same(one: Draft, other: Draft) -> bool:
    """Whether two posts with one writer and one text are the same post.

    People do say `thanks` twice, but not under one link, or with no link at one time.
    """
    for name in ("link", "date"):
        if one.values[name] and other.values[name]:
            return bool(one.values[name] == other.values[name])
    return one.rule is not other.rule
