"""Who wrote an article and when, by what the page declares and by the lines around its text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.documents.embedded import Block, blocks
from gleanery.language.folding import fold_in_place, phrase
from gleanery.language.tables import any_of, row
from gleanery.prose.articles.content import MainText
from gleanery.prose.articles.story import Story
from gleanery.records import Value
from gleanery.values.names import person_score
from gleanery.wrappers.page import join, pieces, text_of

LONGEST_LINE = 120
DECLARED = 0.9
INFERRED = 0.7
_REACH = 6  # lines from the headline, or from the end of the text
_MOST_CANDIDATES = 5
_NAMELIKE = 0.4
_AFTER_A_NAME = re.compile(
    r"[,،]?\s*(?:[|·•/(@]|\s[-–—]\s|\b(?:on|in|for)\b"
    r"|(?:\b\w{3,9}\.? (?=\d\d?\w{0,2},? \d{4}))?\b\d).*"
)
_AFTER_A_DATE = re.compile(r"(?:\d|\b[ap]\.?m\.?|ago|[|·•,/–—-]) *$")
_WORD = re.compile(r"\w+(?:['’-]\w+)*(?:(?<=\b\w)\.)?|\S")
_ARTICLE = re.compile(r"ld:\w*(?:Article|Posting|Report|Review)")
_NOT_THE_PAGE = ("ld:Comment", "ld:ImageObject", "ld:WebSite", "ld:Answer")
_AUTHOR_TAGS = (
    "meta[name=author i], meta[property=author], meta[property='article:author'],"
    " meta[name='article:author'], meta[name$='.creator' i], meta[name$='-author' i],"
    " meta[name$='.author' i], meta[name=byl], meta[name=citation_author]"
)
_AUTHOR_MARKS = (
    "[rel~=author], [itemprop~=author] [itemprop=name], a[href*='/author/'], a[href*='/authors/']",
    "[itemprop~=author], [class*=author i], [class*=byline i], [id*=author i], [id*=byline i]",
)
_DATE_TAGS = (
    "meta[property$=published_time], meta[itemprop=datePublished], meta[name*=publish i]",
    "meta[name=date i], meta[name=pubdate i], meta[name^='dc.date' i], [itemprop=datePublished]",
)
_TIMES = "article time, main time, time[pubdate]"
_PERHAPS_DATED = (
    "article [class*=date i], main [class*=date i], time",
    "[class*=date i]:not([class*=update i]), [class*=publish i], [class*=byline i]",
)


class Snippet(NamedTuple):
    """A text that may hold a property's value."""

    text: str
    path: str
    confidence: float


def datelines(document: Document, text: MainText) -> Iterator[Snippet]:
    """The texts that may hold the article's date, the likeliest first.

    Above the headline only a labelled date counts, since many sites print today's there.
    """
    story = Story(document, text.title, text.paragraphs)
    for block in _declarations(document, text):
        if isinstance(published := block.data.get("datePublished"), str):
            yield Snippet(published, f"{block.name}.datePublished", DECLARED)
    yield from _selected(document, story, (*_DATE_TAGS, _TIMES))
    above, below, _ = _lines_around(document, text)
    for line in (*below, *above):
        if label := _label("published").search(fold_in_place(line)):
            yield Snippet(line[label.end() :], "byline", INFERRED)
    yield from (Snippet(line, "byline", INFERRED) for line in below if not line.endswith("."))
    yield from _selected(document, story, _PERHAPS_DATED)


def authors(document: Document, text: MainText) -> Iterator[Snippet]:
    """The texts that may name the writer: people first, as metadata often names only the site."""
    others = []
    for source in _credits(document, text):
        name = _without_role(
            _AFTER_A_NAME.sub("", _without_label(source.text)).replace(" , ", ", ")
        )
        if person_score(name.title() if name.isupper() else name) >= _NAMELIKE:
            yield source._replace(text=name)
        elif name and "://" not in source.text:
            is_nickname = name.isalnum() and phrase(name) not in row("bylines", "written by")
            if is_nickname or source.path != "author's box":
                others.append(source._replace(text=name))
    yield from others


