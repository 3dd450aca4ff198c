"""Records of the classes that are `from: article`."""

from collections.abc import Iterator

from gleanery.documents import Document
from gleanery.ontology import Class, Ontology, Property
from gleanery.prose.articles.bylines import DECLARED, INFERRED, Snippet, authors, datelines
from gleanery.prose.articles.content import MainText
from gleanery.prose.drafts import Draft
from gleanery.prose.terms import CLEAR
from gleanery.records import Evidence
from gleanery.values import Context, PropertyReader
from gleanery.values.readers import PlainReader

# A user's own class need not use the built-in's names: the first property of a type has its role.
_ROLES = {"title": "title", "person": "author", "date": "date", "longtext": "body"}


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
        self, draft: Draft, prop: Property, source: Snippet, context: Context, role: str | None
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
) -> Iterator[Snippet]:
    """The texts that may hold a property's value, the likeliest first."""
    if role == "body":
        path = document.content_selector or "main text"
        yield Snippet("\n".join(text.paragraphs), path, DECLARED)
    elif role == "title" and text.title:
        yield Snippet(text.title, "headline", DECLARED)
    elif role == "author" and document.kind == "html":
        yield from authors(document, text)
    elif role == "language" and context.conventions.language:
        yield Snippet(context.conventions.language, "main text", DECLARED)
    elif role == "date" and document.kind == "html":
        yield from datelines(document, text)
    elif role is None:
        for number, paragraph in enumerate(text.paragraphs, 1):
            yield Snippet(paragraph, f"paragraph {number}", INFERRED)


def date_of(document: Document, text: MainText, context: Context) -> str | None:
    """The date on which the article was published, as precisely as its page says."""
    reader = PlainReader(Property("date", "date"))
    sources = _sources("date", document, text, context)
    return next((each.value for s in sources if (each := reader.one(s.text, context))), None)
