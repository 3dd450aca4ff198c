"""A pattern spelled as states, with the attributes of the XML form's edges."""

from gleanery.errors import suggestion
from gleanery.ontology.files import Node
from gleanery.ontology.patterns.automaton import MAX_STATES, START, Edge, Kind, Pattern
from gleanery.ontology.patterns.expressions import checked_expression
from gleanery.ontology.patterns.notation import MAX_WORDS, is_word_count

EDGE_KINDS: dict[str, Kind] = {
    "word": "word",
    "symbol": "exact",
    "regex": "regex",
    "semantic": "member",
    "propertylabel": "label",
    "propertyvalue": "value",
    "maxwordscount": "words",
}
EDGE_KEYS = (*EDGE_KINDS, "target", "value")


def parse_states(node: Node, what: str) -> Pattern:
    fields = node.fields(what, ("states", "removesymbols"))
    states = fields["states"].entries(f"{what}'s states") if "states" in fields else {}
    if START not in states:
        node.fail(f"{what} needs a state named {START!r}")
    if len(states) > MAX_STATES:
        node.fail(f"{what} has more than {MAX_STATES} states; split it, or use a word class")
    edges = {
        name: tuple(_edge(edge, states, f"an edge of {what}") for edge in state.items())
        for name, state in states.items()
    }
    skips = "removesymbols" in fields and fields["removesymbols"].flag("removesymbols")
    return Pattern(edges, skips_symbols=skips)


def _edge(node: Node, states: dict[str, Node], what: str) -> Edge:
    fields = node.fields(what, EDGE_KEYS)
    keys = [key for key in node.entries(what) if key in EDGE_KINDS]
    if len(keys) > 1:
        node.fail(f"{what} has both {keys[0]} and {keys[1]}; make it two edges")
    target = fields["target"].text("target") if "target" in fields else None
    if target is not None and target not in states:
        node.fail(f"{what} leads to the unknown state {target!r}; {suggestion(target, states)}")
    emits = fields["value"].text("value") if "value" in fields else None
    if not keys:
        return Edge("empty", "", target, emits)
    kind, argument = EDGE_KINDS[keys[0]], node.entries(what)[keys[0]]
    return Edge(kind, _argument(kind, argument, f"{keys[0]} in {what}"), target, emits)


def _argument(kind: Kind, node: Node, what: str) -> str:
    if kind in ("value", "label") and not node.value:
        return ""  # the pattern's own property
    if kind == "words" and not is_word_count(node.text(what)):
        node.fail(f"{what} must be a number from 1 to {MAX_WORDS}")
    return checked_expression(node, what) if kind == "regex" else node.text(what)


def spell(pattern: Pattern) -> object:
    """The pattern as a file holds it: its notation if it has one, else its states."""
    if pattern.notation:
        return pattern.notation
    states = {name: [_spell_edge(edge) for edge in edges] for name, edges in pattern.states.items()}
    return {"states": states} | ({"removesymbols": True} if pattern.skips_symbols else {})


def _spell_edge(edge: Edge) -> dict[str, str]:
    consumes = {key: edge.argument for key, kind in EDGE_KINDS.items() if kind == edge.kind}
    rest = {"value": edge.emits, "target": edge.target}
    return consumes | {key: value for key, value in rest.items() if value is not None}
