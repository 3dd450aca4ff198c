"""Patterns, rules and regular expressions: their notation, and the automaton they compile to."""

from gleanery.ontology.patterns.automaton import CONSUMED, START, Edge, Pattern
from gleanery.ontology.patterns.expressions import (
    checked_expression,
    doublings,
    matching_whole,
    repeated_groups,
)
from gleanery.ontology.patterns.notation import parse_notation
from gleanery.ontology.patterns.states import EDGE_KEYS, EDGE_KINDS, parse_states, spell

__all__ = [
    "CONSUMED",
    "EDGE_KEYS",
    "EDGE_KINDS",
    "START",
    "Edge",
    "Pattern",
    "checked_expression",
    "doublings",
    "matching_whole",
    "parse_notation",
    "parse_states",
    "repeated_groups",
    "spell",
]
