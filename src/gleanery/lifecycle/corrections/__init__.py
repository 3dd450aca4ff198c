"""Comparing a wrapper's records with the user's examples, and relearning so that they agree."""

from gleanery.lifecycle.corrections.alignment import aligned
from gleanery.lifecycle.corrections.complaints import clashes, complaints, head_of
from gleanery.lifecycle.corrections.correction import (
    Correction,
    as_json,
    by_example,
    checked,
    given_in,
    id_of,
    page_for,
    page_of,
)
from gleanery.lifecycle.corrections.differences import (
    Difference,
    ExampleMatch,
    differences,
    match,
    quoted,
)
from gleanery.lifecycle.corrections.fields import FieldCorrector
from gleanery.lifecycle.corrections.posts import ForumReader
from gleanery.lifecycle.corrections.readers import Reader, TemplateReader
from gleanery.lifecycle.corrections.relearn import adapted, holding, relearned, renewed, with_pages

__all__ = [
    "Correction",
    "Difference",
    "ExampleMatch",
    "FieldCorrector",
    "ForumReader",
    "Reader",
    "TemplateReader",
    "adapted",
    "aligned",
    "as_json",
    "by_example",
    "checked",
    "clashes",
    "complaints",
    "differences",
    "given_in",
    "head_of",
    "holding",
    "id_of",
    "match",
    "page_for",
    "page_of",
    "quoted",
    "relearned",
    "renewed",
    "with_pages",
]
