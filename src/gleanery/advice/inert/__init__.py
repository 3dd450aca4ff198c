"""A copy of a document that runs nothing and loads nothing, with values marked where they stand."""

from gleanery.advice.inert.copy import POLICY, inert_feature, inert_html, node_at, texts_at
from gleanery.advice.inert.marks import Shown

__all__ = ["POLICY", "Shown", "inert_feature", "inert_html", "node_at", "texts_at"]
