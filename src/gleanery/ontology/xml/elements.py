"""The elements of the XML extraction ontology, in any letter case and with known misspellings."""

from dataclasses import dataclass
from difflib import get_close_matches

from lxml import etree

from gleanery.ontology.files import Location, Node
from gleanery.ontology.patterns import EDGE_KEYS

# The published files spell these so.
_SPELLINGS = {
    "removesymbles": "removesymbols",
    "semnatic": "semantic",
    "regularexpression": "regex",
    "regexp": "regex",
}
_WORD_COUNTS = {"edge": "maxwordscount", "property": "maxwordcount"}
_ATTRIBUTES = {
    "ontology": ("about", "version"),
    "class": ("id", "abstract"),
    "subclassof": ("resource",),
    "instancename": ("property",),
    "property": (
        *("id", "resource", "cardinality", "mincardinality", "maxcardinality"),
        *("datatype", "minvalue", "maxvalue", "maxwordcount", "abstract"),
    ),
    "pattern": ("id", "resource"),
    "nfa": ("removesymbols",),
    "node": ("id",),
    "edge": EDGE_KEYS,
    "domain": ("resource",),
    "word": ("means",),
    "wordclass": ("id",),
}
_CHILDREN = {
    "ontology": ("classes", "properties", "patterns", "vocabulary", "wordclasses"),
    "classes": ("class",),
    "class": ("subclassof", "labels", "instancename", "properties"),
    "properties": ("property",),
    "property": ("labels", "regularexpressions", "pattern", "disjointwith", "domains", "words"),
    "labels": ("label",),
    "regularexpressions": ("pattern", "regex"),
    "disjointwith": ("property",),
    "patterns": ("pattern",),
    "pattern": ("nfa",),
    "nfa": ("node",),
    "node": ("edge",),
    "vocabulary": ("property",),
    "domains": ("domain",),
    "words": ("word",),
    "wordclasses": ("wordclass",),
    "wordclass": ("word",),
}


@dataclass(slots=True)
class XmlElement:
    tag: str
    attributes: dict[str, Node]
    children: "list[XmlElement]"
    text: Node

    def all(self, *path: str) -> "list[XmlElement]":
        """The elements at a path of tags below this one."""
        found = [self]
        for tag in path:
            found = [child for element in found for child in element.children if child.tag == tag]
        return found

    def get(self, name: str) -> Node | None:
        """An attribute, unless it is absent or empty."""
        node = self.attributes.get(name)
        return node if node and node.value else None

    def needed(self, name: str) -> Node:
        """An attribute that must be there, or else the element's text in its place."""
        node = self.get(name) or self.text
        if not node.value:
            node.fail(f"<{self.tag}> needs the attribute {name!r}")
        return node


def read_element(source: etree._Element, file: str, ignored: list[str]) -> XmlElement:
    """What the format does not know is noted in `ignored`; what looks like a slip is an error."""
    place = Location(file, source.sourceline)
    tag = _local(source.tag)

    def is_known(name: str, known: tuple[str, ...], at: Location, shown: str) -> bool:
        if name in known:
            return True
        # An edge without the attribute that was meant would match where it should not.
        if close := get_close_matches(name, known, n=1, cutoff=0 if tag == "edge" else 0.8):
            at.fail(f"<{tag}> has the unknown {shown}; did you mean {close[0]!r}?")
        ignored.append(f"{at}: the {shown} of <{tag}>")
        return False

    attributes = {}
    for key, value in source.items():
        name = _WORD_COUNTS.get(tag, "") if _local(key) in _WORD_COUNTS.values() else _local(key)
        if "XMLSchema" not in key and is_known(
            name, _ATTRIBUTES.get(tag, ()), place, f"attribute {key!r}"
        ):
            attributes[name] = Node(value.strip(), place)
    children = [
        read_element(child, file, ignored)
        for child in source.iterchildren(etree.Element)
        if is_known(
            _local(child.tag),
            _CHILDREN.get(tag, ()),
            Location(file, child.sourceline),
            f"element <{_local(child.tag)}>",
        )
    ]
    return XmlElement(tag, attributes, children, Node((source.text or "").strip(), place))


def _local(name: object) -> str:
    local = str(name).rpartition("}")[2].lower()
    return _SPELLINGS.get(local, local)
