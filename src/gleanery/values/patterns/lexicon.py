"""The word classes and labels that patterns and rules name."""

from functools import cache

from gleanery.language.labels import equivalents
from gleanery.language.lexicons import word_class
from gleanery.ontology import Class, Edge, Ontology, Property
from gleanery.ontology.model import labels_of
from gleanery.values.patterns.passage import Passage
from gleanery.values.patterns.vocabulary import Vocabulary


class WordLists:
    """The source of terms for `member` and `label` edges, for one ontology."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._vocabularies: dict[object, Vocabulary] = {}

    def terms(
        self, edge: Edge, passage: Passage, at: int, cls: Class, prop: Property | None = None
    ) -> list[tuple[int, str]]:
        """The end and the canonical form of each word that starts at a token, the longest first."""
        if edge.kind == "member":
            vocabulary = self.members(edge.argument)
        else:
            referent = self._ontology.resolve(edge.argument, cls, prop)
            if referent is None:
                return []
            vocabulary = self._labels(referent.prop or referent.cls)
        return [(hit.end, hit.name) for hit in vocabulary.starting_at(passage, at)]

    def members(self, name: str) -> Vocabulary:
        if name not in self._ontology.words:
            return _built_in(name)
        if name not in self._vocabularies:
            words = self._ontology.words[name]
            self._vocabularies[name] = Vocabulary(zip(words, words, strict=True))
        return self._vocabularies[name]

    def _labels(self, owner: Property | Class) -> Vocabulary:
        if owner not in self._vocabularies:
            self._vocabularies[owner] = Vocabulary(
                (spelling, label)
                for label in labels_of(owner)
                for spelling in (label.lower(), *equivalents(label))
            )
        return self._vocabularies[owner]


@cache
def _built_in(name: str) -> Vocabulary:
    return Vocabulary((word_class(name) or {}).items())
