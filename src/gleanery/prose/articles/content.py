"""The informative part of a document: what the source's selector names, else what looks like it."""

import re
import warnings
from dataclasses import dataclass

from gleanery.documents import Document
from gleanery.documents.emoji import spell_out_emoji
from gleanery.prose.articles.selector import selected_text
from gleanery.prose.articles.story import Story, is_in_frame
from gleanery.wrappers.page import text_of

_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE_ENDS = re.compile(r"[.!?:;…؟\"”»)]$")
# Editors and mailers wrap at 60 to 100 columns; a shorter line was ended by its writer.
_WRAPPED = range(45, 121)


@dataclass(frozen=True, slots=True)
class MainText:
    paragraphs: list[str]
    title: str | None = None


def main_text(document: Document) -> MainText:
    """The document's main text.

    It has no paragraphs if the document is neither a page nor a text, or has no such part.
    """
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
    with warnings.catch_warnings():  # its downloader, which is not used, misses SOCKS support
        warnings.simplefilter("ignore")
        import trafilatura
        from trafilatura.metadata import extract_metadata
        from trafilatura.settings import Extractor

    spell_out_emoji(document)
    # The browser's tree, written out again, is screened for depth and has every tag closed.
    tree = trafilatura.load_html(document.tree.html or "")
    if tree is None:
        return MainText([])
    about = extract_metadata(tree, date_config={"extensive_search": False})
    title = _headline(document, about.title)
    if document.content_selector:
        lines = selected_text(document, document.content_selector).split("\n")
    else:
        options = Extractor(fast=True, comments=False)
        visible = sum(len(node.text()) for node in document.tree.css("p"))
        # Below this size it starts again with a cruder method, which glues the paragraphs.
        options.min_extracted_size = min(options.min_extracted_size, max(1, visible // 2))
        lines = (trafilatura.extract(tree, options=options) or "").split("\n")
        lines = lines[len(lines) > 1 and lines[0] == title :]
        if {text_of(link) for link in document.tree.css("a")}.issuperset(lines):
            lines = []  # a list of headlines
        lines = Story(document, title, lines).whole_text()
    return MainText([line for line in lines if line.strip()], title)


def _headline(document: Document, guess: str | None) -> str | None:
    """The article's headline.

    Many themes give the `h1` to the site's name, and an `h2` to the article's.
    """
    tab = document.tree.css_first("title")
    named = text_of(tab) if tab else ""
    headings = [(text_of(node), is_in_frame(node)) for node in document.tree.css("h1, h2")]
    if (guess, True) not in headings or (guess, False) in headings:
        return guess
    own = (text for text, is_framed in headings if not is_framed and text in named)
    return max(filter(None, own), key=len, default=guess)
