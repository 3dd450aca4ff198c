"""Telling the comments under an article from a thread: none of them is the topic."""

import re

from gleanery.forums.addresses import Kind, kind_of
from gleanery.forums.reader import Attempt
from gleanery.wrappers.text import text_of

_ARTICLE = re.compile(rb'(?:"@type"\s*:\s*\[?\s*"|schema\.org/)(?:\w*Article|BlogPosting)\b')
_PARAGRAPHS = ':is(article, main, [itemprop="articleBody"], [class*="content"]) p'
_SHORTEST = 400  # characters; a notice above a thread is shorter


def under_an_article(attempt: Attempt) -> bool:
    """The page says that it is one, and has a text above the posts that was not read as a post."""
    document = attempt.document
    if attempt.engine or kind_of(document.url or "") in (Kind.THREAD, Kind.POST):
        return False
    if len({id(post.rule) for post in attempt.posts}) > 1 or not _ARTICLE.search(document.markup):
        return False
    first, paragraphs = attempt.posts[0].roots[0], set(document.tree.css(_PARAGRAPHS))
    length = 0
    for element in document.tree.css("*"):
        if element == first:
            break
        length += len(text_of(element)) if element in paragraphs else 0
    return length >= _SHORTEST
