"""Text as search sees it: the terms of the index, the keywords of a query, and snippets."""

from gleanery.store.search.text.keywords import Keyword, exactly, keywords_in
from gleanery.store.search.text.snippets import marked, snippet_of
from gleanery.store.search.text.terms import (
    BREAK,
    LONGEST,
    in_title,
    terms_of,
    texts_of,
    whole_title,
)

__all__ = [
    "BREAK",
    "LONGEST",
    "Keyword",
    "exactly",
    "in_title",
    "keywords_in",
    "marked",
    "snippet_of",
    "terms_of",
    "texts_of",
    "whole_title",
]
