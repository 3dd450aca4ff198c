"""Matching a user's patterns, regular expressions and vocabularies against a text."""

from gleanery.values.patterns import matcher
from gleanery.values.patterns.expressions import Expression
from gleanery.values.patterns.lexicon import Lexicon
from gleanery.values.patterns.literals import Literals
from gleanery.values.patterns.matcher import Matcher, word_ends
from gleanery.values.patterns.matches import Match, Step
from gleanery.values.patterns.passage import Passage
from gleanery.values.patterns.vocabulary import Hit, Vocabulary

__all__ = [
    "Expression",
    "Hit",
    "Lexicon",
    "Literals",
    "Match",
    "Matcher",
    "Passage",
    "Step",
    "Vocabulary",
    "matcher",
    "word_ends",
]
