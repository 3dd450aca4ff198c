"""A resource description in OWL, as nodes in the shape of the YAML sources file."""

from gleanery.errors import SourcesError
from gleanery.ontology.files import Node
from gleanery.ontology.owl import GL, RdfTerm, Triple, read_graph

_REPEATABLE = ("start", "include", "exclude", "exclude_words", "where", "to")


def translate(data: bytes, file: str) -> Node:
    """The nodes of a sources file, from OWL.

    Each subject with a `gl:start` is a source, and each with a `gl:to` an alert. What is said of
    any other subject holds for the whole file.
    """
    graph = read_graph(data, file, SourcesError)
    starts = (statement.subject for statement in graph.stating(GL + "start"))
    sources: dict[RdfTerm, list[Triple]] = {
        s: [] for s in (*starts, *graph.instances(GL + "Source"))
    }
    alerts: dict[RdfTerm, list[Triple]] = {s.subject: [] for s in graph.stating(GL + "to")}
    general: list[Triple] = []
    for statement in graph.statements:
        if statement.predicate.startswith(GL):
            (sources | alerts).get(statement.subject, general).append(statement)
    if not sources:
        graph.place.fail(f"there is nothing to crawl; give an individual a gl:start (gl: is {GL})")
    listed = [Node(_settings(said), graph.place_of(s)) for s, said in sources.items()]
    told = [Node(_settings(said), graph.place_of(s)) for s, said in alerts.items()]
    parts = {"sources": Node(listed, graph.place), "alerts": Node(told, graph.place)}
    return Node(_settings(general) | parts, graph.place)


def _settings(statements: list[Triple]) -> dict[str, Node]:
    grouped: dict[str, list[Node]] = {}
    for statement in statements:
        grouped.setdefault(statement.predicate.removeprefix(GL), []).append(statement.node)
    settings = {}
    for key, nodes in grouped.items():
        if key in _REPEATABLE:  # statements have no order, but the first start names the source
            settings[key] = Node(sorted(nodes, key=lambda node: str(node.value)), nodes[0].place)
        elif key == "header":
            settings["headers"] = Node(dict(map(_header, nodes)), nodes[0].place)
        elif len(nodes) > 1:
            nodes[1].fail(f"gl:{key} is given twice; keep one")
        else:
            settings[key] = nodes[0]
    return settings


def _header(node: Node) -> tuple[str, Node]:
    name, _, value = node.text("gl:header").partition(":")
    return name.strip(), Node(value, node.place)
