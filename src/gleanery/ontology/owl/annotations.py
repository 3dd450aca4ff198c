"""The `gl:` annotations, labels and names of an OWL entity."""

import re
from difflib import get_close_matches
from typing import Any

from gleanery.ontology.files import Location, Node
from gleanery.ontology.owl.graph import GL, OWL, RDFS, SCHEMA, SKOS, Graph, RdfTerm, Triple
from gleanery.ontology.yaml import read_yaml

PROPERTY_TERMS = {
    **{key: key for key in ("type", "unit", "min", "max", "many", "required", "pattern")},
    "maxWords": "max_words",
}
"""Each annotation with one value, and the YAML key that it stands for."""
LIST_TERMS = {"regex": "regex", "example": "examples"}
TERMS = (
    *(*PROPERTY_TERMS, *LIST_TERMS),
    *("word", "abstract", "from", "rule", "name", "position", "patterns", "lemma", "version"),
)

_LABELS = (SKOS + "prefLabel", RDFS + "label", SKOS + "altLabel", SKOS + "hiddenLabel")
_SCHEMA = re.compile(r"https?://(?:www\.)?schema\.org/")
# Protégé can be set to make up IRIs, WebProtégé always does, and then the label is the name.
_MADE_UP = re.compile(r"OWL[A-Za-z]+_[0-9a-f_]+|[A-Za-z]*_?\d{5,}|")
_RANDOM = re.compile(r"R[A-Za-z0-9]{18,22}")


def _is_made_up(entity: RdfTerm) -> bool:
    is_web = "webprotege" in entity.namespace or any(map(str.isdigit, entity.name[:-2]))
    return bool(_MADE_UP.fullmatch(entity.name) or (is_web and _RANDOM.fullmatch(entity.name)))


def check_terms(graph: Graph) -> None:
    for statement in graph.statements:
        term = statement.predicate.removeprefix(GL)
        if term != statement.predicate and term not in TERMS:
            for close in get_close_matches(term, TERMS, n=1, cutoff=0.75):
                statement.place.fail(f"unknown annotation gl:{term}; did you mean gl:{close}?")


def annotation(graph: Graph, entity: RdfTerm, term: str) -> Node | None:
    statement = graph.single(entity, GL + term)
    return statement.node if statement else None


def labels(graph: Graph, entity: RdfTerm) -> list[str]:
    texts = (label.value.strip() for label in graph.objects(entity, *_LABELS))
    return list(dict.fromkeys(filter(None, texts)))


def name_of(graph: Graph, entity: RdfTerm) -> str:
    """What a class or property is called in records."""
    if given := annotation(graph, entity, "name"):
        return given.text("gl:name")
    name = entity.name
    if _is_made_up(entity):
        name = next(iter(labels(graph, entity)), name or "unnamed")
    return name.replace(".", "_")


def spellings(graph: Graph, individual: RdfTerm) -> list[str]:
    """An individual's names, the canonical one first.

    That is its English or untagged label, else the last part of its IRI.
    """
    preferred = [
        label.value.strip()
        for label in graph.objects(individual, *_LABELS[:2])
        if (label.language or "en").startswith("en")
    ]
    is_named = individual.kind == "iri" and not _is_made_up(individual)
    own = [individual.name.replace("_", " ")] if is_named else []
    return list(dict.fromkeys(filter(None, [*preferred, *own, *labels(graph, individual)])))


def listed_words(graph: Graph, entity: RdfTerm, term: str = "word") -> list[list[str]]:
    """Each `gl:word` as a canonical form and its other spellings, which `|` separates."""
    return [
        [re.sub(r"\\(.)", r"\1", part).strip() for part in re.findall(r"(?:\\.|[^|])+", word.value)]
        for word in graph.objects(entity, GL + term)
    ]


def same_as(graph: Graph, entity: RdfTerm, others: list[RdfTerm]) -> str | None:
    """Its counterpart in a public vocabulary: an equivalent, itself, or one of `others`."""
    equal = graph.objects(entity, OWL + "equivalentProperty", OWL + "sameAs", SKOS + "exactMatch")
    own = [entity] if _SCHEMA.match(entity.value) else []
    found = next((term for term in (*equal, *own, *others) if term.kind == "iri"), None)
    return re.sub(f"^{_SCHEMA.pattern}", "schema:", found.value) if found else None


def is_public(term: RdfTerm) -> bool:
    return bool(_SCHEMA.match(term.value))


def expanded(name: str) -> str:
    return re.sub("^schema:", SCHEMA, name)


def pattern_node(statement: Triple) -> Node:
    """The node of a pattern, which is written in the notation or as YAML."""
    if re.match(r"\s*\{\s*(states|use|removesymbols)\s*:", statement.object.value):
        return yaml_node(statement)
    return statement.node


def yaml_node(statement: Triple) -> Node:
    root = read_yaml(
        statement.object.value, f"{statement.place}: in this text", statement.place.error
    )
    return _moved(root, statement.place)


def _moved(node: Node, place: Location) -> Node:
    value: Any = node.value
    if isinstance(value, dict):
        value = {key: _moved(item, place) for key, item in value.items()}
    elif isinstance(value, list):
        value = [_moved(item, place) for item in value]
    return Node(value, place)
