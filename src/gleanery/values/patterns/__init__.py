"""Matching a user's patterns, regular expressions and vocabularies against a text."""

from gleanery.values.patterns import matcher
from gleanery.values.patterns.expressions import Expression
from gleanery.values.patterns.lexicon import WordLists
from gleanery.values.patterns.literals import Literals
from gleanery.values.patterns.matcher import Matcher, word_ends
from gleanery.values.patterns.matches import Match, Step
from gleanery.values.patterns.passage import Passage
from gleanery.values.patterns.vocabulary import Occurrence, Vocabulary

__all__ = [
    "Expression",
    "Literals",
    "Match",
    "Matcher",
    "Occurrence",
    "Passage",
    "Step",
    "Vocabulary",
    "WordLists",
    "matcher",
    "word_ends",
]
