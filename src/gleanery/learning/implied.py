"""What the name of a property implies, where its ontology leaves it unsaid."""

from dataclasses import replace

from gleanery.learning.lexicon import Lexicon
from gleanery.ontology import Class, Property
from gleanery.ontology.model import is_title_name, labels_of


def as_it_looks(prop: Property, cls: Class) -> Property:
    """With what an ontology leaves unsaid: a `name` is the title, a company's title is labelled
    `Company name`, and a description is a long text."""
    if _is_free_text(prop) and is_title_name(prop.name, cls.name) and not _has_title(cls):
        prop = replace(prop, type="title")
    if prop.type == "title":
        labels = (f"{thing} {word}" for thing in labels_of(cls) for word in ("name", "title"))
        return replace(prop, labels=(*prop.labels, *labels))
    if not _is_free_text(prop):
        return prop
    is_long = max(map(Lexicon(prop).label, ("description", "summary"))) > 0.8
    return replace(prop, type="longtext") if is_long else prop


def _is_free_text(prop: Property) -> bool:
    is_narrowed = prop.regex or prop.pattern or prop.vocabulary or prop.examples or prop.max_words
    return prop.type == "text" and not prop.many and not is_narrowed


def _has_title(cls: Class) -> bool:
    """`title` beside `name` is a job's or a person's."""
    named = [prop for prop in cls.properties.values() if is_title_name(prop.name, cls.name)]
    return cls.abstract or len(named) > 1 or any(p.type == "title" for p in cls.properties.values())
