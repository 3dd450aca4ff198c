"""What teaching needs of a site's wrappers, alike for templates and for forums."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from gleanery.documents import Document
from gleanery.learning.examples import Example
from gleanery.lifecycle.corrections.differences import ExampleMatch, match
from gleanery.ontology import Class, Ontology
from gleanery.records import Record
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.replay import Replayer


class Reader(ABC):
    ontology: Ontology
    """What the wrappers are compiled against and learned with."""
    fingerprint: str
    is_forum = False

    @abstractmethod
    def records(self, wrapper: Wrapper, document: Document) -> list[Record]:
        """The records that the wrapper gives, including those that lack a required value."""

    def studied(self, kind: str, names: Iterable[str]) -> Class:
        """The class as the learner should see it when these of its properties are wanted."""
        return self.ontology.classes[kind]

    def learned(self, cls: Class) -> list[str]:
        """The properties whose fields are learned again when the ontology is edited."""
        return [name for name in cls.properties if name != "text"]

    def matches(self, wrapper: Wrapper, examples: Sequence[Example]) -> list[ExampleMatch]:
        records = {d: self.records(wrapper, d) for d in {e.document for e in examples}}
        return [match(e, records[e.document], self.ontology) for e in examples]

    def misses(self, wrapper: Wrapper, examples: Sequence[Example]) -> float:
        """How many of the examples' values the wrapper misses. A near miss adds a thousandth."""
        found = self.matches(wrapper, examples)
        return sum(len(each.missed()) + len(each.missed(1)) / 1000 for each in found)


class TemplateReader(Reader):
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.fingerprint = ontology, ontology.fingerprint

    def records(self, wrapper: Wrapper, document: Document) -> list[Record]:
        replay = _replayer(wrapper, self.ontology).replay(document, whole=True)
        return [draft.record() for draft in replay.drafts if draft.evidence] if replay else []

    def studied(self, kind: str, names: Iterable[str]) -> Class:
        # Only in a class `from: list` is `text` the whole entry, whatever an example says.
        cls = self.ontology.classes[kind]
        return replace(cls, origin="page") if "text" in names else cls


@lru_cache(maxsize=8)
def _replayer(wrapper: Wrapper, ontology: Ontology) -> Replayer:
    return Replayer(wrapper, ontology)
