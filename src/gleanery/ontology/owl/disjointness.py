"""Which classes, or which properties, an OWL graph says are disjoint."""

from collections.abc import Callable

from gleanery.ontology.owl.graph import OWL, Graph, RdfTerm, Triple


class Disjointness:
    """A group is not spelt out as pairs, since it can have thousands of members."""

    def __init__(
        self, graph: Graph, predicate: str, group_type: str, check: Callable[[Triple], object]
    ) -> None:
        self._pairs: dict[tuple[RdfTerm, RdfTerm], Triple] = {}
        self._groups: dict[RdfTerm, dict[RdfTerm, Triple]] = {}
        for stated in graph.stating(OWL + predicate):
            check(stated)
            stated.is_used = True
            self._pairs[stated.subject, stated.object] = stated
        for group in graph.instances(OWL + group_type):
            for member in graph.members(group, OWL + "members"):
                check(member)
                self._groups.setdefault(member.object, {})[group] = member

    def __bool__(self) -> bool:
        return bool(self._pairs or self._groups)

    def between(self, one: RdfTerm, other: RdfTerm) -> Triple | None:
        """What says that the first is disjoint with the second."""
        groups = self._groups.get(one, ()) if one != other else ()
        shared = (said for group, said in self._groups.get(other, {}).items() if group in groups)
        return next(shared, None) or self._pairs.get((one, other))
