"""Telling the comments under an article from a thread: none of them is the topic."""

import re
from collections.abc import Sequence

from gleanery.documents import Document
from gleanery.forums.pages.urls import PageKind, kind_of
from gleanery.wrappers.page import text_of
from gleanery.wrappers.rules import Draft

_ARTICLE = re.compile(rb'(?:"@type"\s*:\s*\[?\s*"|schema\.org/)(?:\w*Article|BlogPosting)\b')
_PARAGRAPHS = "p:not(:is(nav, header, footer, aside) p)"
_PUBLISHED = 'meta[property="article:published_time"]'
_SHORTEST = 400  # characters; a notice above a thread is shorter


def is_an_article(document: Document) -> bool:
    """Whether the page declares itself an article.

    `og:type` does not count, since forums give it as `article` too.
    """
    if kind_of(document.url or "") in (PageKind.THREAD, PageKind.POST):
        return False
    return bool(_ARTICLE.search(document.markup) or document.tree.css_first(_PUBLISHED))


def under_an_article(posts: Sequence[Draft]) -> bool:
    """Whether the page is an article with a long text above the posts, which is not one of them."""
    document = posts[0].page.document
    if len({id(post.rule) for post in posts}) > 1 or not is_an_article(document):
        return False
    first, paragraphs = posts[0].roots[0], set(document.tree.css(_PARAGRAPHS))
    length = 0
    for element in document.tree.css("*"):
        if element.mem_id == first.mem_id:
            break
        length += len(text_of(element)) if element in paragraphs else 0
    return length >= _SHORTEST
