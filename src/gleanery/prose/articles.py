"""Records of the classes that are `from: article`."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.documents.embedded import blocks
from gleanery.ontology import Class, Ontology, Property
from gleanery.prose import bylines
from gleanery.prose.drafts import Draft
from gleanery.prose.main_text import MainText, is_in_frame
from gleanery.prose.terms import CLEAR
from gleanery.records import Evidence
from gleanery.values import Context, PropertyReader
from gleanery.wrappers.text import text_of

# A user's own class need not use the built-in's names: the first property of a type has its role.
_ROLES = {"title": "title", "person": "author", "date": "date", "longtext": "body"}
_DATED = (
    "meta[property$=published_time], meta[itemprop=datePublished], meta[name*=publish i]",
    "meta[name=date i], meta[name=pubdate i], meta[name^='dc.date' i], [itemprop=datePublished]",
    "article time, main time, time[pubdate]",
)
_PERHAPS_DATED = (
    "article [class*=date i], main [class*=date i], time",
    "[class*=date i]:not([class*=update i]), [class*=publish i], [class*=byline i]",
)
_MOST_CANDIDATES = 5
_DECLARED = 0.9
_INFERRED = 0.7


class _Source(NamedTuple):
    text: str
    path: str
    confidence: float


class ArticleReader:
    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self._cls = cls
        self._readers = {
            name: PropertyReader(ontology, cls, prop) for name, prop in cls.properties.items()
        }
        self._roles = {
            name: name for name in (*_ROLES.values(), "language") if name in self._readers
        }
        for name, prop in cls.properties.items():
            if (role := _ROLES.get(prop.type)) and role not in self._roles.values():
                self._roles.setdefault(name, role)

    def read(self, document: Document, text: MainText, context: Context) -> Draft:
        draft = Draft(self._cls)
        for name, prop in self._cls.properties.items():
            role = self._roles.get(name)
            for source in _sources(role, document, text, context):
                if self._fill(draft, prop, source, context, role) and not prop.many:
                    break
        return draft

    def _fill(
        self, draft: Draft, prop: Property, source: _Source, context: Context, role: str | None
    ) -> bool:
        written, path, confidence = source
        if role in ("body", "language") and not (prop.regex or prop.pattern or prop.vocabulary):
            draft.add(prop, written, Evidence(written, written, path, confidence))
            return True
        readings = self._readers[prop.name].read(written, context)
        readings = [reading for reading in readings if role or reading.score >= CLEAR]
        for reading in readings:
            evidence = Evidence(written[reading.start : reading.end], written, path, confidence)
            evidence.precision = reading.precision
            draft.add(prop, reading.value, evidence, reading.warning)
        return bool(readings)


def _sources(
    role: str | None, document: Document, text: MainText, context: Context
) -> Iterator[_Source]:
    """The texts that may hold a property's value, the likeliest first."""
    if role == "body":
        path = document.content_selector or "main text"
        yield _Source("\n".join(text.paragraphs), path, _DECLARED)
    elif role == "title" and text.title:
        yield _Source(text.title, "headline", _DECLARED)
    elif role == "author" and document.kind == "html":
        yield from (_Source(name, "byline", _INFERRED) for name in _authors(document, text))
    elif role == "language" and context.conventions.language:
        yield _Source(context.conventions.language, "main text", _DECLARED)
    elif role == "date" and document.kind == "html":
        yield from _datelines(document, text)
    elif role is None:
        for number, paragraph in enumerate(text.paragraphs, 1):
            yield _Source(paragraph, f"paragraph {number}", _INFERRED)


def _authors(document: Document, text: MainText) -> Iterator[str]:
    if text.author:
        yield bylines.without_label(text.author).replace("; ", ", ")
    yield from bylines.authors(document, text)


def _datelines(document: Document, text: MainText) -> Iterator[_Source]:
    for block in blocks(document):
        if block.name.startswith("ld:") and isinstance(block.data.get("datePublished"), str):
            yield _Source(block.data["datePublished"], f"{block.name}.datePublished", _DECLARED)
    yield from _selected(document, _DATED)
    yield from (_Source(line, "byline", _INFERRED) for line in bylines.datelines(document, text))
    yield from _selected(document, _PERHAPS_DATED, within_frame=False)


def _selected(
    document: Document, selectors: tuple[str, ...], within_frame: bool = True
) -> Iterator[_Source]:
    for selector in selectors:
        nodes = (n for n in document.tree.css(selector) if within_frame or not is_in_frame(n))
        for node in islice(nodes, _MOST_CANDIDATES):
            declared = node.attributes.get("content") or node.attributes.get("datetime")
            if 0 < len(written := declared or text_of(node)) <= bylines.LONGEST_LINE:
                yield _Source(written, node.tag or "", _DECLARED if declared else _INFERRED)
