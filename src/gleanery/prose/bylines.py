"""Who wrote an article and when, by the short lines that stand around its headline and its text."""

import re
from collections.abc import Iterator
from functools import cache

from gleanery.documents import Document
from gleanery.language.folding import fold_in_place
from gleanery.language.tables import any_of, row
from gleanery.prose.main_text import MainText
from gleanery.wrappers.text import join, pieces, text_of

LONGEST_LINE = 120
_REACH = 6  # lines from the headline, or from the end of the text
_AFTER_A_NAME = re.compile(r"[,،]?\s*(?:[|·•/(]|\s[-–—]\s|\b(?:on|in|for)\b|\w*\.? ?\d).*")


def datelines(document: Document, text: MainText) -> Iterator[str]:
    """Above the headline only a labelled date counts, since many sites print today's there."""
    above, below, _ = _lines_around(document, text)
    for line in (*below, *above):
        if label := _label("published").search(fold_in_place(line)):
            yield line[label.end() :]
    yield from (line for line in below if not line.endswith("."))


def authors(document: Document, text: MainText) -> Iterator[str]:
    above, below, closing = _lines_around(document, text)
    for line in (*below, *above, *closing):
        if (name := without_label(line)) != line:
            yield _AFTER_A_NAME.sub("", name).replace(" , ", ", ")
    for name in map(text_of, document.tree.css("a[href*='/author/'], a[href*='/authors/']")):
        if name and any(name in line for line in below):
            yield name


def without_label(byline: str) -> str:
    label = _label("written by").match(fold_in_place(byline))
    return byline[label.end() :] if label else byline


@cache
def _label(key: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(row('bylines', key))}(?:\s*:\s*|\s+)")


def _lines_around(document: Document, text: MainText) -> tuple[list[str], list[str], list[str]]:
    """Those above the headline, those between it and the text, and those at the text's end."""
    body = document.tree.body
    lines = join(pieces([body])).split("\n") if body else []
    told = {line[:LONGEST_LINE] for line in text.paragraphs if len(line) > LONGEST_LINE}
    places = [at for at, line in enumerate(lines) if line[:LONGEST_LINE] in told]
    headline = max(
        (at for at in range(min(places, default=0)) if lines[at] == text.title), default=None
    )
    if headline is None:
        return [], [], []
    above, below, closing = (
        [line for line in part if len(line) <= LONGEST_LINE]
        for part in (
            lines[max(0, headline - _REACH) : headline],
            lines[headline + 1 : places[0]][:_REACH],
            lines[places[-1] + 1 :][:_REACH],
        )
    )
    return above, below, closing
