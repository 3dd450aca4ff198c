"""Wrappers that spell out a page's elements in order, and take texts by position."""

from gleanery.wrappers.positional.body import CompiledBody
from gleanery.wrappers.positional.untyped import text_ontology

__all__ = ["CompiledBody", "text_ontology"]
