"""Matching an ontology's rules against sentences."""

from gleanery.prose.rules.asides import without_asides
from gleanery.prose.rules.grammar import Grammar
from gleanery.prose.rules.passives import passive_matches
from gleanery.prose.rules.rule import Rule

__all__ = ["Grammar", "Rule", "passive_matches", "without_asides"]
