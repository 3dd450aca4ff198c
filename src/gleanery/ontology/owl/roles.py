"""What each class of a plain OWL file is for, where no annotation says."""

from functools import cache

from gleanery.ontology.owl.annotations import annotation
from gleanery.ontology.owl.graph import GL, OWL, RDFS
from gleanery.ontology.owl.schema import OwlClass, Schema

FILLERS = (OWL + "onClass", OWL + "onDataRange", OWL + "allValuesFrom", OWL + "someValuesFrom")


class Roles:
    def __init__(self, schema: Schema) -> None:
        self._graph = schema.graph
        self._schema = schema
        self._held = cache(self._find_held)
        self._parts = {
            part
            for cls in schema.classes.values()
            for part in self._ranges(cls)
            if self._held(part).isdisjoint(cls.lineage)
        }

    def is_word_class(self, cls: OwlClass) -> bool:
        """Whether the class has members to offer as words, and no property to extract."""
        has_words = self._graph.about(cls.term, GL + "word") or any(
            other.individuals for other in (cls, *cls.heirs)
        )
        return bool(has_words) and not any(other.properties for other in (cls, *cls.heirs))

    def nests(self, part: OwlClass, holder: OwlClass) -> bool:
        """Whether a value of this class is an object within the holder's record, or just a name."""
        if {holder, *holder.heirs} & {part, *self._held(part)} or not part.properties:
            return False
        if self._graph.about(part.term, GL + "abstract", GL + "rule"):
            return True
        is_listed = any(other.individuals for other in (part, *part.heirs))
        return len(part.properties) > 1 and not is_listed

    def is_abstract(self, cls: OwlClass) -> bool:
        """Whether the class gives no records of its own.

        It is so if it is a part of another, only a parent, or a subdivision that adds no property.
        """
        if said := annotation(self._graph, cls.term, "abstract"):
            return said.flag("gl:abstract")
        if self._graph.about(cls.term, GL + "rule", GL + "from"):
            return False
        if not cls.properties or self._parts & set(cls.lineage) or self._is_mere_parent(cls):
            return True
        return not self._stands_apart(cls) and any(
            ancestor.own and not self._is_mere_parent(ancestor) for ancestor in cls.lineage[:-1]
        )

    def _is_mere_parent(self, cls: OwlClass) -> bool:
        if said := annotation(self._graph, cls.term, "abstract"):
            return said.flag("gl:abstract")
        heirs = [heir for heir in cls.heirs if heir.adds_properties or not heir.is_defined]
        return len(heirs) == 1 or any(map(self._stands_apart, heirs))

    def _stands_apart(self, cls: OwlClass) -> bool:
        """Whether the class adds a property or a rule, by which a page can tell it from its parent.

        A restriction alone is enough for a reasoner, but no page states one.
        """
        return cls.adds_properties or bool(self._graph.about(cls.term, GL + "rule", GL + "from"))

    def _ranges(self, cls: OwlClass) -> set[OwlClass]:
        terms = [
            term
            for ancestor in cls.lineage
            for prop, restrictions in ancestor.own.items()
            for term in (
                *(stated.object for stated in self._schema.inherited(prop, RDFS + "range")),
                *(
                    filler
                    for each in restrictions
                    for filler in self._graph.objects(each, *FILLERS)
                ),
            )
        ]
        return {self._schema.classes[term] for term in terms if term in self._schema.classes}

    def _find_held(self, cls: OwlClass) -> set[OwlClass]:
        """The classes that its properties lead to, however indirectly."""
        held: set[OwlClass] = set()
        pending = [cls]
        while pending:
            found = self._ranges(pending.pop()) - held
            held |= found
            pending += found
        return held
