"""From an OWL file in any of its three syntaxes to a graph. Nothing is ever fetched."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import escape

import pyoxigraph
from lxml import etree

from gleanery.errors import GleaneryError, OntologyError
from gleanery.ontology.files import MAX_BYTES, Location, decode, syntax_of, xml_source
from gleanery.ontology.owl.graph import OWL, Graph, RdfTerm
from gleanery.ontology.owl.owl_xml import add_owl_xml
from gleanery.safexml import parse_xml

_BASE = "http://example.invalid/"  # for relative IRIs in a file that names no base


def read_graph(data: bytes | str, file: str, error: type[GleaneryError] = OntologyError) -> Graph:
    """The statements of an OWL file.

    Faults, now and when its statements are read, are raised as `error`.
    """
    graph = Graph(Location(file, error=error))
    if syntax_of(data) != "xml":
        lines = enumerate(io.StringIO(decode(data, graph.place), newline="\n"), 1)
        _add_rdf(graph, _Feed(lines), pyoxigraph.RdfFormat.TURTLE)
        return graph
    root = parse_xml(xml_source(data), file, error, abbreviations=True)
    if root.tag == f"{{{OWL}}}Ontology":
        add_owl_xml(graph, root, _BASE)
    else:
        _add_rdf(graph, _Feed(_start_tags(root, graph.place)), pyoxigraph.RdfFormat.RDF_XML)
    return graph


class _Feed(io.RawIOBase):
    """A stream that hands the parser one piece at a time, and so knows a statement's line."""

    def __init__(self, pieces: Iterable[tuple[int | None, str]]) -> None:
        self.line: int | None = 1
        self._pieces = iter(pieces)
        self._piece = io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        while not (data := self._piece.read(size)) and (piece := next(self._pieces, None)):
            self.line, self._piece = piece[0], io.BytesIO(piece[1].encode(errors="replace"))
        return data


def _add_rdf(graph: Graph, feed: Any, syntax: pyoxigraph.RdfFormat) -> None:
    try:
        for quad in pyoxigraph.parse(feed, syntax, base_iri=_BASE):
            if not isinstance(quad.object, pyoxigraph.Triple):
                graph.add(_term(quad.subject), quad.predicate.value, _term(quad.object), feed.line)
    except (SyntaxError, MemoryError) as fault:
        cause = re.sub(r"^Parser error [^:]*: ", "", getattr(fault, "msg", str(fault)))
        line, column = getattr(fault, "lineno", None), getattr(fault, "offset", None)
        place = Location(graph.place.file, line or feed.line, column, graph.place.error)
        place.fail(f"not valid {syntax.name}: {cause}")


def _term(term: Any) -> RdfTerm:
    if isinstance(term, pyoxigraph.Literal):
        return RdfTerm(term.value, "literal", term.language)
    return RdfTerm(term.value, "blank" if isinstance(term, pyoxigraph.BlankNode) else "iri")


def _start_tags(root: etree._Element, place: Location) -> Iterator[tuple[int | None, str]]:
    """The checked tree as text again, cut before each start tag.

    The RDF parser would expand entities without limit, so it never sees the file's own DOCTYPE.
    """
    dtd = root.getroottree().docinfo.internalDTD
    entities = {
        entity.name: escape(entity.content or "", {'"': "&quot;"})
        for entity in (dtd.iterentities() if dtd is not None else ())
        if entity.name not in ("lt", "gt", "amp", "quot", "apos")
    }
    pieces = re.split(r"(?=<[^/])", etree.tostring(root, encoding="unicode"))[1:]
    reference = re.compile(r"&([^&;\s]+);")
    used = (name for piece in pieces for name in reference.findall(piece))
    if sum(len(entities.get(name, "")) for name in used) > MAX_BYTES:
        place.fail(f"its entities stand for more than {MAX_BYTES >> 20} MB")
    for element, piece in zip(root.iter(etree.Element), pieces, strict=True):
        yield element.sourceline, reference.sub(lambda name: entities.get(name[1], name[0]), piece)