def _credits(document: Document, text: MainText) -> Iterator[Snippet]:
    for block in _declarations(document, text):
        if _ARTICLE.fullmatch(block.name) and (names := _names(block.data.get("author"))):
            yield Snippet(", ".join(dict.fromkeys(names)), f"{block.name}.author", DECLARED)
    tagged: dict[str | None, dict[str, None]] = {}  # several writers have a tag each
    for tag in (node.attributes for node in document.tree.css(_AUTHOR_TAGS)):
        if content := (tag.get("content") or "").strip().replace("; ", ", "):
            tagged.setdefault(tag.get("name") or tag.get("property"), {})[content] = None
    yield from (Snippet(", ".join(names), "meta", DECLARED) for names in tagged.values())
    above, below, closing = _lines_around(document, text)
    story = Story(document, text.title, text.paragraphs)
    yield from _signed(below)
    yield from _after_prepositions(below)
    for selector, path in zip(_AUTHOR_MARKS, ("byline", "author's box"), strict=True):
        own = filter(story.is_own, document.tree.css(selector))
        for node in sorted(islice(own, 4 * _MOST_CANDIDATES), key=story.nearness):
            lines = (node.attributes.get("content") or text_of(node)).split("\n")
            yield from (Snippet(x, path, INFERRED) for x in lines[:2] if 0 < len(x) <= LONGEST_LINE)
    if not any(map(_AFTER_A_DATE.search, above)):  # else it is the byline of another story
        yield from _signed(above[-2:], at_start=True)
    yield from _signed(closing, at_start=True)


def _signed(lines: list[str], *, at_start: bool = False) -> Iterator[Snippet]:
    """What follows `by`, where that opens a line or follows its date; not `Photo by`."""
    for line in lines:
        for label in _label("written by").finditer(folded := fold_in_place(line)):
            if not label.start() or (
                not at_start and _AFTER_A_DATE.search(folded, 0, label.start())
            ):
                yield Snippet(line[label.end() :], "byline", INFERRED)


def _after_prepositions(lines: list[str]) -> Iterator[Snippet]:
    """The name after a word such as `von` or `par` at the start of a line.

    Such a word opens subheadings too, so only a sign or a date may follow the name.
    """
    inner = row("bylines", "within names")
    for line in lines:
        if not (label := _label("prepositions").match(fold_in_place(line))):
            continue
        words = _WORD.findall(line, label.end())
        name = list(takewhile(lambda word: word[0].isupper() or word in inner, words))
        rest = words[len(name) : len(name) + 4]
        is_closed = not rest or not rest[0].isalpha() or any(map(str.isdigit, rest))
        if is_closed and len(name) > 1 and name[0].istitle():
            if person_score(written := " ".join(name)) >= _NAMELIKE:
                yield Snippet(written, "byline", INFERRED)


def _names(author: Value) -> list[str]:
    if isinstance(author, list):
        return [name for each in author for name in _names(each)]
    if isinstance(author, dict):
        return _names(author.get("name"))
    return [author.strip()] if isinstance(author, str) and author.strip() else []


def _declarations(document: Document, text: MainText) -> list[Block]:
    """The page's JSON-LD, less that of comments and of stories with another headline."""
    found = [
        b for b in blocks(document) if b.name.startswith("ld:") and b.name not in _NOT_THE_PAGE
    ]
    title = phrase(text.title or "")
    headlines = [phrase(str(block.data.get("headline") or "")) for block in found]
    is_same = [bool(title and each) and (each in title or title in each) for each in headlines]
    if any(is_same):
        found = [
            b for b, each, same in zip(found, headlines, is_same, strict=True) if same or not each
        ]
    return found


def _selected(document: Document, story: Story, selectors: tuple[str, ...]) -> Iterator[Snippet]:
    for selector in selectors:
        nodes = filter(story.is_own, document.tree.css(selector))
        for node in islice(nodes, _MOST_CANDIDATES):
            declared = node.attributes.get("content") or node.attributes.get("datetime")
            if 0 < len(written := declared or text_of(node)) <= LONGEST_LINE:
                yield Snippet(written, node.tag or "", DECLARED if declared else INFERRED)


def _without_label(byline: str) -> str:
    label = _label("written by").match(fold_in_place(byline))
    return byline[label.end() :] if label else byline


def _without_role(byline: str) -> str:
    """The byline without a job title: `Jane Roe` for `Jane Roe, Senior Reporter`."""
    found = _roles().search(fold_in_place(byline))
    if not found:
        return byline
    before = byline[: found.start()]
    name, comma, grade = before.rpartition(",")
    if comma and person_score(grade.strip()) < 0.7 and not _is_in_capitals(grade):
        return name
    words = before.split()
    while len(words) > 2 and (words[-1].lower() in row("bylines", "desks")):
        words.pop()
    return " ".join(words).rstrip(",") if len(words) > 1 else byline


def _is_in_capitals(name: str) -> bool:
    return name.isupper() and len(name.split()) > 1


@cache
def _label(key: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(row('bylines', key))}(?:\s*:\s*|\s+)")


@cache
def _roles() -> re.Pattern[str]:
    return re.compile(rf"(?<=[ ,]){any_of(row('bylines', 'roles'))}\b")


def _lines_around(document: Document, text: MainText) -> tuple[list[str], list[str], list[str]]:
    """The short lines above the headline, between it and the text, and after the text."""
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
