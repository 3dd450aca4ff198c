"""The informative part of a document: what the source's selector names, else what looks like it."""

import re
from dataclasses import dataclass

from gleanery.documents import Document
from gleanery.prose.selection import selected_text

_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE_ENDS = re.compile(r"[.!?:;…؟\"”»)]$")
# Editors and mailers wrap at 60 to 100 columns; a shorter line was ended by its writer.
_WRAPPED = range(45, 121)


@dataclass(frozen=True, slots=True)
class MainText:
    paragraphs: list[str]
    title: str | None = None
    author: str | None = None


def main_text(document: Document) -> MainText:
    """No paragraphs if the document is neither a page nor a text, or has no such part."""
    if MainText not in document.memo:
        document.memo[MainText] = _read(document)
    found: MainText = document.memo[MainText]
    return found


def _read(document: Document) -> MainText:
    if document.kind == "text":
        return MainText(paragraphs_of(document.markup.decode()))
    if document.kind != "html":
        return MainText([])
    return _of_page(document)


def paragraphs_of(text: str) -> list[str]:
    """A plain text's paragraphs. Lines that were only wrapped are joined again."""
    paragraphs: list[list[str]] = []
    for block in _BLANK_LINE.split(text):
        previous = ""
        for line in filter(None, (" ".join(line.split()) for line in block.splitlines())):
            is_open = previous and not _LINE_ENDS.search(previous)
            if not (is_open and (line[0].islower() or len(previous) in _WRAPPED)):
                paragraphs.append([])
            paragraphs[-1].append(previous := line)
    return [" ".join(lines) for lines in paragraphs]


def _of_page(document: Document) -> MainText:
    import trafilatura
    from trafilatura.metadata import extract_metadata

    # The browser's tree, written out again, is screened for depth and has every tag closed.
    tree = trafilatura.load_html(document.tree.html or "")
    if tree is None:
        return MainText([])
    about = extract_metadata(tree, date_config={"extensive_search": False})
    if document.content_selector:
        text = selected_text(document, document.content_selector)
    else:
        text = trafilatura.extract(tree, fast=True, include_comments=False) or ""
    return MainText([line for line in text.split("\n") if line.strip()], about.title, about.author)
