"""Help for whoever writes the ontology: why a value was chosen, and a draft to start from."""

from gleanery.advice.draft import draft_ontology
from gleanery.advice.explanation import Explanation, explain_sites
from gleanery.advice.html_report import as_html
from gleanery.advice.inert import POLICY, Shown, inert_feature, inert_html, node_at, texts_at
from gleanery.advice.rivals import Rival, Rivals
from gleanery.advice.text_report import as_lines

__all__ = [
    "POLICY",
    "Explanation",
    "Rival",
    "Rivals",
    "Shown",
    "as_html",
    "as_lines",
    "draft_ontology",
    "explain_sites",
    "inert_feature",
    "inert_html",
    "node_at",
    "texts_at",
]
