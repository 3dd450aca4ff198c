"""The page that a forum made of scripts offers to those who run none."""

import re
from copy import copy

from gleanery.documents import Document
from gleanery.wrappers.page import text_of

_NOSCRIPT = re.compile(rb"(?i)(</?)noscript(?=[\s>])")
_A_NOTICE = 200  # characters; `Please turn on JavaScript` is shorter


def fallback_of(document: Document) -> Document | None:
    """The page with its `noscript` parts in plain sight, if they hold most of its text."""
    body = document.tree.body
    if body is None:
        return None
    kept_back = sum(len(text_of(part)) for part in body.css("noscript > *"))
    if kept_back < _A_NOTICE or kept_back < len(text_of(body)):
        return None
    shown = copy(document)
    shown.markup = _NOSCRIPT.sub(rb"\1div", document.markup)
    return shown
