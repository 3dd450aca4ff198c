"""The one way in: records of an ontology's `article` and `prose` classes."""

from gleanery.documents import Document
from gleanery.language.detection import detect_language
from gleanery.ontology import Ontology
from gleanery.prose.articles import ArticleReader
from gleanery.prose.main_text import main_text
from gleanery.records import Record
from gleanery.values import Context, Conventions


class ProseExtractor:
    """Keeps nothing of the documents that it has read, so any process can read any of them."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._articles = [
            ArticleReader(ontology, cls) for cls in ontology.concrete if cls.origin == "article"
        ]
        self.reads_fields = False

    def extract(self, document: Document, *, facts: bool = True) -> list[Record]:
        """The articles of a page or text, then its entities and facts in text order."""
        text = main_text(document)
        if not text.paragraphs:
            return []
        language = detect_language(
            "\n".join(text.paragraphs), (document.language or "")[:2] or None
        )
        context = Context(Conventions(language), document.base_url, document.now)
        drafts = [reader.read(document, text, context) for reader in self._articles]
        return [d.record(document.source, document.url) for d in drafts if d.is_complete]

    def extract_within(self, record: Record) -> list[Record]:
        """The entities and facts in another record's `longtext` values."""
        return []

    def why_nothing(self, document: Document) -> str:
        """The reason that `extract` gave no record."""
        if document.kind not in ("html", "text"):
            return f"is {document.kind.upper()}, not a page or a text"
        if main_text(document).paragraphs:
            return "its text holds none of the ontology's facts"
        if document.content_selector:
            return f"has no text in {document.content_selector}"
        return "has no main text"
