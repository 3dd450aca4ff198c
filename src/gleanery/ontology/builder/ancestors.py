"""The ancestors of a class in the forms that allow it several parents."""

from collections.abc import Mapping, Sequence

from gleanery.errors import suggestion
from gleanery.ontology.files import Node

MAX_ANCESTORS = 50


def lineages(parents: Mapping[str, Sequence[Node]]) -> dict[str, list[str]]:
    """For each class, its ancestors and then itself, given the nodes that name its parents."""
    found: dict[str, list[str]] = {}

    def lineage(name: str, heirs: tuple[str, ...]) -> list[str]:
        if name not in found:
            above: list[str] = []
            for node in parents[name]:
                parent = parent_named(node, (*heirs, name))
                if parent not in parents:
                    way_out = suggestion(parent, parents.keys() - {name})
                    node.fail(f"{name} extends the unknown class {parent!r}; {way_out}")
                above += lineage(parent, (*heirs, name))
            found[name] = list(dict.fromkeys([*above, name]))
        return found[name]

    return {name: lineage(name, ()) for name in parents}


def parent_named(node: Node, heirs: tuple[str, ...]) -> str:
    """The name of the parent of the last of a line of heirs, unless it closes a circle."""
    name = node.text(f"what {heirs[-1]} extends")
    if name in heirs:
        circle = " extends ".join((*heirs[heirs.index(name) :], name))
        node.fail(f"inheritance goes in a circle: {circle}; remove one of these links")
    if len(heirs) > MAX_ANCESTORS:
        node.fail(f"{heirs[0]} has more than {MAX_ANCESTORS} ancestors")
    return name
