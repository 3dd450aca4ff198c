"""The one way in: records of an ontology's `article` and `prose` classes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from gleanery.documents import Document
from gleanery.garbage import uncollected
from gleanery.language.labels import equivalents
from gleanery.ontology import Ontology
from gleanery.ontology.model import labels_of
from gleanery.prose.articles import ArticleReader, date_of, main_text, paragraphs_of
from gleanery.prose.drafts import Draft
from gleanery.prose.facts import FactReader
from gleanery.prose.names import find_names
from gleanery.prose.text import Lemmas, language_of, sentences_of
from gleanery.records import Record
from gleanery.values import Context, Conventions

_WRITTEN = ("date", "published", "posted", "date published", "date posted")


class ProseExtractor:
    """Extracts articles and facts.

    It keeps nothing between documents, so any process can read any of them.
    """

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        classes = ontology.concrete
        self._articles = [
            ArticleReader(ontology, cls) for cls in classes if cls.origin == "article"
        ]
        in_prose = [cls for cls in classes if cls.origin == "prose"]
        self._facts = FactReader(ontology, in_prose) if in_prose else None
        self._lemmas = Lemmas(ontology.lemmas)
        self.reads_fields = bool(in_prose) and any(
            prop.type == "longtext"
            for cls in classes
            if cls.origin in ("page", "list", "forum")
            for prop in cls.properties.values()
        )
        """Whether `extract_within` can find anything."""

    def extract(self, document: Document, *, facts: bool = True) -> list[Record]:
        """The articles of a page or text, then its entities and facts in text order."""
        if not self._articles and not (facts and self._facts):
            return []
        text = main_text(document)
        if not text.paragraphs:
            return []
        stated = (document.language or "").partition("-")[0] or None
        language = language_of("\n".join(text.paragraphs), stated)
        context = Context(Conventions(language), document.base_url, document.now)
        drafts = [reader.read(document, text, context) for reader in self._articles]
        date = None
        if facts and self._facts:
            date = date_of(document, text, context)
            context = _written_on(date, context)
            paragraphs = list(_numbered("paragraph", text.paragraphs))
            if text.title and text.title not in text.paragraphs and not document.content_selector:
                paragraphs.insert(0, ("headline", text.title))
            drafts += self._read(paragraphs, context)
        return [
            draft.record(document.source, document.url, date)
            for draft in drafts
            if draft.is_complete
        ]

    def extract_within(self, record: Record, document: Document | None = None) -> list[Record]:
        """The entities and facts in the `longtext` values of a record of that document."""
        paragraphs: list[tuple[str, str]] = []
        for name, prop in self._ontology.classes[record["@type"]].properties.items():
            if prop.type == "longtext" and record.get(name):
                text = (
                    "\n\n".join(record[name]) if prop.many else record[name].replace("\n", "\n\n")
                )
                paragraphs += _numbered(f"{record['@type']}.{name}, paragraph", paragraphs_of(text))
        language = language_of("\n".join(text for _, text in paragraphs), None)
        context = Context(Conventions(language), record.get("@url"))
        if document:
            context.now = document.now
        date = self._date_of(record)
        drafts = self._read(paragraphs, _written_on(date, context))
        return [
            draft.record(record["@source"], record.get("@url"), date)
            for draft in drafts
            if draft.is_complete
        ]

    def _date_of(self, record: Record) -> str | None:
        """The date on which a post or a story was written; not an event's or a deadline."""
        cls = self._ontology.classes[record["@type"]]
        for name, prop in cls.properties.items():
            if prop.type == "date" and isinstance(record.get(name), str):
                labels = {same for label in labels_of(prop) for same in equivalents(label)}
                if not labels.isdisjoint(_WRITTEN):
                    return str(record[name])
        return None

    def why_nothing(self, document: Document) -> str:
        """The reason that `extract` gave no record."""
        if document.kind not in ("html", "text"):
            return f"is {document.kind.upper()}, not a page or a text"
        if main_text(document).paragraphs:
            return "its text holds none of the ontology's facts"
        if document.content_selector:
            return f"has no text in {document.content_selector}"
        return "has no main text"

    @uncollected()
    def _read(self, paragraphs: list[tuple[str, str]], context: Context) -> list[Draft]:
        if not self._facts:
            return []
        sentences = sentences_of(paragraphs, context, self._lemmas)
        find_names(sentences)
        return self._facts.read(sentences)


def _written_on(date: str | None, context: Context) -> Context:
    """The context with the text's own date as now, since its `yesterday` counts from then."""
    try:
        written = datetime.fromisoformat(date or "")
    except ValueError:  # none, or only a month
        return context
    return replace(context, now=lambda: written.replace(tzinfo=written.tzinfo or UTC))


def _numbered(path: str, paragraphs: list[str]) -> Iterator[tuple[str, str]]:
    return ((f"{path} {number}", paragraph) for number, paragraph in enumerate(paragraphs, 1))
