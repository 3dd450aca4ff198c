"""Checking that every name in an ontology refers to something, once all classes are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from gleanery.errors import suggestion
from gleanery.language.lexicons import word_classes
from gleanery.ontology.files import Node
from gleanery.ontology.model import Class, Ontology, Property
from gleanery.ontology.patterns import Edge, Pattern

MAX_COMPOSITE_VALUES = 10_000  # in one record's nested objects, each of which becomes a column
MAX_COMPOSITE_DEPTH = 20


@dataclass(frozen=True, slots=True)
class Definition:
    """Where a property's keys, or one rule, were written."""

    cls: str
    prop: str | None
    fields: dict[str, Node]
    rule: Pattern | None = None


def check_references(ontology: Ontology, definitions: Sequence[Definition], whole: Node) -> None:
    for definition in definitions:
        cls = ontology.classes[definition.cls]
        prop = cls.properties[definition.prop] if definition.prop else None
        if "disjoint" in definition.fields:
            for item in definition.fields["disjoint"].items():
                item.choice(f"{cls.name}.{definition.prop}'s disjoint", cls.properties)
        pattern = prop.pattern if prop else definition.rule
        if pattern and "pattern" in definition.fields:
            if not prop and not any(pattern.edges("value")):
                example = next(iter(cls.properties), "name")
                definition.fields["pattern"].fail(
                    f"a rule of {cls.name} fills no property; name one in it, as {{{example}}}"
                )
            for edge in pattern.edges("value", "label", "member"):
                if problem := _edge_problem(ontology, cls, prop, edge):
                    what = f"{cls.name}.{prop.name}'s pattern" if prop else f"a rule of {cls.name}"
                    _fail_at_edge(definition.fields["pattern"], edge, f"{what} names {problem}")
    _check_composites(ontology, definitions, whole)


def _edge_problem(ontology: Ontology, cls: Class, prop: Property | None, edge: Edge) -> str | None:
    name = edge.argument
    if edge.kind == "member":
        if name in ontology.words or name.lower().removesuffix(" name") in word_classes.NAMES:
            return None
        known = [*ontology.words, *word_classes.NAMES]
        return f"the unknown word class {name!r}; {suggestion(name, known)}"
    if ontology.resolve(name, cls, prop):
        return None
    parts = ontology.classes.get(prop.type) if prop else None
    known = [*(parts.properties if parts else ()), *cls.properties, *ontology.classes]
    return f"the unknown property {name!r}; {suggestion(name, known)}"


def _fail_at_edge(node: Node, edge: Edge, message: str) -> None:
    if not isinstance(node.value, dict):
        node.fail_at(edge.offset, message)
    states = node.value["states"].entries("states").values()
    written = (value for state in states for item in state.items() for value in _keys(item))
    next((value for value in written if value.value == edge.argument), node).fail(message)


def _keys(edge: Node) -> Iterator[Node]:
    return (node for key, node in edge.entries("an edge").items() if key not in ("target", "value"))


def _check_composites(ontology: Ontology, definitions: Sequence[Definition], whole: Node) -> None:
    """Refuse a class that holds itself or nests too much, since every output has to flatten it."""
    classes = ontology.classes
    parts = {
        name: [prop.type for prop in cls.properties.values() if prop.type in classes]
        for name, cls in classes.items()
    }
    typed = [definition.fields["type"] for definition in definitions if "type" in definition.fields]

    def fail(suspects: Sequence[str], message: str) -> None:
        next((node for node in typed if node.value in suspects), whole).fail(message)

    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}
    try:
        for name in TopologicalSorter(parts).static_order():
            sizes[name] = len(classes[name].properties) + sum(sizes[part] for part in parts[name])
            depths[name] = 1 + max((depths[part] for part in parts[name]), default=0)
            if parts[name] and (
                sizes[name] > MAX_COMPOSITE_VALUES or depths[name] > MAX_COMPOSITE_DEPTH
            ):
                fail(parts[name], f"{name} nests too many objects; make some properties text")
    except CycleError as error:
        circle = error.args[1][::-1]
        fail(circle, f"a class cannot hold itself: {' holds '.join(circle)}; use 'text' for a name")


def classes_used_by(ontology: Ontology, cls: Class) -> list[Class]:
    """The classes that a class's types, patterns and rules lead to, however indirectly."""
    found = [cls]
    for user in found:
        users: list[tuple[Property | None, Pattern | None]] = [(None, rule) for rule in user.rules]
        users += [(prop, prop.pattern) for prop in user.properties.values()]
        for prop, pattern in users:
            edges = pattern.edges("value", "label") if pattern else ()
            referents = [ontology.resolve(edge.argument, user, prop) for edge in edges]
            others = [referent.cls for referent in referents if referent]
            if prop and prop.type in ontology.classes:
                others.append(ontology.classes[prop.type])
            found += [other for other in dict.fromkeys(others) if other not in found]
    return found[1:]
