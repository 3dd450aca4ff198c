"""Building a checked model from nodes in the shape of the YAML form, which every reader gives."""

from gleanery.ontology.builder.ancestors import lineages
from gleanery.ontology.builder.classes import build_ontology

__all__ = ["build_ontology", "lineages"]
