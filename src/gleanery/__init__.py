"""Describe the data once; get it from every site.

for book in gleanery.extract("book.yaml", "pages/"):
    print(book["title"], book["price"])
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gleanery.errors import (
    GleaneryError,
    InputError,
    OntologyError,
    OutputError,
    SourcesError,
    StoreError,
    UsageError,
    WrapperError,
)

if TYPE_CHECKING:
    from gleanery.api import Extractor, extract
    from gleanery.crawler import crawl
    from gleanery.ontology import load_ontology
    from gleanery.records import Record
    from gleanery.review import check, corrections, explain, undo
    from gleanery.store import Store

__all__ = [
    "Extractor",
    "GleaneryError",
    "InputError",
    "OntologyError",
    "OutputError",
    "Record",
    "SourcesError",
    "Store",
    "StoreError",
    "UsageError",
    "WrapperError",
    "check",
    "corrections",
    "crawl",
    "explain",
    "extract",
    "load_ontology",
    "undo",
]

# Loaded on first use, so that the command starts quickly.
_HOMES = {
    "Extractor": "api",
    "Record": "records",
    "Store": "store",
    "crawl": "crawler",
    "extract": "api",
    "load_ontology": "ontology",
    **dict.fromkeys(("check", "corrections", "explain", "undo"), "review"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'gleanery' has no attribute {name!r}")
        return getattr(import_module(f"gleanery.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
